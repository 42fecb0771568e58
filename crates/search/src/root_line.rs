//! A line as the threads keep it.

use gambol_board::Move;
use gambol_traits::Score;

use crate::value::to_score;

/// The best play found after a root move.
#[derive(Clone)]
pub struct RootLine {
    /// At least the root move.
    pub moves: Vec<Move>,
    pub value: i32,
    /// Whether the value is only a lower bound.
    pub failed_high: bool,
    pub depth: u32,
    pub selective_depth: usize,
}

impl RootLine {
    pub fn score(&self) -> Score {
        to_score(self.value)
    }
}
