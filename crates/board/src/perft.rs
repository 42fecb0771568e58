//! Counting move sequences, the standard test of a move generator.

use crate::{Move, Position};

/// The number of legal move sequences `depth` plies long. The last ply is counted without being played.
///
/// ```
/// use gambol_board::{Position, perft};
///
/// assert_eq!(perft(&Position::start(), 3), 8902);
/// ```
pub fn perft(position: &Position, depth: u32) -> u64 {
    match depth {
        0 => 1,
        1 => position.count_moves() as u64,
        2 => sum_over(position, &position.legal_moves(), |child| child.count_moves() as u64),
        _ => sum_over(position, &position.legal_moves(), |child| perft(child, depth - 1)),
    }
}

/// Adds up `count` over the positions after each move.
#[inline(always)]
pub(crate) fn sum_over(position: &Position, moves: &[Move], count: impl Fn(&Position) -> u64) -> u64 {
    let mut child = position.clone();
    let mut total = 0;
    for &mv in moves {
        child.play_from(position, mv);
        total += count(&child);
    }
    total
}
