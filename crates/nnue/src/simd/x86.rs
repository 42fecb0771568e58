//! AVX2 and AVX-512.

#![allow(clippy::wildcard_imports, reason = "the intrinsics name their module")]

use core::arch::x86_64::*;

use bytemuck::{cast, cast_ref, cast_slice};

use super::{Block, MOST_SUM, Strip};
use crate::shape::FIRST_UNITS;

#[inline]
#[target_feature(enable = "avx2")]
pub fn dot_squares_avx2(sums: &[Block], weights: &[Block], most: i16) -> i32 {
    let zero = _mm256_setzero_si256();
    let most = _mm256_set1_epi16(most);
    let mut total = zero;
    for (&sum, &weight) in cast_slice(sums).iter().zip(cast_slice(weights)) {
        let clipped = _mm256_min_epi16(_mm256_max_epi16(sum, zero), most);
        total = _mm256_add_epi32(total, _mm256_madd_epi16(_mm256_mullo_epi16(clipped, weight), clipped));
    }
    cast::<_, [i32; 8]>(total).into_iter().fold(0, i32::wrapping_add)
}

#[inline]
#[target_feature(enable = "avx512f,avx512bw")]
pub fn dot_squares_avx512(sums: &[Block], weights: &[Block], most: i16) -> i32 {
    let zero = _mm512_setzero_si512();
    let most = _mm512_set1_epi16(most);
    let mut total = zero;
    for (&sum, &weight) in cast_slice(sums).iter().zip(cast_slice(weights)) {
        let clipped = _mm512_min_epi16(_mm512_max_epi16(sum, zero), most);
        total = _mm512_add_epi32(total, _mm512_madd_epi16(_mm512_mullo_epi16(clipped, weight), clipped));
    }
    _mm512_reduce_add_epi32(total)
}

#[inline]
#[target_feature(enable = "avx2")]
pub fn add_squares_avx2(totals: [i32; 16], sums: Block, weights: Block, most: i16) -> [i32; 16] {
    let mut totals: [__m256i; 2] = cast(totals);
    let sums: [__m256i; 2] = cast(sums);
    let weights: [__m256i; 2] = cast(weights);
    for half in 0..2 {
        let clipped = _mm256_min_epi16(_mm256_max_epi16(sums[half], _mm256_setzero_si256()), _mm256_set1_epi16(most));
        let squares = _mm256_madd_epi16(_mm256_mullo_epi16(clipped, weights[half]), clipped);
        totals[half] = _mm256_add_epi32(totals[half], squares);
    }
    cast(totals)
}

#[inline]
#[target_feature(enable = "avx512f,avx512bw")]
pub fn add_squares_avx512(totals: [i32; 16], sums: Block, weights: Block, most: i16) -> [i32; 16] {
    let clipped = _mm512_min_epi16(_mm512_max_epi16(cast(sums), _mm512_setzero_si512()), _mm512_set1_epi16(most));
    cast(_mm512_add_epi32(cast(totals), _mm512_madd_epi16(_mm512_mullo_epi16(clipped, cast(weights)), clipped)))
}

#[inline]
#[target_feature(enable = "avx2")]
pub fn weigh_strip_avx2(sums: &Strip, rows: [&Strip; 2]) -> [[i32; 8]; 2] {
    let mut squares: [__m256i; 4] = cast(*sums);
    for square in &mut squares {
        let clipped = _mm256_min_epi16(_mm256_max_epi16(*square, _mm256_setzero_si256()), _mm256_set1_epi16(MOST_SUM));
        *square = _mm256_mullo_epi16(clipped, clipped);
    }
    let mut totals = [_mm256_setzero_si256(); 2];
    for (total, weights) in totals.iter_mut().zip(rows) {
        for (&square, &weight) in squares.iter().zip(cast_ref::<_, [__m256i; 4]>(weights)) {
            *total = _mm256_add_epi32(*total, _mm256_madd_epi16(square, weight));
        }
    }
    cast(totals)
}

#[inline]
#[target_feature(enable = "avx512f,avx512bw")]
pub fn weigh_strip_avx512(sums: &Strip, rows: [&Strip; 2]) -> [[i32; 16]; 2] {
    let mut squares: [__m512i; 2] = cast(*sums);
    for square in &mut squares {
        let clipped = _mm512_min_epi16(_mm512_max_epi16(*square, _mm512_setzero_si512()), _mm512_set1_epi16(MOST_SUM));
        *square = _mm512_mullo_epi16(clipped, clipped);
    }
    let [low, high] = squares;
    let weigh = |weights: &Strip| {
        _mm512_add_epi32(_mm512_madd_epi16(low, cast(weights[0])), _mm512_madd_epi16(high, cast(weights[1])))
    };
    cast([weigh(rows[0]), weigh(rows[1])])
}

#[inline]
#[target_feature(enable = "avx2")]
pub fn add_up_avx2(totals: &[[i32; 8]; FIRST_UNITS]) -> [i32; FIRST_UNITS] {
    // Each half of the result has the sums of that half of four vectors.
    let of_four = |first: usize| {
        let [a, b, c, d] = [totals[first], totals[first + 1], totals[first + 2], totals[first + 3]];
        _mm256_hadd_epi32(_mm256_hadd_epi32(cast(a), cast(b)), _mm256_hadd_epi32(cast(c), cast(d)))
    };
    let of_eight = |first: usize| {
        let (low, high) = (of_four(first), of_four(first + 4));
        _mm256_add_epi32(_mm256_permute2x128_si256::<0x20>(low, high), _mm256_permute2x128_si256::<0x31>(low, high))
    };
    cast([of_eight(0), of_eight(8)])
}

#[inline]
#[target_feature(enable = "avx512f")]
pub fn add_up_avx512(totals: &[[i32; 16]; FIRST_UNITS]) -> [i32; FIRST_UNITS] {
    let even = _mm512_setr_epi32(0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30);
    let odd = _mm512_add_epi32(even, _mm512_set1_epi32(1));
    // Adding neighbouring lanes packs two vectors into one.
    let pack = |a, b| _mm512_add_epi32(_mm512_permutex2var_epi32(a, even, b), _mm512_permutex2var_epi32(a, odd, b));
    let of_two = |first: usize| pack(cast(totals[first]), cast(totals[first + 1]));
    let of_four = |first: usize| pack(of_two(first), of_two(first + 2));
    let of_eight = |first: usize| pack(of_four(first), of_four(first + 4));
    cast(pack(of_eight(0), of_eight(8)))
}

#[inline]
#[target_feature(enable = "avx2")]
pub fn non_zero_avx2(words: &[u64]) -> u32 {
    let mut bits = 0;
    for (index, &four) in words.as_chunks::<4>().0.iter().enumerate() {
        let zeros = _mm256_movemask_pd(_mm256_castsi256_pd(_mm256_cmpeq_epi64(cast(four), _mm256_setzero_si256())));
        bits |= (zeros.cast_unsigned() ^ 0xf) << (4 * index);
    }
    bits
}
