//! Counting move sequences, the standard test of a move generator.

use crate::Position;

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
        2 => position.legal_moves().iter().map(|&mv| position.after(mv).count_moves() as u64).sum(),
        _ => position.legal_moves().iter().map(|&mv| perft(&position.after(mv), depth - 1)).sum(),
    }
}
