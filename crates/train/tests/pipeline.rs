//! From games to a network, with the accidents on the way.

use std::fs;
use std::path::Path;
use std::sync::Mutex;

use gambol_nnue::Neural;
use gambol_train::{Dataset, Plan, SelfPlay, Training};

/// Gives whether each shard had to be made again.
fn play(folder: &Path, seed: u64) -> Vec<bool> {
    let repairs = Mutex::new(Vec::new());
    let report = |shard: gambol_train::ShardReport| repairs.lock().unwrap().push(shard.repaired.is_some());
    SelfPlay::new(12).nodes(30).seed(seed).write_shards(folder, &Neural::new(), || Ok(Neural::new()), report).unwrap();
    repairs.into_inner().unwrap()
}

fn plan() -> Plan {
    let mut plan = Plan::default();
    (plan.width, plan.samples, plan.batch) = (64, 40_000, 256);
    plan
}

#[test]
fn a_damaged_shard_is_named_costs_only_itself_and_is_made_again_the_same() {
    let folder = tempfile::tempdir().unwrap();
    assert_eq!([play(folder.path(), 1), play(folder.path(), 2)], [[false], [false]]);
    let shard = folder.path().join("2-000000.shard");
    let whole = fs::read(&shard).unwrap();
    let mut flipped = whole.clone();
    flipped[whole.len() / 2] ^= 1;
    for damaged in [&flipped, &whole[..whole.len() - 40]] {
        fs::write(&shard, damaged).unwrap();
        let dataset = Dataset::open([folder.path()]).unwrap();
        assert!(matches!(dataset.faults(), [fault] if fault.to_string().contains("2-000000.shard")));
        assert_eq!(dataset.games(), 12);
        assert_eq!(play(folder.path(), 2), [true]);
        assert!(fs::read(&shard).unwrap() == whole);
    }
}

#[test]
fn data_goes_to_bullet_s_format_and_back() {
    let (folder, elsewhere) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    play(folder.path(), 1);
    let (own, path) = (Dataset::open([folder.path()]).unwrap(), elsewhere.path().join("data.bin"));
    own.export(&path).unwrap();
    assert_eq!(fs::metadata(&path).unwrap().len(), 32 * own.positions());
    let labelled = |dataset: Dataset| {
        let mut all = Vec::new();
        let note = |records: &[gambol_train::Record], _| {
            all.extend(records.iter().map(|record| (record.position().unwrap().key(), record.centipawns())));
            Ok(())
        };
        dataset.for_each(note).unwrap();
        all.sort_unstable();
        all
    };
    assert!(labelled(Dataset::open([&path]).unwrap()) == labelled(own));
}

#[test]
fn a_training_that_is_broken_off_resumes_and_keeps_its_best_network() {
    let folder = tempfile::tempdir().unwrap();
    let (data, network) = (folder.path().join("data"), folder.path().join("own.net"));
    play(&data, 1);
    let open = |plan| Training::open(plan, Dataset::open([&data]).unwrap(), &network);
    let first = open(plan()).unwrap().next_round().unwrap().unwrap();

    let mut wider = plan();
    wider.width = 128;
    assert!(open(wider).is_err());
    let mut training = open(plan()).unwrap();
    assert_eq!(training.rounds()[0].samples, first.samples);
    while training.next_round().unwrap().is_some() {}
    let last = training.rounds().last().unwrap();
    assert!(last.samples >= 40_000 && last.training_loss < first.training_loss / 2.0, "{:?}", training.rounds());
    assert_eq!(gambol_nnue::Network::from_bytes(&fs::read(&network).unwrap()).unwrap().width(), 64);
}
