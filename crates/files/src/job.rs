//! What a job that can resume was started with.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader};
use std::path::Path;
use std::str::FromStr;

use serde_json::{Value, json};

use crate::error::{Cause, Error};
use crate::{Destination, Output};

const MARK: &str = "gambol-job 1\n";
/// A message names at most so many files of one role.
const FILES_NAMED: usize = 3;

/// Tells an input from another by its contents, so that it may be moved or renamed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Fingerprint {
    /// The number of bytes.
    pub length: u64,
    /// Their CRC-32, or a checksum that the format already has.
    pub checksum: u32,
}

impl Fingerprint {
    /// Of contents that are in memory.
    pub fn of_bytes(bytes: &[u8]) -> Self {
        Self { length: bytes.len() as u64, checksum: crc32fast::hash(bytes) }
    }

    /// Reads the whole file.
    ///
    /// # Errors
    /// If it cannot be read, or is a pipe, which reading would use up.
    pub fn of_file(path: impl AsRef<Path>) -> Result<Self, Error> {
        Self::read(path.as_ref()).map_err(|error| Error::new(path.as_ref(), error))
    }

    fn read(path: &Path) -> io::Result<Self> {
        if !fs::metadata(path)?.is_file() {
            return Err(io::Error::other("a job that can resume needs a plain file here"));
        }
        let mut file = BufReader::with_capacity(1 << 20, File::open(path)?);
        let mut hasher = crc32fast::Hasher::new();
        let mut length = 0;
        while let bytes @ [_, ..] = file.fill_buf()? {
            let count = bytes.len();
            hasher.update(bytes);
            length += count as u64;
            file.consume(count);
        }
        Ok(Self { length, checksum: hasher.finalize() })
    }
}

#[derive(Clone, Debug)]
struct Input {
    name: String,
    fingerprint: Fingerprint,
}

/// The settings and inputs that decide a job's result. Leave out what does not, such as the number of threads.
///
/// It displays as one line of JSON and parses from that, so a checkpoint can hold it. Or it has a file of its own, of
/// the kind [`FileKind::Job`](crate::FileKind::Job), beside the job's output or in its folder.
#[derive(Clone, Debug)]
pub struct Job {
    work: String,
    settings: BTreeMap<String, String>,
    inputs: BTreeMap<String, Vec<Input>>,
}

impl Job {
    /// A job that does this work, such as `training`.
    pub fn new(work: &str) -> Self {
        Self { work: work.to_owned(), settings: BTreeMap::new(), inputs: BTreeMap::new() }
    }

    /// Adds a setting, under the name that users know it by. One that is not in use is simply left out.
    #[must_use]
    pub fn setting(mut self, name: &str, value: impl fmt::Display) -> Self {
        self.settings.insert(name.to_owned(), value.to_string());
        self
    }

    /// Adds an input in a role, such as `openings`. A role may have many, whose order counts. The name is only for
    /// messages.
    #[must_use]
    pub fn input(mut self, role: &str, name: impl AsRef<Path>, fingerprint: Fingerprint) -> Self {
        let input = Input { name: name.as_ref().display().to_string(), fingerprint };
        self.inputs.entry(role.to_owned()).or_default().push(input);
        self
    }

    /// Reads these files, and adds them as [inputs](Self::input).
    ///
    /// # Errors
    /// As [`Fingerprint::of_file`].
    pub fn files<P: AsRef<Path>>(self, role: &str, paths: impl IntoIterator<Item = P>) -> Result<Self, Error> {
        paths.into_iter().try_fold(self, |job, path| Ok(job.input(role, &path, Fingerprint::of_file(&path)?)))
    }

    /// Each way in which it differs from an earlier job, in words.
    pub fn differences(&self, earlier: &Self) -> Vec<String> {
        if self.work != earlier.work {
            return vec![format!("it was {} and is now {}", earlier.work, self.work)];
        }
        let mut differences = Vec::new();
        for name in earlier.settings.keys().chain(self.settings.keys()).collect::<BTreeSet<_>>() {
            let [old, new] = [earlier, self].map(|job| job.settings.get(name));
            if old != new {
                let [old, new] = [old, new].map(|value| value.map_or("not set", String::as_str));
                differences.push(format!("{name} was {old} and is now {new}"));
            }
        }
        for role in earlier.inputs.keys().chain(self.inputs.keys()).collect::<BTreeSet<_>>() {
            let [old, new] = [earlier, self].map(|job| job.inputs.get(role).map_or(&[][..], Vec::as_slice));
            differences.extend(changed_inputs(old, new).map(|change| format!("{role}: {change}")));
        }
        differences
    }

    /// Whether to go on with an earlier job, whose record was found at `place`. It does if they are the same. If they
    /// differ and the place is forced, it is to start again.
    ///
    /// # Errors
    /// With [`ErrorKind::OtherJob`](crate::ErrorKind::OtherJob) and the differences, if the place is not forced.
    pub fn resumes(&self, earlier: &Self, place: &Destination) -> Result<bool, Error> {
        let differences = self.differences(earlier);
        if differences.is_empty() || place.is_forced() {
            Ok(differences.is_empty())
        } else {
            Err(place.error(Cause::OtherJob(differences)))
        }
    }

    /// As [`resumes`](Self::resumes), for a record in a file of its own, which should be [locked](Output::locked). If
    /// the answer is no, first clear away any old results, and then [record](Self::record_in) this job.
    ///
    /// # Errors
    /// Also if the record cannot be read.
    pub fn is_recorded_in(&self, record: &Output) -> Result<bool, Error> {
        let Some(bytes) = record.read()? else { return Ok(false) };
        let place = record.destination();
        match String::from_utf8_lossy(&bytes).trim_start_matches(MARK.trim_end()).parse() {
            Ok(earlier) => self.resumes(&earlier, place),
            Err(_) if place.is_forced() => Ok(false),
            Err(error) => Err(place.error(error)),
        }
    }

    /// Writes it to a file of its own.
    ///
    /// # Errors
    /// As [`Output::write`].
    pub fn record_in(&self, record: &Output) -> Result<(), Error> {
        record.write(format!("{MARK}{self}\n"))
    }

    fn from_json(json: &Value) -> Option<Self> {
        let mut job = Self::new(json["work"].as_str()?);
        for (name, value) in json["settings"].as_object()? {
            job = job.setting(name, value.as_str()?);
        }
        for input in json["inputs"].as_array()? {
            let length = input["length"].as_u64()?;
            let checksum = input["checksum"].as_u64()?.try_into().ok()?;
            job = job.input(input["role"].as_str()?, input["name"].as_str()?, Fingerprint { length, checksum });
        }
        Some(job)
    }
}

/// How the inputs of one role differ, if they do.
fn changed_inputs(old: &[Input], new: &[Input]) -> Option<String> {
    if old.iter().map(|input| input.fingerprint).eq(new.iter().map(|input| input.fingerprint)) {
        return None;
    }
    let names_missing_from = |inputs: &[Input], others: &[Input]| -> Vec<String> {
        let known: std::collections::HashSet<_> = others.iter().map(|input| input.fingerprint).collect();
        inputs.iter().filter(|input| !known.contains(&input.fingerprint)).map(|input| input.name.clone()).collect()
    };
    let gone = names_missing_from(old, new);
    let added = names_missing_from(new, old);
    let mut changes = Vec::new();
    for name in &added {
        changes.push(format!("{name} {}", if gone.contains(name) { "has changed" } else { "is new" }));
    }
    changes.extend(gone.iter().filter(|name| !added.contains(name)).map(|name| format!("{name} is no longer used")));

    Some(match changes.len() {
        0 => "the files come in another order or number".to_owned(),
        1..=FILES_NAMED => changes.join(", "),
        all => format!("{}, and {} more", changes[..FILES_NAMED].join(", "), all - FILES_NAMED),
    })
}

impl fmt::Display for Job {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut inputs = Vec::new();
        for (role, of_role) in &self.inputs {
            for Input { name, fingerprint: Fingerprint { length, checksum } } in of_role {
                inputs.push(json!({ "role": role, "name": name, "length": length, "checksum": checksum }));
            }
        }
        write!(f, "{}", json!({ "work": self.work, "settings": self.settings, "inputs": inputs }))
    }
}

impl FromStr for Job {
    type Err = io::Error;

    fn from_str(text: &str) -> io::Result<Self> {
        let job = serde_json::from_str(text).ok().as_ref().and_then(Self::from_json);
        job.ok_or_else(|| io::Error::new(io::ErrorKind::InvalidData, "the record of how the job started is damaged"))
    }
}
