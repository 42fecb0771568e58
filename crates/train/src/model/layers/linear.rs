//! The layers with weights.

use super::{Layer, TILE_STEP, Weights};
use crate::model::add;
use crate::model::floats::Floats;
use crate::simd::{FLOATS, Vectors, vectorised};

/// The part of a product that stays in registers while it is summed.
type Block = [[f32; FLOATS]; TILE_STEP];

/// Adds a weight to each of `N` values.
pub struct Bias<const N: usize>(Weights);

impl<const N: usize> Bias<N> {
    pub fn new(heads: usize, value: f32) -> Self {
        Self(Weights::new(heads, N, || value))
    }
}

impl<const N: usize> Layer for Bias<N> {
    fn outputs(&self, _: usize) -> usize {
        N
    }

    fn forward(&mut self, head: usize, inputs: &[f32], outputs: &mut [f32]) {
        let biases = self.0.of(head).as_chunks::<N>().0[0];
        outputs.copy_from_slice(inputs);
        vectorised!({
            for outputs in outputs.as_chunks_mut().0 {
                add(outputs, &biases);
            }
        });
    }

    fn backward(&mut self, head: usize, _: &[f32], output_gradients: &[f32], input_gradients: &mut [f32]) {
        let gradient = &mut self.0.with_gradient(head).1.as_chunks_mut::<N>().0[0];
        input_gradients.copy_from_slice(output_gradients);
        vectorised!({
            for after in output_gradients.as_chunks().0 {
                add(gradient, after);
            }
        });
    }

    fn weights(&mut self) -> Vec<&mut Weights> {
        vec![&mut self.0]
    }
}

/// Weighs `N` values to give one. `N` is a multiple of 16.
pub struct Dot<const N: usize>(Weights);

impl<const N: usize> Dot<N> {
    pub fn new(heads: usize, value: impl FnMut() -> f32) -> Self {
        Self(Weights::new(heads, N, value))
    }
}

impl<const N: usize> Layer for Dot<N> {
    fn outputs(&self, _: usize) -> usize {
        1
    }

    fn forward(&mut self, head: usize, inputs: &[f32], outputs: &mut [f32]) {
        let weights = self.0.of(head).as_chunks::<N>().0[0];
        vectorised!(|vectors| {
            for (output, inputs) in outputs.iter_mut().zip(inputs.as_chunks::<N>().0) {
                let mut sums = [0.0; FLOATS];
                for (inputs, weights) in inputs.as_chunks::<FLOATS>().0.iter().zip(weights.as_chunks::<FLOATS>().0) {
                    vectors.add_products(&mut sums, inputs, weights);
                }
                for half in [8, 4, 2, 1] {
                    for lane in 0..half {
                        sums[lane] += sums[half + lane];
                    }
                }
                *output = sums[0];
            }
        });
    }

    fn backward(&mut self, head: usize, inputs: &[f32], output_gradients: &[f32], input_gradients: &mut [f32]) {
        let (weights, gradient) = self.0.with_gradient(head);
        let weights = weights.as_chunks::<N>().0[0];
        vectorised!(|vectors| {
            let mut sums = [0.0; N];
            let samples = inputs.as_chunks::<N>().0.iter().zip(output_gradients);
            for (before, (inputs, &after)) in input_gradients.as_chunks_mut::<N>().0.iter_mut().zip(samples) {
                vectors.add_multiple(&mut sums, after, inputs);
                *before = [0.0; N];
                vectors.add_multiple(before, after, &weights);
            }
            add(&mut gradient.as_chunks_mut().0[0], &sums);
        });
    }

    fn weights(&mut self) -> Vec<&mut Weights> {
        vec![&mut self.0]
    }
}

/// Multiplies `IN` values by a matrix, which has a row of `OUT` weights for each. Both are multiples of 16.
pub struct Linear<const IN: usize, const OUT: usize> {
    weights: Weights,
    /// Each head's matrix with a row for each output, as the way back needs it, and the revision that it shows.
    transposed: Vec<(Floats, Option<u64>)>,
}

impl<const IN: usize, const OUT: usize> Linear<IN, OUT> {
    pub fn new(heads: usize, value: impl FnMut() -> f32) -> Self {
        Self { weights: Weights::new(heads, IN * OUT, value), transposed: vec![(Floats::new(IN * OUT), None); heads] }
    }
}

impl<const IN: usize, const OUT: usize> Layer for Linear<IN, OUT> {
    fn outputs(&self, _: usize) -> usize {
        OUT
    }

    fn forward(&mut self, head: usize, inputs: &[f32], outputs: &mut [f32]) {
        vectorised!(|vectors| multiply::<IN, OUT>(vectors, inputs, self.weights.of(head), outputs));
    }

    fn backward(&mut self, head: usize, inputs: &[f32], output_gradients: &[f32], input_gradients: &mut [f32]) {
        let (transposed, revision) = &mut self.transposed[head];
        if revision.replace(self.weights.revision()) != Some(self.weights.revision()) {
            for (index, &weight) in self.weights.of(head).iter().enumerate() {
                transposed[index % OUT * IN + index / OUT] = weight;
            }
        }
        let gradient = self.weights.with_gradient(head).1;
        vectorised!(|vectors| multiply::<OUT, IN>(vectors, output_gradients, transposed, input_gradients));
        vectorised!(|vectors| add_outer_products::<IN, OUT>(vectors, inputs, output_gradients, gradient));
    }

    fn weights(&mut self) -> Vec<&mut Weights> {
        vec![&mut self.weights]
    }
}

/// Each sample's `IN` values times a matrix of `IN` rows.
#[inline(always)]
fn multiply<const IN: usize, const OUT: usize>(vectors: Vectors, inputs: &[f32], matrix: &[f32], outputs: &mut [f32]) {
    let matrix = &matrix.as_chunks::<OUT>().0[..IN];
    let inputs = inputs.as_chunks::<IN>().0.as_chunks::<TILE_STEP>().0;
    let outputs = outputs.as_chunks_mut::<OUT>().0.as_chunks_mut::<TILE_STEP>().0;
    for (inputs, outputs) in inputs.iter().zip(outputs) {
        for strip in 0..OUT / FLOATS {
            // From zeros that are floats, the compiler takes the block apart and puts it together in each round.
            let mut block: Block = bytemuck::cast([0_u32; FLOATS * TILE_STEP]);
            for input in 0..IN {
                for sample in 0..TILE_STEP {
                    vectors.add_multiple(
                        &mut block[sample],
                        inputs[sample][input],
                        &matrix[input].as_chunks().0[strip],
                    );
                }
            }
            for sample in 0..TILE_STEP {
                outputs[sample].as_chunks_mut().0[strip] = block[sample];
            }
        }
    }
}

/// Adds each sample's inputs times the gradients at its outputs to the gradient of a matrix.
#[inline(always)]
fn add_outer_products<const IN: usize, const OUT: usize>(
    vectors: Vectors,
    inputs: &[f32],
    after: &[f32],
    gradient: &mut [f32],
) {
    let gradient = &mut gradient.as_chunks_mut::<OUT>().0[..IN];
    for (group, rows) in gradient.as_chunks_mut::<TILE_STEP>().0.iter_mut().enumerate() {
        for strip in 0..OUT / FLOATS {
            let mut block: Block = std::array::from_fn(|row| rows[row].as_chunks().0[strip]);
            for (inputs, after) in inputs.as_chunks::<IN>().0.iter().zip(after.as_chunks::<OUT>().0) {
                for row in 0..TILE_STEP {
                    vectors.add_multiple(&mut block[row], inputs[TILE_STEP * group + row], &after.as_chunks().0[strip]);
                }
            }
            for row in 0..TILE_STEP {
                rows[row].as_chunks_mut().0[strip] = block[row];
            }
        }
    }
}
