use std::fs;

use gambol_eval::Rebel;
use gambol_files::Destination;
use gambol_nnue::Neural;
use gambol_train::{Dataset, OwnSearch, SelfPlay};

use crate::{faults, play, records};

#[test]
fn a_damaged_shard_is_named_and_skipped_and_made_again_the_same() {
    let folder = tempfile::tempdir().unwrap();
    assert_eq!([play(folder.path(), 1), play(folder.path(), 2)], [[false], [false]]);
    let shard = folder.path().join("2-000000.shard");
    let whole = fs::read(&shard).unwrap();
    let mut flipped = whole.clone();
    flipped[whole.len() / 2] ^= 1;
    let mut blank_start = whole.clone();
    blank_start[..4096].fill(0);
    for damaged in [&flipped, &blank_start, &whole[..whole.len() - 40], &whole[..whole.len() - 64], &[]] {
        fs::write(&shard, damaged).unwrap();
        let dataset = Dataset::open([folder.path()]).unwrap();
        assert!(matches!(&faults(&dataset)[..], [fault] if fault.contains("2-000000.shard")));
        assert_eq!(dataset.games(), 12);
        assert_eq!(play(folder.path(), 2), [true]);
        assert!(fs::read(&shard).unwrap() == whole);
    }
}

#[test]
fn a_seed_s_shards_are_continued_only_as_they_were_begun() {
    let folder = tempfile::tempdir().unwrap();
    let shard = folder.path().join("1-000000.shard");
    play(folder.path(), 1);
    let first = fs::read(&shard).unwrap();
    let games = SelfPlay::new(12).nodes(30).seed(1);
    let teacher = || Ok(Neural::new());
    let refusals = [
        (games.clone().nodes(31).write_shards(folder.path(), &Neural::new(), teacher, drop), "nodes was 30"),
        (games.clone().leaves().write_shards(folder.path(), &Neural::new(), teacher, drop), "now leaves"),
        (games.write_shards(folder.path(), &Rebel::new(), teacher, drop), "the player"),
        (games.write_shards(folder.path(), &Neural::new(), || Ok(OwnSearch), drop), "labels was"),
    ];
    for (refusal, cause) in refusals {
        assert!(refusal.as_ref().is_err_and(|error| error.to_string().contains(cause)), "{refusal:?}");
    }
    fs::remove_file(folder.path().join("1.job")).unwrap();
    assert!(
        games
            .write_shards(folder.path(), &Rebel::new(), teacher, drop)
            .unwrap_err()
            .to_string()
            .contains("another seed")
    );
    assert!(fs::read(&shard).unwrap() == first);

    games.write_shards(Destination::with_force(folder.path(), true), &Rebel::new(), teacher, drop).unwrap();
    assert!(fs::read(&shard).unwrap() != first);
}

#[test]
fn shards_of_several_machines_are_one_set_whether_gathered_or_joined_and_copies_count_once() {
    let [here, there] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    play(here.path(), 1);
    play(there.path(), 2);
    let apart = Dataset::open([here.path(), there.path()]).unwrap();
    assert_eq!(apart.games(), 24);

    let shards = [here.path().join("1-000000.shard"), there.path().join("2-000000.shard")];
    let joined = there.path().join("joined");
    fs::write(&joined, shards.each_ref().map(|shard| fs::read(shard).unwrap()).concat()).unwrap();
    assert!(records(&Dataset::open([joined]).unwrap()) == records(&apart));

    fs::copy(&shards[1], here.path().join("2-000000.shard")).unwrap();
    fs::copy(&shards[1], here.path().join("copy.shard")).unwrap();
    apart.export(here.path().join("all.bin")).unwrap();
    let gathered = Dataset::open([here.path()]).unwrap();
    assert!(records(&gathered) == records(&apart));
    assert!(
        matches!(&faults(&gathered)[..], [export, copy] if export.contains("all.bin: it repeats") && copy.contains("copy.shard"))
    );
}
