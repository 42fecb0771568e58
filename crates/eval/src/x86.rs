//! Instructions that not every x86-64 processor has.

#![allow(unsafe_code)]

cpufeatures::new!(bit_instructions, "popcnt", "bmi1", "bmi2");

/// The evaluation counts squares some two hundred times, so a portable build asks once whether it may count by
/// instruction, and then runs a copy of `work` compiled for that. Only what is inlined into `work` is copied.
#[inline(always)]
pub(crate) fn with_bit_instructions<T>(work: impl FnOnce() -> T) -> T {
    #[target_feature(enable = "popcnt,bmi1,bmi2")]
    fn with<T>(work: impl FnOnce() -> T) -> T {
        work()
    }

    #[inline(never)]
    fn without<T>(work: impl FnOnce() -> T) -> T {
        work()
    }

    if bit_instructions::get() {
        // SAFETY: the processor has just said that it has them.
        unsafe { with(work) }
    } else {
        without(work)
    }
}

/// A bit for each of the sets that holds the square.
#[cfg(target_feature = "avx512f")]
#[inline(always)]
pub(crate) fn sets_holding(sets: &[gambol_board::SquareSet; 8], square: gambol_board::Square) -> u8 {
    use core::arch::x86_64::{__m512i, _mm512_set1_epi64, _mm512_test_epi64_mask};
    // SAFETY: this is compiled only when the whole build has the feature, and any 64 bytes are a vector.
    unsafe {
        let lanes = core::mem::transmute::<[u64; 8], __m512i>(sets.map(gambol_board::SquareSet::bits));
        _mm512_test_epi64_mask(lanes, _mm512_set1_epi64(square.to_set().bits() as i64))
    }
}

#[cfg(test)]
mod tests {
    use gambol_board::Position;

    use crate::{Placement, Rebel};

    #[test]
    fn the_chosen_copy_equals_the_portable_code() {
        let position: Position = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq".parse().unwrap();
        let mut rebel = Rebel::new();
        for placement in position.legal_moves().iter().map(|&mv| Placement::from(&position.after(mv))) {
            assert_eq!(rebel.assess(&placement).in_256ths(), rebel.assess_inline(&placement).in_256ths());
        }
    }

    #[cfg(target_feature = "avx512f")]
    #[test]
    fn the_vector_lookup_equals_the_portable_code() {
        use gambol_board::{Square, SquareSet};
        let sets = core::array::from_fn(|i| SquareSet::from_bits(0x9E37_79B9_7F4A_7C15_u64.wrapping_pow(i as u32 + 1)));
        for square in Square::ALL {
            assert_eq!(super::sets_holding(&sets, square), crate::reach::sets_holding(&sets, square));
        }
    }
}
