//! The random numbers behind the search and pawn keys.

use crate::{Square, cells::Cell};

/// The `n`th output of the `SplitMix64` generator.
pub(crate) const fn random(n: u64) -> u64 {
    let mut x = (n + 1).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    x = (x ^ x >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    x = (x ^ x >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
    x ^ x >> 31
}

/// One row for each piece slot. Slots 6 and 7 belong to no piece and serve castling and en passant.
static KEYS: [[u64; 64]; 16] = {
    let mut keys = [[0; 64]; 16];
    let mut n = 0;
    while n < 16 * 64 {
        keys[n / 64][n % 64] = random(n as u64);
        n += 1;
    }
    keys
};

pub(crate) const BLACK_TO_MOVE: u64 = random(16 * 64);

#[inline]
pub(crate) fn piece(cell: Cell, square: Square) -> u64 {
    KEYS[cell.piece_slot()][square.index()]
}

#[inline]
pub(crate) fn castling(rook: Square) -> u64 {
    KEYS[6][rook.index()]
}

#[inline]
pub(crate) fn en_passant(target: Square) -> u64 {
    KEYS[7][target.index()]
}
