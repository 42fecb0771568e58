//! All of a side's pieces at once, with one direction in each of eight vector lanes.
//!
//! Within one direction no two pieces reach the same square, so counting squares lane by lane counts moves.

#![allow(unsafe_code)]
#![allow(clippy::wildcard_imports, reason = "the intrinsics name their module")]

use core::arch::x86_64::*;

use super::lanes::{AXES, DIRECTIONS, Pieces, landings};
use crate::{Square, SquareSet};

const SLIDES: Steps = Steps::new(DIRECTIONS);
const JUMPS: Steps = Steps::new([(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)]);

/// The squares that the pieces attack.
#[inline]
#[target_feature(enable = "avx512f")]
pub(super) fn attacks(pieces: Pieces, occupied: SquareSet) -> SquareSet {
    let attacks = _mm512_or_si512(slide(sliders(pieces), occupied), JUMPS.step(spread(pieces.knights)));
    SquareSet::from_bits(_mm512_reduce_or_epi64(attacks) as u64)
}

/// The pieces' moves to the targets.
#[inline]
#[target_feature(enable = "avx512f,avx512vpopcntdq")]
pub(super) fn count_moves(
    pieces: Pieces,
    occupied: SquareSet,
    targets: SquareSet,
    pinned: SquareSet,
    king: Square,
) -> u32 {
    let [a, b, c, d] = AXES[king.index()].0;
    let free = _mm512_or_si512(spread(!pinned), lanes([a, b, c, d, a, b, c, d]));
    let slides = slide(_mm512_and_si512(sliders(pieces), free), occupied);
    let jumps = JUMPS.step(spread(pieces.knights - pinned));
    let count = |reached| _mm512_popcnt_epi64(_mm512_and_si512(reached, spread(targets)));
    let bytes = _mm512_cvtepi64_epi8(_mm512_add_epi64(count(slides), count(jumps)));
    _mm_cvtsi128_si32(_mm_sad_epu8(bytes, _mm_setzero_si128())) as u32
}

#[inline]
#[target_feature(enable = "avx512f")]
fn sliders(pieces: Pieces) -> __m512i {
    // A blend would be compiled to one wide load of both sets, which stalls on the narrow stores of the last move.
    const SELECT: i32 = 0xCA;
    let is_straight = lanes([!0, !0, 0, 0, !0, !0, 0, 0]);
    _mm512_ternarylogic_epi64::<SELECT>(is_straight, spread(pieces.straight), spread(pieces.diagonal))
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
        let mut lane = 0;
        while lane < 8 {
            let (files, ranks) = offsets[lane];
            rotations[lane] = (8 * ranks + files) as u64 % 64;
            lane += 1;
        }
        Self { rotations: lanes(rotations), landings: lanes(landings(offsets)) }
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
