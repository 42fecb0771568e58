//! The training records in a random order, without end, in constant memory.
//!
//! Each epoch shuffles the runs of records in all files. A pool of runs at a time is read, and shuffled again.

use std::ops::Range;

use fastrand::Rng;

use crate::error::in_file;
use crate::shard::pieces;
use crate::{Dataset, Error, Record};

const RECORDS_PER_RUN: u64 = 2048;
/// 128 MB.
const RUNS_PER_POOL: usize = 2048;

#[derive(Debug)]
pub struct Stream {
    dataset: Dataset,
    /// Those that this epoch has yet to read, each with its shard's index.
    runs: Vec<(usize, Range<u64>)>,
    pool: Vec<Record>,
    /// Gives one seed to each epoch and each pool.
    seeds: Rng,
}

impl Stream {
    pub fn new(dataset: Dataset, seed: u64) -> Result<Self, Error> {
        if dataset.shards.iter().all(|shard| shard.training.is_empty()) {
            return Err(Error::NoData);
        }
        Ok(Self { dataset, runs: Vec::new(), pool: Vec::new(), seeds: Rng::with_seed(seed) })
    }

    pub fn take(&mut self, count: usize) -> Result<Vec<Record>, Error> {
        let mut records = Vec::with_capacity(count);
        while records.len() < count {
            if self.pool.is_empty() {
                let (runs, random) = self.next_pool();
                self.fill_pool(&runs, random)?;
            }
            let left = self.pool.len().saturating_sub(count - records.len());
            records.extend(self.pool.drain(left..).rev());
        }
        Ok(records)
    }

    /// Passes over the first records of a new stream, reading only the last pool.
    pub fn skip(&mut self, mut count: u64) -> Result<(), Error> {
        while count > 0 {
            let (runs, random) = self.next_pool();
            let size: u64 = runs.iter().map(|(_, places)| places.end - places.start).sum();
            if count < size {
                self.fill_pool(&runs, random)?;
                self.pool.truncate((size - count) as usize);
            }
            count = count.saturating_sub(size);
        }
        Ok(())
    }

    fn next_pool(&mut self) -> (Vec<(usize, Range<u64>)>, Rng) {
        if self.runs.is_empty() {
            for (index, shard) in self.dataset.shards.iter().enumerate() {
                self.runs.extend(pieces(shard.training.clone(), RECORDS_PER_RUN).map(|places| (index, places)));
            }
            self.seeds.fork().shuffle(&mut self.runs);
        }
        (self.runs.split_off(self.runs.len().saturating_sub(RUNS_PER_POOL)), self.seeds.fork())
    }

    fn fill_pool(&mut self, runs: &[(usize, Range<u64>)], mut random: Rng) -> Result<(), Error> {
        for (index, places) in runs {
            let shard = &self.dataset.shards[*index];
            shard.read(places.clone(), &mut self.pool).map_err(in_file(&shard.path))?;
        }
        random.shuffle(&mut self.pool);
        Ok(())
    }
}
