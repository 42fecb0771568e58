//! ABDADA's record of the moves that some thread is searching.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use gambol_board::Move;

const SLOTS: usize = 1 << 15;

/// A lossy set: a mark that is lost or mistaken only changes the order in which moves are searched.
pub struct BusyMoves(Box<[AtomicU32]>);

/// A move in a position.
#[derive(Clone, Copy)]
pub struct Mark(pub u64);

impl Mark {
    pub fn new(key: u64, mv: Move) -> Self {
        Self(key ^ u64::from(mv.bits()).wrapping_mul(0x9E37_79B9_7F4A_7C15))
    }

    fn tag(self) -> u32 {
        (self.0 >> 32) as u32 | 1
    }
}

impl BusyMoves {
    pub fn new() -> Self {
        Self((0..SLOTS).map(|_| AtomicU32::new(0)).collect())
    }

    fn slot(&self, mark: Mark) -> &AtomicU32 {
        &self.0[mark.0 as usize % SLOTS]
    }

    pub fn prefetch(&self, mark: Mark) {
        prefetch_index::prefetch_index(&self.0, mark.0 as usize % SLOTS);
    }

    pub fn contains(&self, mark: Mark) -> bool {
        self.slot(mark).load(Relaxed) == mark.tag()
    }

    pub fn insert(&self, mark: Mark) {
        self.slot(mark).store(mark.tag(), Relaxed);
    }

    pub fn remove(&self, mark: Mark) {
        if self.contains(mark) {
            self.slot(mark).store(0, Relaxed);
        }
    }
}
