//! The 14x16 array that a position is, for engines that think in cells and steps.
//!
//! The board sits in the middle of 14 rows of 16 cells: `index = 16 * rank + file + 52`, so a1 is 52 and h8 is 171.
//! Every other cell is [`Cell::BORDER`], so a walk needs no separate test for the edge. As on a 0x88 board, the
//! difference of two indices fixes their direction and distance: see [`difference`].
//!
//! ```
//! use gambol_board::mailbox::{self, Cell};
//! use gambol_board::{Position, Square};
//!
//! let position = Position::start();
//! let cells = position.cells();
//! let mut index = mailbox::index(Square::E2) + 16;
//! while cells[index] == Cell::EMPTY {
//!     index += 16;
//! }
//! assert_eq!(mailbox::square(index), Some(Square::E7));
//! assert_eq!(mailbox::legal_moves(&position).len(), 20);
//! ```

mod generator;
mod scan;
mod threats;

pub use generator::{count_moves, legal_moves, perft};

pub use crate::cells::{
    BISHOP_STEPS, CELLS, Cell, Difference, KING_STEPS, KNIGHT_STEPS, PAWN_CAPTURE_STEPS, ROOK_STEPS, WIDTH, difference,
    from_0x88, index, square, to_0x88,
};
