//! The key by which Polyglot opening books index positions.

mod keys;

use crate::{Color, Position, Wing};
use keys::KEYS;

const CASTLING: usize = 768;
const EN_PASSANT: usize = 772;
const WHITE_TO_MOVE: usize = 780;

impl Position {
    /// The key that the Polyglot book format fixes. Unlike [`key`](Self::key), it counts en passant whenever a pawn
    /// stands ready to capture, even a pinned one.
    ///
    /// ```
    /// assert_eq!(gambol_board::Position::start().polyglot_key(), 0x463b_9618_1691_fc9c);
    /// ```
    pub fn polyglot_key(&self) -> u64 {
        let mut key = if self.side_to_move() == Color::White { KEYS[WHITE_TO_MOVE] } else { 0 };
        for side in Color::ALL {
            for square in self.by_color(side) {
                let row = 2 * self.cell(square).kind().index() + usize::from(side == Color::White);
                key ^= KEYS[64 * row + square.index()];
            }
            for (offset, wing) in Wing::ALL.into_iter().enumerate() {
                if self.castling_rook(side, wing).is_some() {
                    key ^= KEYS[CASTLING + 2 * side.index() + offset];
                }
            }
        }
        self.passed_square().map_or(key, |square| key ^ KEYS[EN_PASSANT + usize::from(square.file())])
    }
}
