//! The hidden layers, from the first one's integer sums on.
//!
//! They work in floats. Rust neither fuses nor reorders such arithmetic, so every processor gives the same bits.

use bytemuck::{Pod, Zeroable};

use crate::header::HIDDEN_FLOATS;
use crate::shape::{FIRST_UNITS, FIRST_WEIGHT_SCALE, Quantisation, SECOND_UNITS};

/// What a step of a first unit's integer sum is worth.
const STEP: f32 = 1.0 / (Quantisation::Narrow.input_scale().pow(2) as f32 * FIRST_WEIGHT_SCALE as f32);

/// A float as the file has it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub struct Float(u32);

impl Float {
    /// For the file.
    pub const fn new(value: f32) -> Self {
        Self(value.to_bits().to_le())
    }

    /// For this processor.
    #[inline(always)]
    pub const fn get(self) -> f32 {
        f32::from_bits(u32::from_le(self.0))
    }
}

/// One head's hidden layers, but for the first one's weights.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Hidden {
    /// One for each unit.
    pub first_biases: [Float; FIRST_UNITS],
    /// A row for each unit of the first layer, clipped, and then one for each, squared and clipped.
    pub second_weights: [[Float; SECOND_UNITS]; 2 * FIRST_UNITS],
    /// One for each unit.
    pub second_biases: [Float; SECOND_UNITS],
    /// For the second layer's units, clipped.
    pub output_weights: [Float; SECOND_UNITS],
}

const _: () = assert!(size_of::<Hidden>() == HIDDEN_FLOATS * size_of::<f32>());

impl Hidden {
    /// The output, without its bias. The first unit also goes straight to it, and so can carry the material, which
    /// clipped units could not.
    #[inline(always)]
    pub(crate) fn output(&self, sums: &[i32; FIRST_UNITS]) -> f32 {
        let mut first = [0.0; FIRST_UNITS];
        let mut clipped = [0.0; FIRST_UNITS];
        let mut squared = [0.0; FIRST_UNITS];
        for unit in 0..FIRST_UNITS {
            first[unit] = sums[unit] as f32 * STEP + self.first_biases[unit].get();
            clipped[unit] = clip(first[unit]);
            squared[unit] = clip(first[unit] * first[unit]);
        }

        // In two sums, each addition waits for only every second one before it.
        let mut of_clipped = [0.0; SECOND_UNITS];
        let mut of_squared = [0.0; SECOND_UNITS];
        for input in 0..FIRST_UNITS {
            add_multiple(&mut of_clipped, clipped[input], &self.second_weights[input]);
            add_multiple(&mut of_squared, squared[input], &self.second_weights[FIRST_UNITS + input]);
        }

        let mut terms = [0.0; SECOND_UNITS];
        for unit in 0..SECOND_UNITS {
            let second = of_clipped[unit] + of_squared[unit] + self.second_biases[unit].get();
            terms[unit] = clip(second) * self.output_weights[unit].get();
        }
        first[0] + sum_by_halves(terms)
    }
}

#[inline(always)]
fn add_multiple(sums: &mut [f32; SECOND_UNITS], factor: f32, row: &[Float; SECOND_UNITS]) {
    for unit in 0..SECOND_UNITS {
        sums[unit] += factor * row[unit].get();
    }
}

/// Written as two comparisons, each of which is one instruction; `clamp` would take care over NaN.
#[inline(always)]
fn clip(value: f32) -> f32 {
    let positive = if value > 0.0 { value } else { 0.0 };
    if positive < 1.0 { positive } else { 1.0 }
}

/// Adds in the order that suits vectors.
#[inline(always)]
fn sum_by_halves(mut terms: [f32; SECOND_UNITS]) -> f32 {
    for half in [16, 8, 4, 2, 1] {
        for index in 0..half {
            terms[index] += terms[half + index];
        }
    }
    terms[0]
}
