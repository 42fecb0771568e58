//! The definitions, which the other instruction sets must equal.

use bytemuck::cast_slice;

use super::{Block, MOST_SUM, Strip, Totals};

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
pub fn add_strip(totals: [&mut Totals; 2], sums: &Strip, weights: [&Strip; 2]) {
    let lanes = cast_slice::<_, i16>;
    for (totals, weights) in totals.into_iter().zip(weights) {
        totals[0] = lanes(sums).iter().zip(lanes(weights)).fold(totals[0], |total, (&sum, &weight)| {
            let clipped = sum.clamp(0, MOST_SUM);
            total.wrapping_add(i32::from(clipped * clipped) * i32::from(i16::from_le(weight)))
        });
    }
}
