//! Some columns of the network's wide layers, and a batch's way forward and back through them.

use std::cell::RefCell;

use bytemuck::Zeroable;
use fastrand::Rng;
use gambol_nnue::internal::{INPUTS, THREAT_INPUTS, unit_of};

use super::adam::Step;
use super::architecture::Architecture;
use super::batch::{Batch, Group, VIEWS_PER_GROUP, View};
use super::inputs::{Clipped, Gradients, Inputs, OfViews, Rounded};
use super::squares::{ROWS, Sizes, Squares, Values};
use super::threats::ThreatRows;
use super::{COLUMNS, OutOfMemory, Row, zeros};
use crate::simd::{Vectors, vectorised};

pub struct Slab {
    pub inputs: Inputs,
    /// Only some slabs see threats.
    pub threats: Option<ThreatRows>,
    /// For the sums of the side to move, and for the other's.
    pub squares: [Squares; 2],
    /// The size of each column's largest weight there.
    weight_sizes: Row<f32>,
    /// Of the last batch's views, in its order.
    sums: Vec<Clipped>,
    /// For each sample, what both sides give.
    outputs: Vec<[Values; 2]>,
    /// How many units the slabs feed together, and which of them is this one's own for each side.
    units: usize,
    own_units: [usize; 2],
}

/// Working memory, which each thread keeps warm from slab to slab.
struct Scratch {
    rounded: Vec<Rounded>,
    /// What a group's views give, or the gradients there.
    values: [Values; VIEWS_PER_GROUP],
    at_sums: Box<OfViews>,
    of_pieces: Gradients,
    of_shared: Gradients,
    of_threats: Gradients,
}

thread_local! {
    static SCRATCH: RefCell<Scratch> = RefCell::new(Scratch {
        rounded: vec![Rounded::zeroed(); INPUTS],
        values: [[0.0; ROWS]; VIEWS_PER_GROUP],
        at_sums: bytemuck::zeroed_box(),
        of_pieces: Gradients::new(INPUTS),
        of_shared: Gradients::new(INPUTS),
        of_threats: Gradients::new(THREAT_INPUTS),
    });
}

impl Slab {
    /// For batches of up to so many samples.
    pub fn random(
        architecture: Architecture,
        index: usize,
        samples: usize,
        random: &mut Rng,
    ) -> Result<Self, OutOfMemory> {
        let units = architecture.units();
        Ok(Self {
            inputs: Inputs::random(architecture, random)?,
            threats: architecture.sees_threats(index).then(ThreatRows::zero).transpose()?,
            squares: [architecture.squares(random), architecture.squares(random)],
            weight_sizes: [0.0; COLUMNS],
            sums: zeros(2 * samples)?,
            outputs: zeros(samples)?,
            units,
            own_units: [0, 1].map(|side| unit_of(index, side) % units),
        })
    }

    /// Brings the squares' rounded weights up to date.
    pub fn round_squares(&mut self) {
        self.weight_sizes = [1e-10; COLUMNS];
        for squares in &self.squares {
            vectorised!(squares.measure(&mut self.weight_sizes));
        }
        for squares in &mut self.squares {
            vectorised!(squares.round(&self.weight_sizes));
        }
    }

    pub fn forward(&mut self, batch: &Batch) {
        self.round_squares();
        SCRATCH.with_borrow_mut(|scratch| {
            let mut first_view = 0;
            for (bucket, groups) in batch.groups.iter().enumerate() {
                vectorised!(self.inputs.round(bucket, &mut scratch.rounded));
                for group in groups {
                    vectorised!(|vectors| self.sum_inputs(vectors, group, first_view, scratch));
                    vectorised!(|vectors| self.weigh_squares(vectors, group, first_view, scratch));
                    first_view += group.views.len();
                }
            }
        });
    }

    #[inline(always)]
    fn sum_inputs(&mut self, vectors: Vectors, group: &Group, first_view: usize, scratch: &Scratch) {
        let views = self.sums[first_view..].iter_mut().zip(group.pieces.by_view());
        if let Some(rows) = &self.threats {
            for ((sums, pieces), threats) in views.zip(group.threats.by_view()) {
                *sums = self.inputs.forward(vectors, [(&scratch.rounded, pieces), (&rows.rounded, threats)]);
            }
        } else {
            for (sums, pieces) in views {
                *sums = self.inputs.forward(vectors, [(&scratch.rounded, pieces)]);
            }
        }
    }

    #[inline(always)]
    fn weigh_squares(&mut self, vectors: Vectors, group: &Group, first_view: usize, scratch: &mut Scratch) {
        for tile in &group.tiles {
            let View { side, head, .. } = group.views[tile.start];
            let squares = &self.squares[usize::from(side)];
            let sums = &self.sums[first_view..][tile.clone()];
            let values = &mut scratch.values[tile.clone()];
            if self.units == 1 {
                squares.forward::<1>(vectors, head.into(), sums, values);
            } else {
                squares.forward::<ROWS>(vectors, head.into(), sums, values);
            }
        }
        for (view, &values) in group.views.iter().zip(&scratch.values) {
            self.outputs[view.sample as usize][usize::from(view.side)] = values;
        }
    }

    /// Adds what it gives for some samples, from this one on, to their totals.
    pub fn add_outputs(&self, first_sample: usize, totals: &mut [f32]) {
        for (totals, [own, other]) in totals.chunks_exact_mut(self.units).zip(&self.outputs[first_sample..]) {
            totals[0] += own[0] + other[0];
            if self.units > 1 {
                totals[self.own_units[0]] += own[1];
                totals[self.own_units[1]] += other[1];
            }
        }
    }

    /// Takes a step, from the loss's gradients at each sample's totals.
    pub fn backward(&mut self, batch: &Batch, at_totals: &[f32], step: Step) {
        SCRATCH.with_borrow_mut(|scratch| {
            let mut first_view = 0;
            for (bucket, groups) in batch.groups.iter().enumerate() {
                for group in groups {
                    let units =
                        vectorised!(|vectors| self.back_to_sums(vectors, group, first_view, at_totals, scratch));
                    vectorised!(|vectors| scratch.of_pieces.add(vectors, &group.pieces, &scratch.at_sums, &units));
                    if self.threats.is_some() {
                        vectorised!(|vectors| scratch.of_threats.add(
                            vectors,
                            &group.threats,
                            &scratch.at_sums,
                            &units
                        ));
                    }
                    first_view += group.views.len();
                }
                vectorised!(self.inputs.learn_bucket(bucket, &mut scratch.of_pieces, &mut scratch.of_shared, step));
            }
            vectorised!(self.inputs.learn_shared(&mut scratch.of_shared, step));
            if let Some(threats) = &mut self.threats {
                vectorised!(threats.learn(&mut scratch.of_threats, step));
            }
        });
        for squares in &mut self.squares {
            squares.weights.learn(step);
        }
    }

    /// Takes a group's gradients back to its sums, and gives their unit in each column.
    #[inline(always)]
    fn back_to_sums(
        &mut self,
        vectors: Vectors,
        group: &Group,
        first_view: usize,
        at_totals: &[f32],
        scratch: &mut Scratch,
    ) -> Row<f32> {
        let after = &mut scratch.values[..group.views.len()];
        for (view, after) in group.views.iter().zip(&mut *after) {
            let first = view.sample as usize * self.units;
            *after = [at_totals[first], at_totals[first + self.own_units[usize::from(view.side)]]];
        }
        let sizes = Sizes::of(after);
        for tile in &group.tiles {
            let View { side, head, .. } = group.views[tile.start];
            let squares = &mut self.squares[usize::from(side)];
            let sums = &self.sums[first_view..][tile.clone()];
            let after = (&after[tile.clone()], &sizes);
            let before = &mut scratch.at_sums[tile.clone()];
            if self.units == 1 {
                squares.backward::<1>(vectors, head.into(), sums, after, before);
            } else {
                squares.backward::<ROWS>(vectors, head.into(), sums, after, before);
            }
        }
        self.squares[0].units(&self.weight_sizes, &sizes)
    }
}
