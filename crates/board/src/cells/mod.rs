//! The geometry of the 14x16 array, and what its cells hold. `mailbox` makes it public.

mod cell;
pub(crate) mod difference;

pub use cell::Cell;
pub use difference::{Difference, difference};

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

pub(crate) const A1: usize = 52;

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
pub(crate) const fn square_on_board(index: u8) -> Square {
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
