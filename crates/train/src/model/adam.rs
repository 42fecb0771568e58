//! The optimiser: `AdamW`.

use bytemuck::{Pod, Zeroable};

use super::{COLUMNS, Row};

pub const BETA_1: f32 = 0.9;
const BETA_2: f32 = 0.999;
const EPSILON: f32 = 1e-8;
const WEIGHT_DECAY: f32 = 0.01;
/// What one king bucket or head adds to the shared weights sees the least data, so it is drawn harder towards zero.
const OWN_DECAY: f32 = 0.06;
/// Added to every gradient, lest the moments of a dead unit sink to subnormal numbers, which are very slow.
const TRICKLE: f32 = 1e-15;

#[derive(Clone, Copy, Debug)]
pub struct Step {
    /// The learning rate, corrected for the moments' start at zero.
    size: f32,
    rate: f32,
    decay: f32,
    /// No weight grows beyond this.
    limit: f32,
}

impl Step {
    /// `number` counts from 1.
    pub fn new(rate: f32, number: u64) -> Self {
        let warmth = |beta: f32| 1.0 - beta.powf(number as f32);
        Self { size: rate * warmth(BETA_2).sqrt() / warmth(BETA_1), rate, decay: WEIGHT_DECAY, limit: f32::MAX }
    }

    /// For what one king bucket or head adds to the shared weights.
    pub const fn for_own(self) -> Self {
        Self { decay: OWN_DECAY, ..self }
    }

    pub const fn limited_to(self, limit: f32) -> Self {
        Self { limit, ..self }
    }
}

/// A row of weights, with the running means of their gradients and of the gradients' squares.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct AdamRow {
    pub values: Row<f32>,
    pub momentum: Row<f32>,
    variance: Row<f32>,
}

impl AdamRow {
    #[inline(always)]
    #[expect(clippy::needless_range_loop, reason = "one index walks several rows")]
    pub fn update(&mut self, gradients: &Row<f32>, step: Step) {
        let kept = 1.0 - step.rate * step.decay;
        for column in 0..COLUMNS {
            let gradient = gradients[column] + TRICKLE;
            let momentum = BETA_1 * self.momentum[column] + (1.0 - BETA_1) * gradient;
            let variance = BETA_2 * self.variance[column] + (1.0 - BETA_2) * gradient * gradient;
            let value = kept * self.values[column] - step.size * momentum / (variance.sqrt() + EPSILON);
            self.values[column] = super::clip(value, -step.limit, step.limit);
            self.momentum[column] = momentum;
            self.variance[column] = variance;
        }
    }
}
