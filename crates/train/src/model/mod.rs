//! The network while it learns.
//!
//! The weights are floats, but each forward pass rounds them as the network's file will, and works in the engine's own
//! integers: what is trained is what plays. The gradient treats the rounding as if it were not there, and is summed
//! in integers too.
//!
//! The columns are cut into slabs that meet only in the output's sum. Each slab is one task, with its rows in the
//! cache, so no gradients are merged and the result is the same on any number of threads.

mod adam;
mod batch;
mod kernels;
mod simd;
mod slab;
#[cfg(test)]
mod tests;

use fastrand::Rng;
use gambol_nnue::KingBuckets;
use gambol_nnue::internal::{HEADS, INPUTS, Parts};
use rayon::prelude::*;

pub use self::adam::Step;
use self::adam::Weights;
pub use self::batch::Batch;
pub use self::kernels::COLUMNS;
use self::kernels::{INPUT_SCALE, OUTPUT_SCALE, QUANTISATION};
use self::slab::{Slab, Slopes};

/// The centipawns for an output of 1, at which the odds of the game are e to 1.
pub const SCALE: u16 = 160;
/// A bias of 1 in the network's file.
const BIAS_SCALE: f32 = (INPUT_SCALE * OUTPUT_SCALE) as f32;

pub struct Model {
    king_buckets: KingBuckets,
    slabs: Vec<Slab>,
    /// The first columns are the heads'.
    biases: Weights,
}

/// The share of the point that an output promises.
fn sigmoid(output: f32) -> f32 {
    1.0 / (1.0 + (-output).exp())
}

impl Model {
    pub fn random(width: usize, king_buckets: KingBuckets, random: &mut Rng) -> Self {
        let slabs = (0..width / COLUMNS).map(|_| Slab::random(width, king_buckets.count(), random)).collect();
        Self { king_buckets, slabs, biases: Weights::new([0.0; COLUMNS]) }
    }

    /// Takes over the weights of a network with the same buckets and at most as many slabs. Any further slabs keep
    /// their random inputs, and have no say until they have learnt something.
    pub fn adopt(&mut self, parts: &Parts) {
        let [input_unit, output_unit] =
            [parts.quantisation.input_scale(), parts.quantisation.output_scale()].map(|scale| 1.0 / f32::from(scale));
        let output_unit = output_unit * f32::from(parts.scale) / f32::from(SCALE);
        let (known, further) = self.slabs.split_at_mut(parts.width / COLUMNS);
        for (index, slab) in known.iter_mut().enumerate() {
            let rows: Vec<_> = parts.weights.chunks(parts.width).map(|row| row.as_chunks().0[index]).collect();
            slab.adopt(&rows, input_unit, output_unit);
        }
        further.iter_mut().for_each(Slab::silence);
        for (bias, &stored) in self.biases.values.iter_mut().zip(&parts.biases) {
            *bias = stored as f32 * input_unit * output_unit;
        }
    }

    pub fn to_parts(&self) -> Parts {
        let slabs: Vec<_> = self.slabs.iter().map(Slab::rounded_rows).collect();
        let rows = 0..self.king_buckets.count() * INPUTS + 2 * HEADS;
        Parts {
            width: self.slabs.len() * COLUMNS,
            king_buckets: self.king_buckets,
            quantisation: QUANTISATION,
            weights: rows.flat_map(|row| slabs.iter().flat_map(move |slab| slab[row])).collect(),
            biases: std::array::from_fn(|head| (self.biases.values[head] * BIAS_SCALE).round() as i32),
            scale: SCALE,
        }
    }

    /// All the weights and their moments, in a fixed order.
    pub fn state(&mut self) -> impl Iterator<Item = &mut [f32]> {
        let rows = self.slabs.iter_mut().map(|slab| &mut slab.rows[..]);
        rows.chain([std::slice::from_mut(&mut self.biases)]).map(bytemuck::cast_slice_mut)
    }

    /// The sum of the squared errors.
    pub fn loss(&mut self, batch: &Batch) -> f64 {
        let error = |(output, target): (&f32, &f32)| f64::from(sigmoid(*output) - target).powi(2);
        self.outputs(batch).iter().zip(&batch.targets).map(error).sum()
    }

    /// Takes one step down the gradient of the mean squared error, and gives the sum of the squared errors before it.
    pub fn learn(&mut self, batch: &Batch, step: Step) -> f64 {
        let (mut loss, mut bias_gradient) = (0.0, [0.0; COLUMNS]);
        let mut slopes = self.outputs(batch);
        for ((slope, target), &head) in slopes.iter_mut().zip(&batch.targets).zip(&batch.heads) {
            let share = sigmoid(*slope);
            *slope = 2.0 * (share - target) * share * (1.0 - share) / batch.targets.len() as f32;
            bias_gradient[usize::from(head)] += *slope;
            loss += f64::from(share - target).powi(2);
        }
        self.biases.update(&bias_gradient, step);
        let slopes = Slopes::new(&slopes);
        self.slabs.par_iter_mut().with_max_len(1).for_each(|slab| slab.backward(batch, &slopes, step));
        loss
    }

    fn outputs(&mut self, batch: &Batch) -> Vec<f32> {
        self.slabs.par_iter_mut().with_max_len(1).for_each(|slab| slab.forward(batch));
        let mut outputs: Vec<_> = batch.heads.iter().map(|&head| self.biases.values[usize::from(head)]).collect();
        for slab in &self.slabs {
            for (output, &sum) in outputs.iter_mut().zip(&slab.outputs) {
                *output += sum as f32 * (1.0 / (f32::from(INPUT_SCALE) * BIAS_SCALE));
            }
        }
        outputs
    }
}
