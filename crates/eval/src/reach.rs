//! What each side attacks, as the square sets that the terms use in place of Rebel's attack boards.

use gambol_board::PieceKind::{self, Bishop, King, Knight, Pawn, Queen, Rook};
use gambol_board::internal::Lines;
use gambol_board::{Attackers, Color, Placement, Square, SquareSet, attacks};

/// One side's attacks, with the attackers counted up to three.
#[derive(Clone, Copy, Default)]
pub(crate) struct Reach {
    kinds: [SquareSet; 6],
    pub once: SquareSet,
    pub twice: SquareSet,
    thrice: SquareSet,
}

impl Reach {
    #[inline(always)]
    pub fn of_pawns_and_king(placement: &Placement, side: Color) -> Self {
        let mut reach = Self::default();
        let ahead = placement.pieces(side, Pawn).forward(side);
        for (kind, direct) in [(Pawn, ahead.east()), (Pawn, ahead.west()), (King, attacks::king(placement.king(side)))]
        {
            reach.add(kind, Lines { direct, with_x_rays: direct });
        }
        reach
    }

    #[inline(always)]
    pub fn add(&mut self, kind: PieceKind, lines: Lines) {
        self.kinds[kind.index()] |= lines.direct;
        self.thrice |= self.twice & lines.with_x_rays;
        self.twice |= self.once & lines.with_x_rays;
        self.once |= lines.with_x_rays;
    }

    #[inline(always)]
    pub fn by(&self, kind: PieceKind) -> SquareSet {
        self.kinds[kind.index()]
    }

    /// The attack board, with one set for each bit of its bytes.
    #[inline(always)]
    pub fn planes(&self) -> Planes {
        let odd = (self.once - self.twice) | self.thrice;
        let minors = self.by(Knight) | self.by(Bishop);
        Planes([odd, self.twice, SquareSet::EMPTY, self.by(Pawn), minors, self.by(Rook), self.by(Queen), self.by(King)])
    }
}

pub(crate) struct Planes([SquareSet; 8]);

impl Planes {
    #[inline(always)]
    pub fn at(&self, square: Square) -> Attackers {
        #[cfg(target_feature = "avx512f")]
        return Attackers::from_bits(vector_sets_holding(&self.0, square));
        #[cfg(not(target_feature = "avx512f"))]
        Attackers::from_bits(sets_holding(&self.0, square))
    }
}

/// A bit for each of the sets that holds the square.
#[cfg(any(test, not(target_feature = "avx512f")))]
#[inline(always)]
fn sets_holding(sets: &[SquareSet; 8], square: Square) -> u8 {
    sets.iter().rev().fold(0, |byte, set| 2 * byte + u8::from(set.contains(square)))
}

#[cfg(target_feature = "avx512f")]
#[allow(unsafe_code)]
#[inline(always)]
fn vector_sets_holding(sets: &[SquareSet; 8], square: Square) -> u8 {
    use core::arch::x86_64::{__m512i, _mm512_set1_epi64, _mm512_test_epi64_mask};
    // SAFETY: this is compiled only when the whole build has the feature, and any 64 bytes are a vector.
    unsafe {
        let lanes = core::mem::transmute::<[u64; 8], __m512i>(sets.map(SquareSet::bits));
        _mm512_test_epi64_mask(lanes, _mm512_set1_epi64(square.to_set().bits() as i64))
    }
}

#[cfg(target_feature = "avx512f")]
#[test]
fn the_vector_lookup_equals_the_portable_code() {
    let sets = core::array::from_fn(|i| SquareSet::from_bits(0x9E37_79B9_7F4A_7C15_u64.wrapping_pow(i as u32 + 1)));
    for square in Square::ALL {
        assert_eq!(vector_sets_holding(&sets, square), sets_holding(&sets, square));
    }
}
