//! AVX2 and AVX-512.

#![allow(clippy::wildcard_imports, reason = "the intrinsics name their module")]

use core::arch::x86_64::*;

use bytemuck::{cast, cast_ref, cast_slice, cast_slice_mut};

use super::{Block, GroupWeights, MOST_SUM, Scratch};
use crate::shape::FIRST_UNITS;

/// For each byte, the places of its set bits.
static SET_BITS: [[u16; 8]; 256] = {
    let mut table = [[0; 8]; 256];
    let mut byte = 0;
    while byte < 256 {
        let mut bits: usize = byte;
        let mut count = 0;
        while bits != 0 {
            table[byte][count] = bits.trailing_zeros() as u16;
            bits &= bits - 1;
            count += 1;
        }
        byte += 1;
    }
    table
};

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
#[target_feature(enable = "avx2,popcnt")]
pub fn first_layer_avx2<const SPAN: usize>(
    sums: [&[Block]; 2],
    weights: &[GroupWeights],
    scratch: &mut Scratch,
) -> [i32; FIRST_UNITS] {
    let zero = _mm256_setzero_si256();
    let clip = |sums| _mm256_min_epi16(_mm256_max_epi16(sums, zero), _mm256_set1_epi16(MOST_SUM));
    // The multiplication rounds, and drops 15 bits: the 8 that were added, and the divisor's 7.
    let activate = |span: &[Block; SPAN], half: usize| {
        let factor = |block| clip(cast_ref::<Block, [__m256i; 2]>(block)[half]);
        _mm256_mulhrs_epi16(_mm256_slli_epi16::<8>(factor(&span[0])), factor(&span[SPAN - 1]))
    };

    let mut stores = cast_slice_mut::<_, __m256i>(&mut scratch.activations).iter_mut();
    let mut first_group = _mm_setzero_si128();
    let mut count = 0;
    for side in sums {
        for (span, store) in side.as_chunks().0.iter().zip(&mut stores) {
            // Packing interleaves the halves, and the permutation undoes that.
            *store =
                _mm256_permute4x64_epi64::<0b11_01_10_00>(_mm256_packus_epi16(activate(span, 0), activate(span, 1)));
            let is_active = _mm256_movemask_ps(_mm256_castsi256_ps(_mm256_cmpgt_epi32(*store, zero))) as u8;
            let groups = _mm_add_epi16(first_group, cast(SET_BITS[usize::from(is_active)]));
            scratch.active[count..count + 8].copy_from_slice(&cast::<_, [u16; 8]>(groups));
            count += is_active.count_ones() as usize;
            first_group = _mm_add_epi16(first_group, _mm_set1_epi16(8));
        }
    }

    let groups = &cast_slice::<_, i32>(&scratch.activations)[..weights.len()];
    let mut totals = [zero; 2];
    for &group in &scratch.active[..count] {
        let activations = _mm256_set1_epi32(groups[usize::from(group)]);
        for (total, &weights) in totals.iter_mut().zip(cast_ref::<_, [__m256i; 2]>(&weights[usize::from(group)])) {
            // An activation is below 128, so the sum of two products never saturates.
            let pairs = _mm256_maddubs_epi16(activations, weights);
            *total = _mm256_add_epi32(*total, _mm256_madd_epi16(pairs, _mm256_set1_epi16(1)));
        }
    }
    cast(totals)
}

#[inline]
#[target_feature(enable = "avx512f,avx512bw,avx512vl,avx512vnni,avx512vbmi2,popcnt")]
pub fn first_layer_avx512<const SPAN: usize>(
    sums: [&[Block]; 2],
    weights: &[GroupWeights],
    scratch: &mut Scratch,
) -> [i32; FIRST_UNITS] {
    let zero = _mm512_setzero_si512();
    let clip = |sums: Block| _mm512_min_epi16(_mm512_max_epi16(cast(sums), zero), _mm512_set1_epi16(MOST_SUM));
    let activate =
        |span: &[Block; SPAN]| _mm512_mulhrs_epi16(_mm512_slli_epi16::<8>(clip(span[0])), clip(span[SPAN - 1]));
    let in_order = _mm512_setr_epi64(0, 2, 4, 6, 1, 3, 5, 7);

    let mut stores = cast_slice_mut::<_, __m512i>(&mut scratch.activations).iter_mut();
    let mut numbers = _mm256_setr_epi16(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
    let mut count = 0;
    for side in sums {
        for ([first, second], store) in side.as_chunks().0.as_chunks().0.iter().zip(&mut stores) {
            *store = _mm512_permutexvar_epi64(in_order, _mm512_packus_epi16(activate(first), activate(second)));
            let is_active = _mm512_test_epi32_mask(*store, *store);
            let groups = _mm256_maskz_compress_epi16(is_active, numbers);
            scratch.active[count..count + 16].copy_from_slice(&cast::<_, [u16; 16]>(groups));
            count += is_active.count_ones() as usize;
            numbers = _mm256_add_epi16(numbers, _mm256_set1_epi16(16));
        }
    }

    let groups = &cast_slice::<_, i32>(&scratch.activations)[..weights.len()];
    let add = |total, group: u16| {
        _mm512_dpbusd_epi32(total, _mm512_set1_epi32(groups[usize::from(group)]), cast(weights[usize::from(group)]))
    };
    // Each product waits four cycles for the one before, so four totals keep the processor busy.
    let mut totals = [zero; 4];
    let (fours, rest) = scratch.active[..count].as_chunks::<4>();
    for four in fours {
        for (total, &group) in totals.iter_mut().zip(four) {
            *total = add(*total, group);
        }
    }
    let total = _mm512_add_epi32(_mm512_add_epi32(totals[0], totals[1]), _mm512_add_epi32(totals[2], totals[3]));
    cast(rest.iter().fold(total, |total, &group| add(total, group)))
}
