//! The trainer's speed.

use std::time::Instant;

use fastrand::Rng;
use gambol_board::Position;
use gambol_traits::Wdl;

use crate::dataset::shard;
use crate::error::in_file;
use crate::{Dataset, Error, Plan, Record, Training};

const POSITIONS: usize = 200_000;
const PIECES: u32 = 20;

/// Trains a shallow network of width 512, in batches of 4,096, on a file of positions with 20 pieces that it makes first.
/// Reading, shuffling and decoding them count towards the time.
///
/// # Errors
/// If no temporary file can be written.
pub fn samples_per_second(samples: u64) -> Result<f64, Error> {
    let folder = tempfile::tempdir().map_err(in_file(&std::env::temp_dir()))?;
    let data = folder.path().join("bench.shard");
    let records = random_records();
    shard::write(data.clone().into(), 0, &records[..1], &records[1..])?;

    let plan = Plan { width: 512, batch: 4096, samples, ..Plan::default() };
    let batch = plan.batch as u64;
    let steps = samples.div_ceil(batch);
    let mut training = Training::open(plan, Dataset::open([data])?, folder.path().join("bench.net"))?;
    let start = Instant::now();
    training.learn(0..steps)?;
    Ok((steps * batch) as f64 / start.elapsed().as_secs_f64())
}

/// From games of random moves, labelled by material.
fn random_records() -> Vec<Record> {
    let mut random = Rng::with_seed(1);
    let mut position = Position::start();
    let mut records = Vec::new();
    while records.len() < POSITIONS {
        match random.choice(position.legal_moves()) {
            Some(mv) if position.occupied().len() >= PIECES => position.play_unchecked(mv),
            _ => position = Position::start(),
        }
        if position.occupied().len() == PIECES {
            let own_pieces = position.by_color(position.side_to_move()).len() as i32;
            records.push(Record::new(&position, 200 * (2 * own_pieces - PIECES as i32), Wdl::Draw));
        }
    }
    records
}
