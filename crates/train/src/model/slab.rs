//! Some columns of the network's wide layers, and a batch's way forward and back through them.

use std::cell::RefCell;
use std::ops::Range;

use bytemuck::Zeroable;
use fastrand::Rng;
use gambol_nnue::internal::{FIRST_UNITS, INPUTS};

use super::adam::Step;
use super::architecture::Architecture;
use super::batch::{Batch, Group, VIEWS_PER_GROUP, View};
use super::floats::Floats;
use super::inputs::{Clipped, Gradients, Inputs, Rounded};
use super::layers::{Layer, Stack, TILE, TILE_STEP};
use super::{COLUMNS, OutOfMemory, add, zeros};
use crate::simd::{Vectors, vectorised};

pub struct Slab {
    pub inputs: Inputs,
    /// For the sums of the side to move, and for the other's.
    pub layers: [Stack; 2],
    /// Of the last batch's views, in its order.
    pub sums: Vec<Clipped>,
    /// Its part of what the wide layers give for each sample.
    pub outputs: Floats,
    units: usize,
}

/// Working memory, which each thread keeps warm from slab to slab.
struct Scratch {
    rounded: Vec<Rounded>,
    tile_inputs: Floats,
    tile_outputs: Floats,
    /// The gradients at a group's sums, with room for what fills up its last tile.
    at_sums: Floats,
    gradients: Gradients,
}

thread_local! {
    static SCRATCH: RefCell<Scratch> = RefCell::new(Scratch {
        rounded: vec![Rounded::zeroed(); INPUTS],
        tile_inputs: Floats::new(TILE * COLUMNS),
        tile_outputs: Floats::new(TILE * FIRST_UNITS),
        at_sums: Floats::new((VIEWS_PER_GROUP + TILE_STEP) * COLUMNS),
        gradients: Gradients::new(),
    });
}

impl Slab {
    /// For batches of up to so many samples.
    pub fn random(architecture: Architecture, samples: usize, random: &mut Rng) -> Result<Self, OutOfMemory> {
        Ok(Self {
            inputs: Inputs::random(architecture, random)?,
            layers: [architecture.wide_layers(random), architecture.wide_layers(random)],
            sums: zeros(2 * samples)?,
            outputs: Floats::try_new(samples * architecture.units())?,
            units: architecture.units(),
        })
    }

    pub fn forward(&mut self, batch: &Batch) {
        self.outputs.fill(0.0);
        SCRATCH.with_borrow_mut(|scratch| {
            let mut first_view = 0;
            for (bucket, groups) in batch.groups.iter().enumerate() {
                vectorised!(self.inputs.round(bucket, &mut scratch.rounded));
                for group in groups {
                    vectorised!(|vectors| self.forward_group(vectors, group, first_view, scratch));
                    first_view += group.views.len();
                }
            }
        });
    }

    #[inline(always)]
    fn forward_group(&mut self, vectors: Vectors, group: &Group, first_view: usize, scratch: &mut Scratch) {
        let sums = &mut self.sums[first_view..];
        for (sums, inputs) in sums.iter_mut().zip(group.by_view()) {
            *sums = self.inputs.forward(vectors, &scratch.rounded, inputs);
        }
        for tile in &group.tiles {
            let View { side, head, .. } = group.views[tile.start];
            let inputs = &mut scratch.tile_inputs[..filled_up(tile) * COLUMNS];
            let outputs = &mut scratch.tile_outputs[..filled_up(tile) * self.units];
            self.inputs.to_floats(&sums[tile.clone()], inputs);
            self.layers[usize::from(side)].forward(head.into(), inputs, outputs);
            if self.units == 1 {
                scatter::<1>(&group.views[tile.clone()], outputs, &mut self.outputs);
            } else {
                scatter::<FIRST_UNITS>(&group.views[tile.clone()], outputs, &mut self.outputs);
            }
        }
    }

    /// Takes a step, from the loss's gradients at each sample's outputs.
    pub fn backward(&mut self, batch: &Batch, at_outputs: &[f32], step: Step) {
        SCRATCH.with_borrow_mut(|scratch| {
            let mut first_view = 0;
            for (bucket, groups) in batch.groups.iter().enumerate() {
                for group in groups {
                    vectorised!(|vectors| self.backward_group(vectors, group, first_view, at_outputs, scratch));
                    first_view += group.views.len();
                }
                vectorised!(self.inputs.learn_bucket(bucket, &mut scratch.gradients, step));
            }
            vectorised!(self.inputs.learn_shared(&mut scratch.gradients, step));
        });
        for weights in self.layers.iter_mut().flat_map(Stack::weights) {
            weights.learn(step);
        }
    }

    #[inline(always)]
    fn backward_group(
        &mut self,
        vectors: Vectors,
        group: &Group,
        first_view: usize,
        at_outputs: &[f32],
        scratch: &mut Scratch,
    ) {
        let sums = &self.sums[first_view..];
        for tile in &group.tiles {
            let View { side, head, .. } = group.views[tile.start];
            let inputs = &mut scratch.tile_inputs[..filled_up(tile) * COLUMNS];
            let after = &mut scratch.tile_outputs[..filled_up(tile) * self.units];
            let before = &mut scratch.at_sums[tile.start * COLUMNS..][..inputs.len()];
            self.inputs.to_floats(&sums[tile.clone()], inputs);
            if self.units == 1 {
                gather::<1>(&group.views[tile.clone()], at_outputs, after);
            } else {
                gather::<FIRST_UNITS>(&group.views[tile.clone()], at_outputs, after);
            }
            self.layers[usize::from(side)].backward(head.into(), inputs, after, before);
        }
        let at_sums = &scratch.at_sums.as_chunks().0[..group.views.len()];
        self.inputs.backward(vectors, group, sums, at_sums, &mut scratch.gradients);
    }
}

/// The samples that the layers see in a tile.
fn filled_up(tile: &Range<usize>) -> usize {
    tile.len().next_multiple_of(TILE_STEP)
}

/// Adds each view's values to its sample's.
#[inline(always)]
fn scatter<const N: usize>(views: &[View], of_views: &[f32], of_samples: &mut [f32]) {
    let of_samples = of_samples.as_chunks_mut::<N>().0;
    for (view, values) in views.iter().zip(of_views.as_chunks().0) {
        add(&mut of_samples[view.sample as usize], values);
    }
}

/// Gives each view its sample's values, and zeros to what fills up the tile.
#[inline(always)]
fn gather<const N: usize>(views: &[View], of_samples: &[f32], of_views: &mut [f32]) {
    let of_samples = of_samples.as_chunks::<N>().0;
    for (index, values) in of_views.as_chunks_mut().0.iter_mut().enumerate() {
        *values = views.get(index).map_or([0.0; N], |view| of_samples[view.sample as usize]);
    }
}
