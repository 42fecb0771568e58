//! The moves that some thread has already searched in vain.
//!
//! ABDADA counts on the transposition table to spare a thread the moves that another has finished. But threads reduce
//! the same move by different amounts, so the entry for the position after it is often too shallow. This record goes by
//! the depth before the move.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::busy::Mark;

const SLOTS: usize = 1 << 15;

/// Each slot holds a check in its upper half, then the plies, then the value.
#[derive(Clone)]
pub struct FailLowTable {
    slots: Arc<[AtomicU64]>,
    /// Mixed into the checks, so that earlier searches' records need not be cleared.
    search: u32,
}

impl FailLowTable {
    pub fn new() -> Self {
        Self { slots: (0..SLOTS).map(|_| AtomicU64::new(0)).collect(), search: 0 }
    }

    /// The same slots, with everything in them forgotten.
    pub fn for_next_search(&mut self) -> Self {
        self.search = self.search.wrapping_add(1);
        self.clone()
    }

    fn slot(&self, mark: Mark) -> (&AtomicU64, u32) {
        (&self.slots[mark.0 as usize % SLOTS], (mark.0 >> 32) as u32 ^ self.search)
    }

    pub fn prefetch(&self, mark: Mark) {
        prefetch_index::prefetch_index(&self.slots, mark.0 as usize % SLOTS);
    }

    /// Notes that the move, in a node of so many plies, was worth at most `value`.
    pub fn record(&self, mark: Mark, plies: i32, value: i32) {
        let (slot, check) = self.slot(mark);
        slot.store(u64::from(check) << 32 | u64::from(plies as u16) << 16 | u64::from(value as u16), Relaxed);
    }

    /// The most that the move is worth, if that is known from a node of at least so many plies.
    pub fn at_most(&self, mark: Mark, plies: i32) -> Option<i32> {
        let (slot, check) = self.slot(mark);
        let record = slot.load(Relaxed);
        let is_own = (record >> 32) as u32 == check;
        let is_deep_enough = i32::from((record >> 16) as u16) >= plies;
        (is_own && is_deep_enough).then_some((record as i16).into())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_record_serves_its_own_move_depth_and_search() {
        let mut fail_lows = FailLowTable::new();
        let mark = Mark(0x1234_5678_9ABC_DEF0);
        fail_lows.record(mark, 7, -35);
        assert_eq!([6, 7, 8].map(|plies| fail_lows.at_most(mark, plies)), [Some(-35), Some(-35), None]);
        assert_eq!(fail_lows.at_most(Mark(mark.0 ^ 1 << 40), 7), None);
        assert_eq!(fail_lows.for_next_search().at_most(mark, 7), None);
    }
}
