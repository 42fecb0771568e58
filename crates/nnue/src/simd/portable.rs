//! The definitions, which the other instruction sets must equal.

use bytemuck::cast_slice;

use super::{Block, MOST_SUM, Strip};

/// The weight is multiplied in first, which keeps to 16 bits.
#[inline(always)]
pub fn dot_squares(sums: &[Block], weights: &[Block], most: i16) -> i32 {
    let lanes = cast_slice::<_, i16>;
    lanes(sums).iter().zip(lanes(weights)).fold(0, |total: i32, (&sum, &weight)| {
        let clipped = sum.max(0).min(most);
        total.wrapping_add(i32::from(clipped.wrapping_mul(i16::from_le(weight))) * i32::from(clipped))
    })
}

#[inline(always)]
pub fn weigh_strip(sums: &Strip, rows: [&Strip; 2]) -> [[i32; 1]; 2] {
    [[weigh_squares(sums, rows[0])], [weigh_squares(sums, rows[1])]]
}

#[inline(always)]
fn weigh_squares(sums: &Strip, weights: &Strip) -> i32 {
    let lanes = cast_slice::<_, i16>;
    lanes(sums).iter().zip(lanes(weights)).fold(0, |total: i32, (&sum, &weight)| {
        let clipped = sum.clamp(0, MOST_SUM);
        total.wrapping_add(i32::from(clipped * clipped) * i32::from(i16::from_le(weight)))
    })
}
