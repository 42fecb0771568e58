//! The network while it learns: the inputs, the squares of their sums, and a stack of narrow layers.
//!
//! `architecture.rs` lists the layers of each shape. The inputs and the squares are cut by columns into slabs, which
//! meet only in the sum of their outputs. Each slab is one task, with its rows in the cache, so no gradients are merged
//! and the result is the same on any number of threads.

mod adam;
mod adopt;
mod architecture;
mod batch;
mod floats;
mod inputs;
mod layers;
mod lists;
mod pass;
mod quantise;
mod slab;
mod squares;
#[cfg(test)]
mod tests;
mod threats;

use bytemuck::Zeroable;
use fastrand::Rng;
use gambol_nnue::internal::{INPUTS, STRIP, THREAT_INPUTS};
use rayon::prelude::*;

use self::adam::AdamRow;
pub use self::adam::Step;
pub use self::architecture::Architecture;
pub use self::batch::Batch;
use self::floats::Floats;
use self::layers::{Layer, Stack, TILE_STEP, Weights};
use self::pass::Pass;
use self::slab::Slab;

/// The usual [`Architecture::scale`].
pub const SCALE: u16 = 160;
/// The width of a slab.
pub const COLUMNS: usize = STRIP;

type Row<T> = [T; COLUMNS];

/// The system has refused memory.
#[derive(Debug)]
pub struct OutOfMemory;

pub struct Model {
    architecture: Architecture,
    slabs: Vec<Slab>,
    narrow: Stack,
    /// The sum of the slabs' outputs for each sample, and then the loss's gradient there.
    totals: Floats,
}

impl Model {
    /// For batches of up to so many samples.
    pub fn random(architecture: Architecture, samples: usize, random: &mut Rng) -> Result<Self, OutOfMemory> {
        let slabs = (0..architecture.slabs()).map(|index| Slab::random(architecture, index, samples, random));
        Ok(Self {
            architecture,
            slabs: slabs.collect::<Result<_, _>>()?,
            narrow: architecture.narrow_layers(random),
            totals: Floats::try_new((samples + TILE_STEP) * architecture.units())?,
        })
    }

    /// About how many bytes such a model takes, with the networks that are made of it.
    pub fn bytes(architecture: Architecture, samples: usize) -> u64 {
        let buckets = architecture.king_buckets.count();
        let weights = (1 + buckets) * INPUTS * size_of::<AdamRow>();
        let networks = 3 * buckets * INPUTS * size_of::<Row<i16>>();
        let batch = samples * 2 * (COLUMNS + size_of::<squares::Values>());
        let threats = THREAT_INPUTS * (size_of::<AdamRow>() + 4 * size_of::<Row<i16>>());
        let threat_slabs = architecture.threat_width / COLUMNS;
        architecture.slabs() as u64 * (weights + networks + batch) as u64 + threat_slabs as u64 * threats as u64
    }

    /// Shows all the weights and their moments, in a fixed order, to be read or changed.
    pub fn visit_state<E>(&mut self, mut visit: impl FnMut(&mut [f32]) -> Result<(), E>) -> Result<(), E> {
        for slab in &mut self.slabs {
            visit(bytemuck::cast_slice_mut(&mut slab.inputs.rows))?;
            if let Some(threats) = &mut slab.threats {
                visit(bytemuck::cast_slice_mut(&mut threats.rows))?;
                threats.round_all();
            }
        }
        for weights in self.dense_weights() {
            visit(bytemuck::cast_slice_mut(&mut weights.rows))?;
            weights.add_up();
        }
        Ok(())
    }

    /// Takes a batch through the wide layers, on all threads.
    pub fn forward<'a>(&'a mut self, batch: &'a Batch) -> Pass<'a> {
        const PIECE: usize = 256;
        self.slabs.par_iter_mut().with_max_len(1).for_each(|slab| slab.forward(batch));
        let units = self.architecture.units();
        let pieces = self.totals[..batch.targets.len() * units].par_chunks_mut(PIECE * units);
        pieces.enumerate().for_each(|(piece, totals)| {
            totals.fill(0.0);
            self.slabs.iter().for_each(|slab| slab.add_outputs(piece * PIECE, totals));
        });
        Pass::new(self, batch)
    }

    /// Those of all layers after the inputs.
    fn dense_weights(&mut self) -> impl Iterator<Item = &mut Weights> {
        let wide = self.slabs.iter_mut().flat_map(|slab| &mut slab.squares);
        wide.map(|squares| &mut squares.weights).chain(self.narrow.weights())
    }
}

fn zeros<T: Zeroable>(count: usize) -> Result<Vec<T>, OutOfMemory> {
    bytemuck::allocation::try_zeroed_vec(count).map_err(|()| OutOfMemory)
}

#[inline(always)]
fn add<const N: usize>(sums: &mut [f32; N], row: &[f32; N]) {
    let row = *row;
    for index in 0..N {
        sums[index] += row[index];
    }
}

/// Written as two comparisons, each of which is one instruction; `clamp` would check its bounds.
#[inline(always)]
fn clip(value: f32, least: f32, most: f32) -> f32 {
    let raised = if value > least { value } else { least };
    if raised < most { raised } else { most }
}
