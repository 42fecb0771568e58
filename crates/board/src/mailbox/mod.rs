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

mod cell;
mod difference;
mod generator;
mod scan;
mod threats;

pub use cell::Cell;
pub use difference::{Difference, difference};
pub use generator::{count_moves, legal_moves, perft};

use crate::Square;

/// The cells in a row, and so the step towards the eighth rank.
pub const WIDTH: usize = 16;
/// The cells in the array.
pub const CELLS: usize = 14 * WIDTH;

/// A knight's jumps.
pub const KNIGHT_STEPS: [isize; 8] = [-33, -31, -18, -14, 14, 18, 31, 33];
/// A bishop's directions.
pub const BISHOP_STEPS: [isize; 4] = [-17, -15, 15, 17];
/// A rook's directions.
pub const ROOK_STEPS: [isize; 4] = [-16, -1, 1, 16];
/// A king's steps, which are also a queen's directions.
pub const KING_STEPS: [isize; 8] = [-17, -16, -15, -1, 1, 15, 16, 17];
/// A pawn's captures, by [`Color::index`](crate::Color::index).
pub const PAWN_CAPTURE_STEPS: [[isize; 2]; 2] = [[15, 17], [-17, -15]];

const A1: usize = 52;

/// The index of a square's cell.
#[inline]
pub const fn index(square: Square) -> usize {
    A1 + to_0x88(square) as usize
}

/// The square of a cell, unless it is border.
#[inline]
pub const fn square(index: usize) -> Option<Square> {
    if index < A1 || index >= CELLS { None } else { from_0x88((index - A1) as u8) }
}

/// A square's number on a 0x88 board: `16 * rank + file`.
#[inline]
pub const fn to_0x88(square: Square) -> u8 {
    (square.index() + (square.index() & 0b111_000)) as u8
}

/// The square with this 0x88 number, unless the number is off the board.
#[inline]
pub const fn from_0x88(number: u8) -> Option<Square> {
    if number & 0x88 == 0 { Some(Square::at(number & 7, number >> 4)) } else { None }
}

/// The square of a cell known to be on the board.
#[inline]
const fn square_on_board(index: u8) -> Square {
    let number = index.wrapping_sub(A1 as u8);
    Square::from_low_bits(number.wrapping_add(number & 7) >> 1)
}

/// An array with a border and no pieces.
pub(crate) const EMPTY_CELLS: [Cell; CELLS] = {
    let mut cells = [Cell::BORDER; CELLS];
    let mut i = 0;
    while i < 64 {
        cells[index(Square::ALL[i])] = Cell::EMPTY;
        i += 1;
    }
    cells
};
