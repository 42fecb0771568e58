//! All of a side's pieces at once, with one direction in each of eight vector lanes.
//!
//! Within one direction no two pieces reach the same square, so counting squares lane by lane counts moves.

#![allow(unsafe_code)]

use core::arch::x86_64::{
    __m512i, _mm_cvtsi128_si32, _mm_sad_epu8, _mm_setzero_si128, _mm512_add_epi64, _mm512_and_si512,
    _mm512_cvtepi64_epi8, _mm512_or_si512, _mm512_popcnt_epi64, _mm512_reduce_or_epi64, _mm512_rolv_epi64,
    _mm512_set1_epi64, _mm512_ternarylogic_epi64,
};

use crate::{Square, SquareSet};

/// One side's knights and sliders.
#[derive(Clone, Copy)]
pub(super) struct Pieces {
    pub knights: SquareSet,
    pub straight: SquareSet,
    pub diagonal: SquareSet,
}

impl Pieces {
    /// The squares that they attack.
    #[inline(always)]
    pub fn attacks(self, occupied: SquareSet) -> SquareSet {
        // SAFETY: this module is compiled only when the whole build has the features.
        unsafe { self.attacks_in_lanes(occupied) }
    }

    /// The number of their moves to `targets`, with those `pinned` kept to their lines through `king`.
    #[inline(always)]
    pub fn count_moves(self, occupied: SquareSet, targets: SquareSet, pinned: SquareSet, king: Square) -> u32 {
        // SAFETY: as above.
        unsafe { self.count_in_lanes(occupied, targets, pinned, king) }
    }

    #[inline]
    #[target_feature(enable = "avx512f")]
    fn attacks_in_lanes(self, occupied: SquareSet) -> SquareSet {
        let attacks = _mm512_or_si512(slide(self.sliders(), occupied), JUMPS.step(spread(self.knights)));
        SquareSet::from_bits(_mm512_reduce_or_epi64(attacks) as u64)
    }

    #[inline]
    #[target_feature(enable = "avx512f,avx512vpopcntdq")]
    fn count_in_lanes(self, occupied: SquareSet, targets: SquareSet, pinned: SquareSet, king: Square) -> u32 {
        let free = _mm512_or_si512(spread(!pinned), AXES[king.index()]);
        let slides = slide(_mm512_and_si512(self.sliders(), free), occupied);
        let jumps = JUMPS.step(spread(self.knights - pinned));
        let count = |reached| _mm512_popcnt_epi64(_mm512_and_si512(reached, spread(targets)));
        let bytes = _mm512_cvtepi64_epi8(_mm512_add_epi64(count(slides), count(jumps)));
        _mm_cvtsi128_si32(_mm_sad_epu8(bytes, _mm_setzero_si128())) as u32
    }

    #[inline]
    #[target_feature(enable = "avx512f")]
    fn sliders(self) -> __m512i {
        // A blend would be compiled to one wide load of both sets, which stalls on the narrow stores of the last move.
        const SELECT: i32 = 0xCA;
        _mm512_ternarylogic_epi64::<SELECT>(
            lanes([!0, !0, !0, !0, 0, 0, 0, 0]),
            spread(self.straight),
            spread(self.diagonal),
        )
    }
}

#[inline]
#[target_feature(enable = "avx512f")]
fn spread(squares: SquareSet) -> __m512i {
    _mm512_set1_epi64(squares.bits() as i64)
}

/// Floods each lane in its direction by one, two and four steps (Kogge-Stone), then onto the blockers.
#[inline]
#[target_feature(enable = "avx512f")]
fn slide(mut reached: __m512i, occupied: SquareSet) -> __m512i {
    let mut open = _mm512_and_si512(spread(!occupied), SLIDES.landings);
    let mut stride = SLIDES.rotations;
    for _ in 0..3 {
        reached = _mm512_or_si512(reached, _mm512_and_si512(open, _mm512_rolv_epi64(reached, stride)));
        open = _mm512_and_si512(open, _mm512_rolv_epi64(open, stride));
        stride = _mm512_add_epi64(stride, stride);
    }
    SLIDES.step(reached)
}

/// Eight steps, each as a rotation of the 64 bits and the squares where it can land without wrapping.
struct Steps {
    rotations: __m512i,
    landings: __m512i,
}

impl Steps {
    const fn new(offsets: [(i8, i8); 8]) -> Self {
        let mut rotations = [0; 8];
        let mut landings = [0; 8];
        let mut i = 0;
        while i < 8 * 64 {
            let lane = i % 8;
            let (files, ranks) = offsets[i % 8];
            rotations[lane] = (8 * ranks + files) as u64 % 64;
            if let Some(landing) = Square::ALL[i / 8].offset(files, ranks) {
                landings[lane] |= landing.to_set().bits();
            }
            i += 1;
        }
        Self { rotations: lanes(rotations), landings: lanes(landings) }
    }

    #[inline]
    #[target_feature(enable = "avx512f")]
    fn step(&self, squares: __m512i) -> __m512i {
        _mm512_and_si512(_mm512_rolv_epi64(squares, self.rotations), self.landings)
    }
}

const fn lanes(values: [u64; 8]) -> __m512i {
    // SAFETY: both types are 64 bytes in which every pattern is valid.
    unsafe { core::mem::transmute(values) }
}

/// As files and ranks: the straight directions, then the diagonal ones.
const DIRECTIONS: [(i8, i8); 8] = [(0, 1), (0, -1), (1, 0), (-1, 0), (1, 1), (-1, -1), (1, -1), (-1, 1)];
const SLIDES: Steps = Steps::new(DIRECTIONS);
const JUMPS: Steps = Steps::new([(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)]);

/// By square: the whole line through it along each lane's direction.
static AXES: [__m512i; 64] = {
    let mut axes = [lanes([0; 8]); 64];
    let mut square = 0;
    while square < 64 {
        let mut lines = [0; 8];
        let mut i = 0;
        while i < 8 * 15 {
            let (files, ranks) = DIRECTIONS[i % 8];
            let times = (i / 8) as i8 - 7;
            if let Some(other) = Square::ALL[square].offset(files * times, ranks * times) {
                lines[i % 8] |= other.to_set().bits();
            }
            i += 1;
        }
        axes[square] = lanes(lines);
        square += 1;
    }
    axes
};
