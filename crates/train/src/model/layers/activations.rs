//! The layers without weights.

use super::Layer;
use crate::model::clip;
use crate::simd::vectorised;

/// Clips each value to the range from 0 to 1.
pub struct Clip;

impl Layer for Clip {
    fn outputs(&self, inputs: usize) -> usize {
        inputs
    }

    fn forward(&mut self, _: usize, inputs: &[f32], outputs: &mut [f32]) {
        vectorised!({
            for (output, &input) in outputs.iter_mut().zip(inputs) {
                *output = clip(input, 0.0, 1.0);
            }
        });
    }

    fn backward(&mut self, _: usize, inputs: &[f32], output_gradients: &[f32], input_gradients: &mut [f32]) {
        vectorised!({
            for ((before, &after), &input) in input_gradients.iter_mut().zip(output_gradients).zip(inputs) {
                *before = unless_clipped(input, after);
            }
        });
    }
}

/// Gives `N` values clipped, and then their squares clipped.
pub struct ClipAndSquare<const N: usize>;

impl<const N: usize> Layer for ClipAndSquare<N> {
    fn outputs(&self, _: usize) -> usize {
        2 * N
    }

    fn forward(&mut self, _: usize, inputs: &[f32], outputs: &mut [f32]) {
        vectorised!({
            let outputs = outputs.as_chunks_mut::<N>().0.as_chunks_mut().0;
            for ([clipped, squared], &inputs) in outputs.iter_mut().zip(inputs.as_chunks::<N>().0) {
                for unit in 0..N {
                    clipped[unit] = clip(inputs[unit], 0.0, 1.0);
                    squared[unit] = clip(inputs[unit] * inputs[unit], 0.0, 1.0);
                }
            }
        });
    }

    fn backward(&mut self, _: usize, inputs: &[f32], output_gradients: &[f32], input_gradients: &mut [f32]) {
        vectorised!({
            let samples = inputs.as_chunks::<N>().0.iter().zip(output_gradients.as_chunks::<N>().0.as_chunks().0);
            for (before, (&inputs, &[clipped, squared])) in
                input_gradients.as_chunks_mut::<N>().0.iter_mut().zip(samples)
            {
                for unit in 0..N {
                    let input = inputs[unit];
                    let through_square = unless_clipped(input * input, 2.0 * input * squared[unit]);
                    before[unit] = unless_clipped(input, clipped[unit]) + through_square;
                }
            }
        });
    }
}

#[inline(always)]
fn unless_clipped(value: f32, gradient: f32) -> f32 {
    if (value > 0.0) & (value < 1.0) { gradient } else { 0.0 }
}
