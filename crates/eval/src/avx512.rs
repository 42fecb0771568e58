//! Reading an attack byte with one instruction.

#![allow(unsafe_code)]

use core::arch::x86_64::{__m512i, _mm512_set1_epi64, _mm512_test_epi64_mask};

use gambol_board::{Square, SquareSet};

/// A bit for each of the sets that holds the square.
#[inline(always)]
pub(crate) fn sets_holding(sets: &[SquareSet; 8], square: Square) -> u8 {
    // SAFETY: this module is compiled only when the whole build has the feature, and any 64 bytes are a vector.
    unsafe {
        let lanes = core::mem::transmute::<[u64; 8], __m512i>(sets.map(SquareSet::bits));
        _mm512_test_epi64_mask(lanes, _mm512_set1_epi64(square.to_set().bits() as i64))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_equals_the_portable_code() {
        let sets = core::array::from_fn(|i| SquareSet::from_bits(0x9E37_79B9_7F4A_7C15_u64.wrapping_pow(i as u32 + 1)));
        for square in Square::ALL {
            assert_eq!(sets_holding(&sets, square), crate::reach::sets_holding(&sets, square));
        }
    }
}
