//! All of a side's sliders at once, with one direction in each lane: four up the board, and the same four down.
//!
//! Within one direction no two sliders reach the same square, so counting squares lane by lane counts moves.

#![allow(unsafe_code)]
#![allow(clippy::wildcard_imports, reason = "the intrinsics name their module")]

use core::arch::x86_64::*;

use super::lanes::{AXES, DIRECTIONS, Pieces, landings};
use crate::{Square, SquareSet};

/// The shifts for north, east, north-east and north-west.
const STRIDES: __m256i = lanes([8, 1, 9, 7]);
const LANDINGS: [__m256i; 2] = {
    let [a, b, c, d, e, f, g, h] = landings(DIRECTIONS);
    [lanes([a, b, c, d]), lanes([e, f, g, h])]
};

/// The squares that the sliders attack.
#[inline]
#[target_feature(enable = "avx2")]
pub(super) fn attacks(pieces: Pieces, occupied: SquareSet) -> SquareSet {
    let [up, down] = slide(sliders(pieces), occupied);
    let both = _mm256_or_si256(up, down);
    let halves = _mm_or_si128(_mm256_castsi256_si128(both), _mm256_extracti128_si256::<1>(both));
    SquareSet::from_bits(_mm_cvtsi128_si64(_mm_or_si128(halves, _mm_unpackhi_epi64(halves, halves))) as u64)
}

/// The sliders' moves to the targets.
#[inline]
#[target_feature(enable = "avx2")]
pub(super) fn count_moves(
    pieces: Pieces,
    occupied: SquareSet,
    targets: SquareSet,
    pinned: SquareSet,
    king: Square,
) -> u32 {
    let stuck = _mm256_andnot_si256(lanes(AXES[king.index()].0), spread(pinned));
    let [up, down] = slide(_mm256_andnot_si256(stuck, sliders(pieces)), occupied);
    let count = |reached| bits_in_bytes(_mm256_and_si256(reached, spread(targets)));
    let sums = _mm256_sad_epu8(_mm256_add_epi8(count(up), count(down)), _mm256_setzero_si256());
    let halves = _mm_add_epi64(_mm256_castsi256_si128(sums), _mm256_extracti128_si256::<1>(sums));
    _mm_cvtsi128_si32(_mm_add_epi64(halves, _mm_unpackhi_epi64(halves, halves))) as u32
}

#[inline]
#[target_feature(enable = "avx2")]
fn sliders(pieces: Pieces) -> __m256i {
    _mm256_blend_epi32::<0b1111_0000>(spread(pieces.straight), spread(pieces.diagonal))
}

/// A Kogge-Stone fill: each round doubles the distance that is covered.
#[inline]
#[target_feature(enable = "avx2")]
fn slide(sliders: __m256i, occupied: SquareSet) -> [__m256i; 2] {
    let [mut up, mut down] = [sliders; 2];
    let mut open_up = _mm256_andnot_si256(spread(occupied), LANDINGS[0]);
    let mut open_down = _mm256_andnot_si256(spread(occupied), LANDINGS[1]);
    let mut strides = STRIDES;
    for _ in 0..3 {
        up = _mm256_or_si256(up, _mm256_and_si256(open_up, _mm256_sllv_epi64(up, strides)));
        down = _mm256_or_si256(down, _mm256_and_si256(open_down, _mm256_srlv_epi64(down, strides)));
        open_up = _mm256_and_si256(open_up, _mm256_sllv_epi64(open_up, strides));
        open_down = _mm256_and_si256(open_down, _mm256_srlv_epi64(open_down, strides));
        strides = _mm256_add_epi64(strides, strides);
    }
    [
        _mm256_and_si256(_mm256_sllv_epi64(up, STRIDES), LANDINGS[0]),
        _mm256_and_si256(_mm256_srlv_epi64(down, STRIDES), LANDINGS[1]),
    ]
}

#[inline]
#[target_feature(enable = "avx2")]
fn bits_in_bytes(bytes: __m256i) -> __m256i {
    let of_nibble = _mm256_broadcastsi128_si256(_mm_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4));
    let count = |nibbles| _mm256_shuffle_epi8(of_nibble, _mm256_and_si256(nibbles, _mm256_set1_epi8(15)));
    _mm256_add_epi8(count(bytes), count(_mm256_srli_epi16::<4>(bytes)))
}

#[inline]
#[target_feature(enable = "avx2")]
fn spread(squares: SquareSet) -> __m256i {
    _mm256_set1_epi64x(squares.bits() as i64)
}

const fn lanes(values: [u64; 4]) -> __m256i {
    // SAFETY: both types are 32 bytes in which every pattern is valid.
    unsafe { core::mem::transmute(values) }
}
