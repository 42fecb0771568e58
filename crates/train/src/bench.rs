//! The trainer's speed.

use std::time::Instant;

use fastrand::Rng;
use gambol_board::Position;
use gambol_traits::Wdl;

use crate::error::in_file;
use crate::shard::Shard;
use crate::{Dataset, Error, Plan, Record, Training};

const POSITIONS: usize = 200_000;
const PIECES: u32 = 20;

/// Trains a network of width 512, in batches of 4,096, on a file of positions with 20 pieces that it makes first.
/// Reading, shuffling and decoding them count towards the time.
///
/// # Errors
/// If no temporary file can be written.
pub fn samples_per_second(samples: u64) -> Result<f64, Error> {
    let folder = tempfile::tempdir().map_err(in_file(&std::env::temp_dir()))?;
    let (data, records) = (folder.path().join("bench.shard"), random_records());
    Shard::write(&data, 0, &records[..1], &records[1..]).map_err(in_file(&data))?;

    let plan = Plan { width: 512, batch: 4096, samples, ..Plan::default() };
    let (steps, batch) = (samples.div_ceil(plan.batch as u64), plan.batch as u64);
    let mut training = Training::open(plan, Dataset::open([data])?, folder.path().join("bench.net"))?;
    let start = Instant::now();
    training.learn(0..steps)?;
    Ok((steps * batch) as f64 / start.elapsed().as_secs_f64())
}

/// From games of random moves, labelled by material.
fn random_records() -> Vec<Record> {
    let (mut random, mut position, mut records) = (Rng::with_seed(1), Position::start(), Vec::new());
    while records.len() < POSITIONS {
        match random.choice(position.legal_moves()).filter(|_| position.occupied().len() >= PIECES) {
            Some(mv) => position.play_unchecked(mv),
            None => position = Position::start(),
        }
        if position.occupied().len() == PIECES {
            let own_pieces = position.by_color(position.side_to_move()).len() as i32;
            records.push(Record::new(&position, 200 * (2 * own_pieces - PIECES as i32), Wdl::Draw));
        }
    }
    records
}
