//! The training records in a random order, without end, in constant memory.
//!
//! Each epoch shuffles the runs of records in all files. A pool of runs at a time is read, and shuffled again.

use std::ops::Range;
use std::panic::resume_unwind;
use std::thread::{self, JoinHandle};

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
    /// Reads the next pool while this one is used, so that the training does not wait for the disk.
    reader: Option<JoinHandle<Result<Vec<Record>, Error>>>,
    /// Gives one seed to each epoch and each pool.
    seeds: Rng,
}

/// What a pool is made of.
struct Draw {
    runs: Vec<Extent>,
    random: Rng,
}

impl Stream {
    pub fn new(extents: Vec<Extent>, seed: u64) -> Result<Self, Error> {
        if extents.iter().all(|extent| extent.places.is_empty()) {
            return Err(Error::NoData);
        }
        Ok(Self { extents, runs: Vec::new(), pool: Vec::new(), reader: None, seeds: Rng::with_seed(seed) })
    }

    pub fn take(&mut self, count: usize) -> Result<Vec<Record>, Error> {
        let mut records = Vec::with_capacity(count);
        while records.len() < count {
            if self.pool.is_empty() {
                self.refill()?;
            }
            let left = self.pool.len().saturating_sub(count - records.len());
            records.extend(self.pool.drain(left..).rev());
        }
        Ok(records)
    }

    /// Passes over the first records of a new stream, reading only the last pool.
    pub fn skip(&mut self, mut count: u64) -> Result<(), Error> {
        while count > 0 {
            let draw = self.draw();
            let size = draw.len();
            if count < size {
                self.pool = draw.read()?;
                self.pool.truncate((size - count) as usize);
            }
            count = count.saturating_sub(size);
        }
        Ok(())
    }

    fn refill(&mut self) -> Result<(), Error> {
        self.pool = match self.reader.take() {
            Some(reader) => reader.join().unwrap_or_else(|panic| resume_unwind(panic))?,
            None => self.draw().read()?,
        };
        let next = self.draw();
        self.reader = Some(thread::spawn(|| next.read()));
        Ok(())
    }

    fn draw(&mut self) -> Draw {
        if self.runs.is_empty() {
            for (index, extent) in self.extents.iter().enumerate() {
                self.runs.extend(pieces(extent.places.clone(), RECORDS_PER_RUN).map(|places| (index, places)));
            }
            self.seeds.fork().shuffle(&mut self.runs);
        }
        let runs = self.runs.drain(self.runs.len().saturating_sub(RUNS_PER_POOL)..);
        let runs = runs.map(|(index, places)| Extent { places, ..self.extents[index].clone() }).collect();
        Draw { runs, random: self.seeds.fork() }
    }
}

impl Draw {
    fn len(&self) -> u64 {
        self.runs.iter().map(Extent::len).sum()
    }

    fn read(mut self) -> Result<Vec<Record>, Error> {
        let mut pool = Vec::with_capacity(self.len() as usize);
        for run in &self.runs {
            run.read(run.places.clone(), &mut pool)?;
        }
        self.random.shuffle(&mut pool);
        Ok(pool)
    }
}
