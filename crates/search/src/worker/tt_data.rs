//! A transposition table (TT) entry, as a node sees it.

use gambol_board::Move;
use gambol_tt::Bound;

use crate::value::{DRAW, TABLEBASE_WIN};

/// What the table knows of a node.
#[derive(Clone, Copy)]
pub struct TtData {
    /// Null, or a move that has yet to be checked for legality.
    pub mv: Move,
    pub bound: Bound,
    pub value: i32,
    pub plies: i32,
    /// Whether the present search wrote it.
    pub is_fresh: bool,
}

impl TtData {
    pub const NOTHING: Self = Self { mv: Move::NULL, bound: Bound::None, value: 0, plies: -1, is_fresh: false };

    /// Whether the true value is known to lie on the same side of `threshold` as the stored one.
    #[inline]
    pub fn settles(&self, threshold: i32) -> bool {
        if self.value >= threshold { self.bound.is_at_least() } else { self.bound.is_at_most() }
    }

    /// Whether it shows that one side mates, at the latest when its value says.
    #[inline]
    pub fn proves_mate(&self) -> bool {
        self.value.abs() > TABLEBASE_WIN && self.settles(DRAW)
    }
}
