//! A batch's way through the narrow layers to the loss, and back.

use std::ops::Range;

use gambol_nnue::internal::FIRST_UNITS;
use rayon::prelude::*;

use super::layers::{Layer, TILE, TILE_STEP};
use super::{Batch, Model, Step};
use crate::record::sigmoid;

/// A model whose totals are those of a batch. The narrow layers, which come next, use only one thread.
pub struct Pass<'a> {
    model: &'a mut Model,
    batch: &'a Batch,
}

impl<'a> Pass<'a> {
    pub(super) const fn new(model: &'a mut Model, batch: &'a Batch) -> Self {
        Self { model, batch }
    }

    /// The sum of the squared errors.
    pub fn loss(mut self) -> f64 {
        let error = |(&output, target): (&f32, &f32)| f64::from(sigmoid(output) - target).powi(2);
        self.outputs().iter().zip(&self.batch.targets).map(error).sum()
    }

    /// Takes one step down the gradient of the mean squared error, and gives the sum of the squared errors before it.
    pub fn learn(mut self, step: Step) -> f64 {
        let outputs = self.outputs();
        let Self { model: Model { architecture, slabs, narrow, totals }, batch } = self;
        let units = architecture.units();
        let mut loss = 0.0;
        let mut before = [0.0; TILE * FIRST_UNITS];
        for (head, tile) in tiles(batch) {
            let mut after = [0.0; TILE];
            for (gradient, sample) in after.iter_mut().zip(tile.clone()) {
                let share = sigmoid(outputs[sample]);
                let error = share - batch.targets[sample];
                *gradient = 2.0 * error * share * (1.0 - share) / outputs.len() as f32;
                loss += f64::from(error).powi(2);
            }
            let filled_up = tile.len().next_multiple_of(TILE_STEP);
            let totals = &mut totals[tile.start * units..][..filled_up * units];
            narrow.backward(head, totals, &after[..filled_up], &mut before[..totals.len()]);
            totals[..tile.len() * units].copy_from_slice(&before[..tile.len() * units]);
        }
        for weights in narrow.weights() {
            weights.learn(step);
        }
        slabs.par_iter_mut().with_max_len(1).for_each(|slab| slab.backward(batch, totals, step));
        loss
    }

    pub(super) fn outputs(&mut self) -> Vec<f32> {
        let Self { model, batch } = self;
        let units = model.architecture.units();
        let mut outputs = vec![0.0; batch.targets.len() + TILE_STEP];
        for (head, tile) in tiles(batch) {
            let filled_up = tile.len().next_multiple_of(TILE_STEP);
            let totals = &model.totals[tile.start * units..][..filled_up * units];
            model.narrow.forward(head, totals, &mut outputs[tile.start..][..filled_up]);
        }
        outputs.truncate(batch.targets.len());
        outputs
    }
}

/// A batch's samples in order, a tile of one head at a time.
fn tiles(batch: &Batch) -> impl Iterator<Item = (usize, Range<usize>)> {
    batch.heads.iter().flat_map(|(head, samples)| {
        samples.clone().step_by(TILE).map(move |start| (*head, start..samples.end.min(start + TILE)))
    })
}
