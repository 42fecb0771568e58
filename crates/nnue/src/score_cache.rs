//! The scores of boards that were asked about before. Few searches keep those of their quiescence search themselves.

use alloc::boxed::Box;
use alloc::vec;

/// 64 KB. A larger one answers a little more often, and pushes the search's own data out of the processor's cache.
const SLOTS: usize = 1 << 13;
const SCORE_BITS: u64 = 0xffff;

/// Each entry is a key whose lowest 16 bits have given way to the score. The other 48 must match.
#[derive(Clone)]
pub struct ScoreCache(Box<[u64]>);

impl ScoreCache {
    pub fn new() -> Self {
        Self(vec![0; SLOTS].into())
    }

    #[inline(always)]
    pub fn get(&self, key: u64) -> Option<i32> {
        let entry = self.0[key as usize % SLOTS];
        ((entry ^ key) & !SCORE_BITS == 0).then_some((entry as i16).into())
    }

    #[inline(always)]
    pub fn set(&mut self, key: u64, centipawns: i32) {
        self.0[key as usize % SLOTS] = key & !SCORE_BITS | centipawns as u64 & SCORE_BITS;
    }
}
