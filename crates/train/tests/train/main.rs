//! From games and people's files to a network, with the accidents on the way.

mod files;
mod shards;
mod training;

use std::path::Path;
use std::sync::Mutex;

use gambol_nnue::Neural;
use gambol_train::{Dataset, Record, SelfPlay, ShardReport};

/// Gives whether each shard had to be made again.
fn play(folder: &Path, seed: u64) -> Vec<bool> {
    let repairs = Mutex::new(Vec::new());
    let report = |shard: ShardReport| repairs.lock().unwrap().push(shard.repaired.is_some());
    SelfPlay::new(12).nodes(30).seed(seed).write_shards(folder, &Neural::new(), || Ok(Neural::new()), report).unwrap();
    repairs.into_inner().unwrap()
}

fn records(dataset: &Dataset) -> Vec<Record> {
    let mut all = Vec::new();
    let note = |records: &[Record], _| {
        all.extend_from_slice(records);
        Ok(())
    };
    dataset.for_each(note).unwrap();
    all
}

fn faults(dataset: &Dataset) -> Vec<String> {
    dataset.faults().iter().map(ToString::to_string).collect()
}
