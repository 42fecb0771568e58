//! Four sets of squares that are worked on at once.

#[cfg(target_arch = "x86_64")]
#[allow(clippy::wildcard_imports, reason = "the intrinsics name their module")]
use core::arch::x86_64::*;
use core::marker::PhantomData;
use core::ops::{BitAnd, BitOr, BitOrAssign, Not, Sub};

#[cfg(target_arch = "x86_64")]
use bytemuck::cast;
use gambol_board::SquareSet;
#[cfg(target_arch = "x86_64")]
use gambol_board::internal::Kind;
use gambol_board::internal::Set;

/// Two halves, each with a set for White and one for Black. Each side sees the board from its own end, so one formula
/// serves both. The halves are mostly alike, but can hold two different pieces of each side.
pub struct Sets<S>([u64; 4], PhantomData<S>);

impl<S> Clone for Sets<S> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<S> Copy for Sets<S> {}

/// Returns from the function with this AVX2 expression, where the processor has it.
macro_rules! with_avx2 {
    ($vector:expr) => {
        #[cfg(target_arch = "x86_64")]
        if matches!(S::KIND, Kind::Avx2 | Kind::Avx512) {
            // SAFETY: code gets an `S` only on a processor that has it.
            return Self::new(cast(unsafe { $vector }));
        }
    };
}

/// Defines an operation on each pair of sets.
macro_rules! lanewise {
    ($name:ident, $avx2:ident, $portable:expr) => {
        #[inline(always)]
        fn $name(self, other: Self) -> Self {
            with_avx2!($avx2(cast(self.0), cast(other.0)));
            Self::new(core::array::from_fn(|lane| $portable(self.0[lane], other.0[lane])))
        }
    };
}

impl<S: Set> Sets<S> {
    pub const EMPTY: Self = Self::all(0);
    const WHITE: Self = Self::new([!0, 0, !0, 0]);
    const FIRST_HALF: Self = Self::new([!0, !0, 0, 0]);

    #[inline(always)]
    const fn new(sets: [u64; 4]) -> Self {
        Self(sets, PhantomData)
    }

    /// The same squares for each side, from its own end.
    #[inline(always)]
    pub const fn all(bits: u64) -> Self {
        Self::new([bits; 4])
    }

    /// Squares for each side, from its own end.
    #[inline(always)]
    pub const fn by_side(white: u64, black: u64) -> Self {
        Self::new([white, black, white, black])
    }

    /// Squares of the board, as each side sees them.
    #[inline(always)]
    pub fn on_board(squares: SquareSet) -> Self {
        let upright = Self::all(squares.bits());
        (upright & Self::WHITE) | (upright.opponents() - Self::WHITE)
    }

    /// The squares of the board that are in any of the sets.
    #[inline(always)]
    pub fn to_board(self) -> SquareSet {
        let merged = self.merged();
        SquareSet::from_bits((merged | merged.opponents()).0[0])
    }

    /// Gives each side the other's set, as it sees that from its own end.
    #[inline(always)]
    pub fn opponents(self) -> Self {
        with_avx2!({
            let backwards = _mm_set_epi8(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
            _mm256_shuffle_epi8(cast(self.0), _mm256_broadcastsi128_si256(backwards))
        });
        Self::new(core::array::from_fn(|lane| self.0[lane ^ 1].swap_bytes()))
    }

    /// The first half of one, and the second of another.
    #[inline(always)]
    pub fn halves(first: Self, second: Self) -> Self {
        (first & Self::FIRST_HALF) | (second - Self::FIRST_HALF)
    }

    #[inline(always)]
    pub fn swapped_halves(self) -> Self {
        with_avx2!(_mm256_permute4x64_epi64::<0b0100_1110>(cast(self.0)));
        Self::new(core::array::from_fn(|lane| self.0[lane ^ 2]))
    }

    /// In both halves, what either has.
    #[inline(always)]
    pub fn merged(self) -> Self {
        self | self.swapped_halves()
    }

    /// Moves each square by so many indices, with no care for the board's sides.
    #[inline(always)]
    pub fn shifted(self, by: i32) -> Self {
        let bits = Self::all(by.unsigned_abs().into());
        if by > 0 { self.shifted_up(bits) } else { self.shifted_down(bits) }
    }

    /// Each set less its lowest square.
    #[inline(always)]
    pub fn without_first(self) -> Self {
        self & self.minus(Self::all(1))
    }

    /// Each set, or none where its like among the others is empty.
    #[inline(always)]
    pub fn if_any(self, others: Self) -> Self {
        self - others.equals(Self::EMPTY)
    }

    /// The reverse.
    #[inline(always)]
    pub fn if_none(self, others: Self) -> Self {
        self & others.equals(Self::EMPTY)
    }

    /// Each set, or none where its like among the others has more squares than this.
    #[inline(always)]
    pub fn if_at_most(self, most: u64, others: Self) -> Self {
        self - others.lengths().exceeds(Self::all(most))
    }

    #[inline(always)]
    fn lengths(self) -> Self {
        with_avx2!({
            let counts = _mm256_broadcastsi128_si256(_mm_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4));
            let nibbles = Self::all(0x0f0f_0f0f_0f0f_0f0f);
            let low = _mm256_shuffle_epi8(counts, cast((self & nibbles).0));
            let high = _mm256_shuffle_epi8(counts, cast((self.shifted(-4) & nibbles).0));
            _mm256_sad_epu8(_mm256_add_epi8(low, high), _mm256_setzero_si256())
        });
        Self::new(self.0.map(|set| set.count_ones().into()))
    }

    lanewise!(shifted_up, _mm256_sllv_epi64, |set: u64, bits| set << bits);
    lanewise!(shifted_down, _mm256_srlv_epi64, |set: u64, bits| set >> bits);
    lanewise!(minus, _mm256_sub_epi64, u64::wrapping_sub);
    lanewise!(equals, _mm256_cmpeq_epi64, |a, b| u64::from(a == b).wrapping_neg());
    lanewise!(exceeds, _mm256_cmpgt_epi64, |a, b| u64::from(a > b).wrapping_neg());
    lanewise!(toggled, _mm256_xor_si256, |a, b| a ^ b);
}

impl<S: Set> BitAnd for Sets<S> {
    type Output = Self;

    lanewise!(bitand, _mm256_and_si256, |a, b| a & b);
}

impl<S: Set> BitOr for Sets<S> {
    type Output = Self;

    lanewise!(bitor, _mm256_or_si256, |a, b| a | b);
}

impl<S: Set> BitOrAssign for Sets<S> {
    #[inline(always)]
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

impl<S: Set> Not for Sets<S> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        self.toggled(Self::all(!0))
    }
}

impl<S: Set> Sub for Sets<S> {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        self & !other
    }
}
