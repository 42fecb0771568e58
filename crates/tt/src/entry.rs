//! What is stored about a position.

use core::fmt;

use crate::{RECORD_BITS, Record};

/// What an entry's score says about the true value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Bound {
    /// Nothing: the entry holds only a move or an evaluation.
    None,
    /// The value is at least the score.
    Lower,
    /// The value is at most the score.
    Upper,
    /// The value is the score.
    Exact,
}

impl Bound {
    /// Whether the value is known to be at least the score.
    #[inline]
    pub const fn is_at_least(self) -> bool {
        matches!(self, Self::Lower | Self::Exact)
    }

    /// Whether the value is known to be at most the score.
    #[inline]
    pub const fn is_at_most(self) -> bool {
        matches!(self, Self::Upper | Self::Exact)
    }
}

/// One position's record. The units of depth, score and evaluation, and the meaning of the move, are the caller's.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Entry(u64);

// The first bit of each field.
const MOVE: u32 = 0;
const SCORE: u32 = 16;
const EVALUATION: u32 = 32;
const DEPTH: u32 = 48;
const BOUND: u32 = 56;
const PV: u32 = 58;
const AGE: u32 = RECORD_BITS;

impl Entry {
    /// An entry whose move and evaluation are zero.
    #[inline]
    pub const fn new(depth: u8, bound: Bound, score: i16) -> Self {
        Self((depth as u64) << DEPTH | (bound as u64) << BOUND | (score as u16 as u64) << SCORE)
    }

    #[inline]
    const fn with(self, field: u32, mask: u64, value: u64) -> Self {
        Self(self.0 & !(mask << field) | value << field)
    }

    /// Adds the best move.
    #[inline]
    #[must_use]
    pub const fn with_move(self, best_move: u16) -> Self {
        self.with(MOVE, 0xFFFF, best_move as u64)
    }

    /// Adds the static evaluation.
    #[inline]
    #[must_use]
    pub const fn with_evaluation(self, evaluation: i16) -> Self {
        self.with(EVALUATION, 0xFFFF, evaluation as u16 as u64)
    }

    /// Marks a position that has been on a principal variation (PV).
    #[inline]
    #[must_use]
    pub const fn with_pv(self, is_pv: bool) -> Self {
        self.with(PV, 1, is_pv as u64)
    }

    /// How deep the position was searched.
    #[inline]
    pub const fn depth(self) -> u8 {
        (self.0 >> DEPTH) as u8
    }

    /// What the score means.
    #[inline]
    pub const fn bound(self) -> Bound {
        match self.0 >> BOUND & 3 {
            0 => Bound::None,
            1 => Bound::Lower,
            2 => Bound::Upper,
            _ => Bound::Exact,
        }
    }

    /// The result of the search.
    #[inline]
    pub const fn score(self) -> i16 {
        (self.0 >> SCORE) as i16
    }

    /// See [`with_move`](Self::with_move).
    #[inline]
    pub const fn best_move(self) -> u16 {
        (self.0 >> MOVE) as u16
    }

    /// See [`with_evaluation`](Self::with_evaluation).
    #[inline]
    pub const fn evaluation(self) -> i16 {
        (self.0 >> EVALUATION) as i16
    }

    /// See [`with_pv`](Self::with_pv).
    #[inline]
    pub const fn is_pv(self) -> bool {
        self.0 >> PV & 1 != 0
    }

    /// How many searches have begun since it was stored, modulo 31.
    #[inline]
    pub const fn age(self) -> u8 {
        (self.0 >> AGE) as u8
    }
}

impl Record for Entry {
    #[inline]
    fn pack(self) -> u64 {
        self.0 & ((1 << AGE) - 1)
    }

    #[inline]
    fn unpack(bits: u64, age: u8) -> Self {
        Self(u64::from(age) << AGE | bits)
    }

    #[inline]
    fn priority(self) -> u8 {
        self.depth()
    }
}

impl fmt::Debug for Entry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Entry")
            .field("depth", &self.depth())
            .field("bound", &self.bound())
            .field("score", &self.score())
            .field("best_move", &self.best_move())
            .field("evaluation", &self.evaluation())
            .field("is_pv", &self.is_pv())
            .field("age", &self.age())
            .finish()
    }
}
