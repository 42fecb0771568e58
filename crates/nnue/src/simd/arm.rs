//! NEON. The compiler makes its own vector code of the rest.

#![allow(clippy::wildcard_imports, reason = "the intrinsics name their module")]

use core::arch::aarch64::*;

use bytemuck::cast_slice;

use super::Block;

#[inline]
#[target_feature(enable = "neon")]
pub fn dot_squares(sums: &[Block], weights: &[Block], most: i16) -> i32 {
    let zero = vdupq_n_s16(0);
    let most = vdupq_n_s16(most);
    let mut low = vdupq_n_s32(0);
    let mut high = vdupq_n_s32(0);
    for (&sum, &weight) in cast_slice(sums).iter().zip(cast_slice(weights)) {
        let clipped = vminq_s16(vmaxq_s16(sum, zero), most);
        let weighted = vmulq_s16(clipped, weight);
        low = vmlal_s16(low, vget_low_s16(weighted), vget_low_s16(clipped));
        high = vmlal_high_s16(high, weighted, clipped);
    }
    vaddvq_s32(vaddq_s32(low, high))
}
