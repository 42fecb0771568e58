//! From an array of FEN letters to bitboards, without a branch.

use crate::{Color, Placement, PlacementError};

/// For each letter, a byte for each bitboard: the two colours, then the six kinds. The lowest bit says whether the
/// letter belongs to it. An unknown letter has both colours, which no board accepts.
static MEMBERSHIPS: [u64; 256] = {
    let mut table = [UNKNOWN; 256];
    table[0] = 0;
    table[b' ' as usize] = 0;
    table[b'.' as usize] = 0;
    let mut piece = 0;
    while piece < 12 {
        table[b"PNBRQKpnbrqk"[piece] as usize] = 1 << (8 * (piece / 6)) | 1 << (8 * (2 + piece % 6));
        piece += 1;
    }
    table
};
const UNKNOWN: u64 = 0x0101;

impl Placement {
    /// Reads FEN letters that run from a1 along the ranks to h8, with `.`, a space or 0 for an empty square.
    ///
    /// # Errors
    /// If a square has another byte, or the board is impossible.
    pub fn from_letters(side_to_move: Color, letters: &[u8; 64]) -> Result<Self, PlacementError> {
        Self::unchecked_letters(side_to_move, letters).checked().map_err(PlacementError::in_letters)
    }

    /// As [`unchecked`](Self::unchecked).
    #[doc(hidden)]
    #[inline(always)]
    pub fn unchecked_letters(side_to_move: Color, letters: &[u8; 64]) -> Self {
        let mut ranks = [0; 8];
        for square in 0..64 {
            ranks[square / 8] |= MEMBERSHIPS[usize::from(letters[square])] << (square % 8);
        }
        let [white, black, kinds @ ..] = transpose_bytes(ranks);
        Self::unchecked(side_to_move, [white, black], kinds)
    }
}

impl PlacementError {
    /// The same error for a board that came as letters, where only an unknown one makes the bitboards disagree.
    #[doc(hidden)]
    #[must_use]
    pub const fn in_letters(self) -> Self {
        if let Self::Conflict(square) = self { Self::UnknownCode(square) } else { self }
    }
}

/// Byte `j` of word `i` becomes byte `i` of word `j`.
#[inline(always)]
fn transpose_bytes(mut words: [u64; 8]) -> [u64; 8] {
    for (step, mask) in [(1, 0x00ff_00ff_00ff_00ff), (2, 0x0000_ffff_0000_ffff), (4, 0x0000_0000_ffff_ffff)] {
        for low in 0..8 {
            if low & step == 0 {
                let swapped = (words[low] >> (8 * step) ^ words[low + step]) & mask;
                words[low] ^= swapped << (8 * step);
                words[low + step] ^= swapped;
            }
        }
    }
    words
}
