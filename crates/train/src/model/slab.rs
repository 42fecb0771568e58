//! Some columns of every row of the network, and a batch's way forward and back through them.

use std::cell::RefCell;

use bytemuck::Zeroable;
use fastrand::Rng;
use gambol_nnue::internal::{HEADS, INPUTS};

use super::adam::{MOST_WEIGHT, Step, Weights};
use super::batch::{Batch, VIEWS_PER_GROUP};
use super::kernels::{self, Activations, COLUMNS, DIVISOR, INPUT_SCALE, MOST_OUTPUT, OUTPUT_SCALE, Rounded, Row};
use super::simd::vectorised;

const OUTPUT_ROWS: usize = 2 * HEADS;
/// Thirty such weights sum to a quarter or so either way.
const FIRST_INPUT_WEIGHT: f32 = 0.06;
/// What is left of a silenced slab's output weights. Their signs keep its units apart.
const SILENCE: f32 = 0.05;

pub struct Slab {
    /// The output rows; the input rows that all king buckets share, so that rare buckets learn from the others; and
    /// what each bucket adds to those.
    pub rows: Vec<Weights>,
    /// Of the last batch's views, in its order.
    activations: Vec<Activations>,
    /// Its part of each sample's output.
    pub outputs: Vec<i32>,
}

/// The loss's slope at each sample's output, in a unit that makes the steepest fill 16 bits.
pub struct Slopes {
    values: Vec<i16>,
    unit: f32,
}

impl Slopes {
    pub fn new(slopes: &[f32]) -> Self {
        let unit = slopes.iter().fold(1e-30, |most, slope| slope.abs().max(most)) / f32::from(i16::MAX);
        Self { values: slopes.iter().map(|slope| (slope / unit) as i16).collect(), unit }
    }
}

/// Working memory, which each thread keeps warm from slab to slab.
pub struct Scratch {
    rounded: Vec<Rounded>,
    of_views: Box<[Rounded; VIEWS_PER_GROUP]>,
    of_bucket: Vec<Aligned<Row<i32>>>,
    of_shared: Vec<Aligned<Row<f32>>>,
}

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Aligned<T>(T);

thread_local! {
    static SCRATCH: RefCell<Scratch> = RefCell::new(Scratch::new());
}

impl Scratch {
    pub fn new() -> Self {
        Self {
            rounded: vec![Rounded::zeroed(); INPUTS],
            of_views: bytemuck::zeroed_box(),
            of_bucket: vec![Aligned([0; COLUMNS]); INPUTS],
            of_shared: vec![Aligned([0.0; COLUMNS]); INPUTS],
        }
    }
}

impl Slab {
    pub fn random(width: usize, buckets: usize, random: &mut Rng) -> Self {
        let mut row = |most: f32| Weights::new(std::array::from_fn(|_| most * (2.0 * random.f32() - 1.0)));
        // The heads begin alike, and part only where the data says so.
        let sides = [(); 2].map(|()| row(2.0 / (width as f32).sqrt()));
        let mut rows = sides.repeat(HEADS);
        rows.extend((0..INPUTS).map(|_| row(FIRST_INPUT_WEIGHT)));
        rows.resize(rows.len() + buckets * INPUTS, Weights::zeroed());
        Self { rows, activations: Vec::new(), outputs: Vec::new() }
    }

    pub fn silence(&mut self) {
        self.rows[..OUTPUT_ROWS].iter_mut().flat_map(|row| &mut row.values).for_each(|weight| *weight *= SILENCE);
    }

    /// The inverse of [`rounded_rows`](Self::rounded_rows), for weights in any units.
    pub fn adopt(&mut self, rows: &[Row<i16>], input_unit: f32, output_unit: f32) {
        let (inputs, outputs) = rows.split_at(rows.len() - OUTPUT_ROWS);
        let limited = |weight: f32| weight.clamp(-MOST_WEIGHT, MOST_WEIGHT);
        for (row, stored) in self.rows.iter_mut().zip(outputs) {
            row.values = stored.map(|weight| limited(f32::from(weight) * output_unit));
        }
        for input in 0..INPUTS {
            for column in 0..COLUMNS {
                let buckets = inputs[input..]
                    .iter()
                    .step_by(INPUTS)
                    .map(|row| (f32::from(row[column]) * input_unit).clamp(-1.0, 1.0));
                let mean = limited(buckets.clone().sum::<f32>() / buckets.len() as f32);
                let parts = std::iter::once(mean).chain(buckets.map(|weight| limited(weight - mean)));
                for (row, part) in self.rows[OUTPUT_ROWS + input..].iter_mut().step_by(INPUTS).zip(parts) {
                    row.values[column] = part;
                }
            }
        }
    }

    /// In the order of a network's file.
    pub fn rounded_rows(&self) -> Vec<Row<i16>> {
        let mut rows = vec![Rounded::zeroed(); self.rows.len() - OUTPUT_ROWS - INPUTS];
        rows.chunks_mut(INPUTS).enumerate().for_each(|(bucket, rounded)| self.round_inputs(bucket, rounded));
        rows.into_iter().chain(self.round_outputs()).map(|row| row.0).collect()
    }

    #[inline(always)]
    fn round_inputs(&self, bucket: usize, rounded: &mut [Rounded]) {
        let (shared, own) = self.rows[OUTPUT_ROWS..].split_at(INPUTS);
        for ((rounded, shared), own) in rounded.iter_mut().zip(shared).zip(&own[bucket * INPUTS..]) {
            let mut weights = shared.values;
            kernels::add(&mut weights, &own.values);
            *rounded = kernels::round(&weights.map(|weight| weight.clamp(-1.0, 1.0)), INPUT_SCALE);
        }
    }

    fn round_outputs(&self) -> [Rounded; OUTPUT_ROWS] {
        std::array::from_fn(|row| kernels::round(&self.rows[row].values, OUTPUT_SCALE))
    }

    pub fn forward(&mut self, batch: &Batch) {
        SCRATCH.with_borrow_mut(|scratch| {
            vectorised(
                #[inline(always)]
                || self.forward_inline(batch, scratch),
            );
        });
    }

    #[inline(always)]
    pub fn forward_inline(&mut self, batch: &Batch, scratch: &mut Scratch) {
        let (output_rows, mut done) = (self.round_outputs(), 0);
        self.activations.resize(2 * batch.targets.len(), Activations::zeroed());
        self.outputs.clear();
        self.outputs.resize(batch.targets.len(), 0);
        for (bucket, groups) in batch.groups.iter().enumerate() {
            self.round_inputs(bucket, &mut scratch.rounded);
            for group in groups {
                for ((view, inputs), activations) in group.by_view().zip(&mut self.activations[done..]) {
                    let output_row = &output_rows[usize::from(view.output_row)];
                    self.outputs[view.sample as usize] +=
                        kernels::activate(&scratch.rounded, inputs, output_row, activations);
                }
                done += group.views.len();
            }
        }
    }

    pub fn backward(&mut self, batch: &Batch, slopes: &Slopes, step: Step) {
        SCRATCH.with_borrow_mut(|scratch| {
            vectorised(
                #[inline(always)]
                || self.backward_inline(batch, slopes, step, scratch),
            );
        });
    }

    #[inline(always)]
    pub fn backward_inline(&mut self, batch: &Batch, slopes: &Slopes, step: Step, scratch: &mut Scratch) {
        const ONE: f32 = INPUT_SCALE as f32;
        let (output_rows, weight_units) = self.stretch_outputs();
        let input_units = weight_units.map(|unit| 2.0 * unit * slopes.unit * DIVISOR / ONE);
        let (outputs, inputs) = self.rows.split_at_mut(OUTPUT_ROWS);
        let (shared, own) = inputs.split_at_mut(INPUTS);
        let (mut of_outputs, mut activations) = ([[0; COLUMNS]; OUTPUT_ROWS], self.activations.iter());
        for (groups, own) in batch.groups.iter().zip(own.chunks_mut(INPUTS)) {
            let mut is_used = [false; INPUTS];
            for group in groups {
                let mut of_group = [Rounded::zeroed(); OUTPUT_ROWS];
                for ((view, of_view), activations) in
                    group.views.iter().zip(&mut *scratch.of_views).zip(&mut activations)
                {
                    let (slope, row) = (slopes.values[view.sample as usize], usize::from(view.output_row));
                    *of_view = kernels::differentiate(slope, activations, &output_rows[row], &mut of_group[row]);
                }
                for (sums, part) in of_outputs.iter_mut().zip(&of_group) {
                    kernels::collect(sums, part);
                }
                for (input, users) in group.by_input() {
                    kernels::gather(&mut scratch.of_bucket[input].0, &scratch.of_views, users);
                    is_used[input] = true;
                }
            }
            // A row that the batch does not touch is left alone, moments and all.
            for input in (0..INPUTS).filter(|&input| is_used[input]) {
                let gradient = kernels::drain(&mut scratch.of_bucket[input].0, &input_units);
                own[input].update(&gradient, step.for_bucket());
                kernels::add(&mut scratch.of_shared[input].0, &gradient);
            }
        }
        for (row, Aligned(gradient)) in shared.iter_mut().zip(&mut scratch.of_shared) {
            row.update(&std::mem::replace(gradient, [0.0; COLUMNS]), step);
        }
        for (row, sums) in outputs.iter_mut().zip(&mut of_outputs) {
            row.update(&kernels::drain(sums, &[slopes.unit * DIVISOR / (ONE * ONE); COLUMNS]), step);
        }
    }

    /// The output rows in a unit for each column that makes its largest weight the most, so that small ones lose nothing.
    fn stretch_outputs(&self) -> ([Rounded; OUTPUT_ROWS], Row<f32>) {
        let rows = &self.rows[..OUTPUT_ROWS];
        let largest = |column: usize| rows.iter().fold(1e-9, |most, row| row.values[column].abs().max(most));
        let units: Row<f32> = std::array::from_fn(|column| largest(column) / f32::from(MOST_OUTPUT));
        let stretch =
            |row: &Weights| kernels::round(&std::array::from_fn(|column| row.values[column] / units[column]), 1);
        (std::array::from_fn(|row| stretch(&rows[row])), units)
    }
}
