//! The definitions, which the other instruction sets must equal.

use bytemuck::{cast_slice, cast_slice_mut};

use super::{ACTIVATION_DIVISOR, Block, GROUP, GroupWeights, MOST_SUM, Scratch};
use crate::shape::{FIRST_UNITS, LANES};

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
pub fn first_layer<const SPAN: usize>(
    [own, other]: [&[Block]; 2],
    weights: &[GroupWeights],
    scratch: &mut Scratch,
) -> [i32; FIRST_UNITS] {
    let spans = own.as_chunks::<SPAN>().0.iter().chain(other.as_chunks().0);
    for (activations, span) in cast_slice_mut::<_, [u8; LANES]>(&mut scratch.activations).iter_mut().zip(spans) {
        for (lane, activation) in activations.iter_mut().enumerate() {
            let product = span[0].0[lane].clamp(0, MOST_SUM) * span[SPAN - 1].0[lane].clamp(0, MOST_SUM);
            *activation = ((product + ACTIVATION_DIVISOR / 2) / ACTIVATION_DIVISOR) as u8;
        }
    }

    let mut totals = [0; FIRST_UNITS];
    for (group, weights) in cast_slice::<_, [u8; GROUP]>(&scratch.activations).iter().zip(weights) {
        if *group == [0; GROUP] {
            continue;
        }
        for (total, weights) in totals.iter_mut().zip(weights.0) {
            let product = |index: usize| i16::from(group[index]) * i16::from(weights[index]);
            *total += i32::from(product(0) + product(1)) + i32::from(product(2) + product(3));
        }
    }
    totals
}
