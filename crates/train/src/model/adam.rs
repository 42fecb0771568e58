//! The optimiser: `AdamW`.

use bytemuck::{Pod, Zeroable};

use super::kernels::Row;

pub const BETA_1: f32 = 0.9;
const BETA_2: f32 = 0.999;
const EPSILON: f32 = 1e-8;
const WEIGHT_DECAY: f32 = 0.01;
/// A king bucket's own weights see the least data, so they are drawn harder towards the shared ones.
const BUCKET_DECAY: f32 = 0.06;
/// Within this, no product or sum of the quantised network overflows 16 bits.
pub const MOST_WEIGHT: f32 = 1.98;
/// Added to every gradient, lest the moments of a dead unit sink to subnormal numbers, which are very slow.
const TRICKLE: f32 = 1e-15;

#[derive(Clone, Copy, Debug)]
pub struct Step {
    /// The learning rate, corrected for the moments' start at zero.
    size: f32,
    rate: f32,
    decay: f32,
}

impl Step {
    /// `number` counts from 1.
    pub fn new(rate: f32, number: u64) -> Self {
        let warmth = |beta: f32| 1.0 - beta.powf(number as f32);
        Self { size: rate * warmth(BETA_2).sqrt() / warmth(BETA_1), rate, decay: WEIGHT_DECAY }
    }

    pub const fn for_bucket(self) -> Self {
        Self { decay: BUCKET_DECAY, ..self }
    }
}

/// A slab's part of one row, with the running means of its gradients and of their squares.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Weights {
    pub values: Row<f32>,
    pub momentum: Row<f32>,
    variance: Row<f32>,
}

impl Weights {
    pub fn new(values: Row<f32>) -> Self {
        Self { values, ..Self::zeroed() }
    }

    #[inline(always)]
    pub fn update(&mut self, gradients: &Row<f32>, step: Step) {
        let kept = 1.0 - step.rate * step.decay;
        for (column, gradient) in gradients.iter().enumerate() {
            let gradient = gradient + TRICKLE;
            let momentum = BETA_1 * self.momentum[column] + (1.0 - BETA_1) * gradient;
            let variance = BETA_2 * self.variance[column] + (1.0 - BETA_2) * gradient * gradient;
            let value = kept * self.values[column] - step.size * momentum / (variance.sqrt() + EPSILON);
            self.values[column] = value.clamp(-MOST_WEIGHT, MOST_WEIGHT);
            (self.momentum[column], self.variance[column]) = (momentum, variance);
        }
    }
}
