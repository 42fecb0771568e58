//! What is stored about a position.

use core::fmt;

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
pub struct Entry(pub(crate) u64);

const MOVE: u32 = 0;
const SCORE: u32 = 16;
const EVALUATION: u32 = 32;
const DEPTH: u32 = 48;
const BOUND: u32 = 56;
const PRINCIPAL: u32 = 58;
/// In the table this field holds the search's generation; in an entry handed out, its age.
const STAMP: u32 = 59;
/// Generations run from 1 to this, and round again.
pub(crate) const GENERATIONS: u8 = 31;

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

    /// Marks a position that has been on the principal variation.
    #[inline]
    #[must_use]
    pub const fn with_principal(self, principal: bool) -> Self {
        self.with(PRINCIPAL, 1, principal as u64)
    }

    #[inline]
    pub(crate) const fn with_stamp(self, stamp: u8) -> Self {
        self.with(STAMP, 31, stamp as u64)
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

    /// See [`with_principal`](Self::with_principal).
    #[inline]
    pub const fn is_principal(self) -> bool {
        self.0 >> PRINCIPAL & 1 != 0
    }

    /// How many searches have begun since it was stored, modulo 31.
    #[inline]
    pub const fn age(self) -> u8 {
        self.stamp()
    }

    #[inline]
    pub(crate) const fn stamp(self) -> u8 {
        (self.0 >> STAMP) as u8
    }

    /// How many searches before this generation's a stored entry was written.
    #[inline]
    pub(crate) const fn age_at(self, generation: u8) -> u8 {
        (if generation >= self.stamp() { generation } else { generation + GENERATIONS }) - self.stamp()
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
            .field("principal", &self.is_principal())
            .field("age", &self.age())
            .finish()
    }
}
