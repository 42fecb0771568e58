//! What one thread has gathered for the peers since it last polled.

use gambol_tt::Entry;

use super::batch::MAX_ENTRIES;
use crate::busy::Mark;

/// It belongs to one thread, so the search pays a comparison for it and no lock.
pub struct Outbox {
    /// The least depth that is shared; out of reach without peers.
    depth: i32,
    /// Tells this thread from the search's others.
    pub(super) thread: usize,
    pub(super) entries: Vec<(u64, Entry)>,
    /// The deep moves that the thread is inside, nearest the root first.
    pub(super) marks: Vec<Mark>,
}

impl Outbox {
    /// Without peers.
    pub const CLOSED: Self = Self::new(i32::MAX, 0);

    pub(super) const fn new(depth: i32, thread: usize) -> Self {
        Self { depth, thread, entries: Vec::new(), marks: Vec::new() }
    }

    #[inline(always)]
    pub fn record(&mut self, plies: i32, key: u64, entry: Entry) {
        if plies >= self.depth && self.entries.len() < MAX_ENTRIES {
            self.entries.push((key, entry));
        }
    }

    /// Every call is followed by one of [`Self::leave`] with the same depth.
    #[inline(always)]
    pub fn enter(&mut self, plies: i32, mark: Mark) {
        if plies >= self.depth {
            self.marks.push(mark);
        }
    }

    #[inline(always)]
    pub fn leave(&mut self, plies: i32) {
        if plies >= self.depth {
            self.marks.pop();
        }
    }
}
