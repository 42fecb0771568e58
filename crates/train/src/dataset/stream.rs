//! The training records in a random order, without end, in constant memory.
//!
//! Each epoch shuffles the runs of records in all files. A pool of runs at a time is read, and shuffled again.

use std::ops::Range;

use fastrand::Rng;

use super::store::{Extent, pieces};
use crate::{Error, Record};

const RECORDS_PER_RUN: u64 = 2048;
/// 128 MB.
const RUNS_PER_POOL: usize = 2048;

#[derive(Debug)]
pub struct Stream {
    extents: Vec<Extent>,
    /// Those that this epoch has yet to read, each with its extent's index.
    runs: Vec<(usize, Range<u64>)>,
    pool: Vec<Record>,
    /// Gives one seed to each epoch and each pool.
    seeds: Rng,
}

impl Stream {
    pub fn new(extents: Vec<Extent>, seed: u64) -> Result<Self, Error> {
        if extents.iter().all(|extent| extent.places.is_empty()) {
            return Err(Error::NoData);
        }
        Ok(Self { extents, runs: Vec::new(), pool: Vec::new(), seeds: Rng::with_seed(seed) })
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
            for (index, extent) in self.extents.iter().enumerate() {
                self.runs.extend(pieces(extent.places.clone(), RECORDS_PER_RUN).map(|places| (index, places)));
            }
            self.seeds.fork().shuffle(&mut self.runs);
        }
        (self.runs.split_off(self.runs.len().saturating_sub(RUNS_PER_POOL)), self.seeds.fork())
    }

    fn fill_pool(&mut self, runs: &[(usize, Range<u64>)], mut random: Rng) -> Result<(), Error> {
        for (index, places) in runs {
            self.extents[*index].read(places.clone(), &mut self.pool)?;
        }
        random.shuffle(&mut self.pool);
        Ok(())
    }
}
