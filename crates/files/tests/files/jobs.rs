use std::fs;

use gambol_files::{Destination, ErrorKind, FileKind, Fingerprint, Job, Output};

fn training(width: u32, data: &[(&str, &str)]) -> Job {
    let job = Job::new("training").setting("width", width);
    data.iter().fold(job, |job, (name, contents)| job.input("data", name, Fingerprint::of_bytes(contents.as_bytes())))
}

#[test]
fn a_job_says_what_differs() {
    let first: Job = training(64, &[("a", "1"), ("b", "2")]).to_string().parse().unwrap();
    let differences = |job: Job| job.differences(&first).join("; ");
    assert_eq!(differences(training(64, &[("moved", "1"), ("b", "2")])), "");
    assert_eq!(differences(training(64, &[("b", "2"), ("a", "1")])), "data: the files come in another order or number");
    assert_eq!(
        differences(training(128, &[("a", "3"), ("c", "4")]).setting("seed", 5)),
        "seed was not set and is now 5; width was 64 and is now 128; data: a has changed, c is new, b is no longer used"
    );
    assert_eq!(differences(Job::new("tuning")), "it was training and is now tuning");
}

#[test]
fn only_the_same_job_resumes_and_force_starts_again() {
    let folder = tempfile::tempdir().unwrap();
    let [path, input] = ["job", "input"].map(|name| folder.path().join(name));
    let record = |is_forced| Output::new(Destination::with_force(&path, is_forced), FileKind::Job).unwrap();
    let job = || Job::new("match").files("openings", [&input]).unwrap();
    fs::write(&input, "one").unwrap();
    assert!(!job().is_recorded_in(&record(false)).unwrap());
    job().record_in(&record(false)).unwrap();
    assert!(job().is_recorded_in(&record(false)).unwrap());

    fs::write(&input, "two").unwrap();
    assert_eq!(job().is_recorded_in(&record(false)).unwrap_err().kind(), ErrorKind::OtherJob);
    assert!(!job().is_recorded_in(&record(true)).unwrap());
    fs::write(&path, "gambol-job 1\n{").unwrap();
    assert_eq!(job().is_recorded_in(&record(false)).unwrap_err().kind(), ErrorKind::Io);
}

#[test]
fn a_lock_outlasts_the_replacing_of_its_file_and_leaves_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let claim = || Output::new(folder.path().join("a.svg"), FileKind::Picture).unwrap().locked();
    let first = claim().unwrap();
    first.write("<svg/>").unwrap();
    assert_eq!(claim().unwrap_err().kind(), ErrorKind::Busy);
    drop(first);
    claim().unwrap();
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}
