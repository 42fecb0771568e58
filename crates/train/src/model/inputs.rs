//! The first layer, for one slab: a row of weights for each piece on each square, added up and clipped.
//!
//! This is most of the work, and 16-bit integers halve it. The weights are floats, but each pass rounds them as the
//! network's file will. The gradient treats the rounding as if it were not there, and is summed in integers too.

#![expect(clippy::needless_range_loop, reason = "one index walks several rows")]

use bytemuck::{Pod, Zeroable};
use fastrand::Rng;
use gambol_nnue::internal::{INPUTS, Quantisation};

use super::adam::{AdamRow, Step};
use super::architecture::{Architecture, uniform};
use super::batch::VIEWS_PER_GROUP;
use super::floats::Floats;
use super::lists::Lists;
use super::{COLUMNS, OutOfMemory, Row, add, clip, zeros};
use crate::simd::Vectors;

/// Thirty such weights sum to a quarter or so either way.
const FIRST_WEIGHT: f32 = 0.06;
/// The limit of a weight's shared part, and of a bucket's own.
const MOST_PART: f32 = 1.98;

/// Quantised weights or gradients.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Rounded(pub Row<i16>);

/// One view's sums.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Clipped(pub Row<u8>);

pub struct Inputs {
    /// The rows that all king buckets share, so that rare buckets learn from the others, and then what each adds.
    pub rows: Vec<AdamRow>,
    quantisation: Quantisation,
}

/// The gradients at the sums of a group's views.
pub type OfViews = [Rounded; VIEWS_PER_GROUP];

/// The gradient of some rows while it is summed. Between batches it is all zeros.
pub struct Gradients {
    sums: Floats,
    is_used: Vec<bool>,
}

impl Inputs {
    pub fn random(architecture: Architecture, random: &mut Rng) -> Result<Self, OutOfMemory> {
        let mut rows: Vec<AdamRow> = zeros((1 + architecture.king_buckets.count()) * INPUTS)?;
        for row in &mut rows[..INPUTS] {
            row.values.fill_with(uniform(random, FIRST_WEIGHT));
        }
        Ok(Self { rows, quantisation: architecture.shape.quantisation() })
    }

    /// Sets one weight, from its value in each bucket.
    pub fn set(&mut self, input: usize, column: usize, by_bucket: &[f32]) {
        let mean = (by_bucket.iter().sum::<f32>() / by_bucket.len() as f32).clamp(-MOST_PART, MOST_PART);
        let parts = std::iter::once(mean).chain(by_bucket.iter().map(|weight| weight - mean));
        for (row, part) in self.rows[input..].iter_mut().step_by(INPUTS).zip(parts) {
            row.values[column] = part.clamp(-MOST_PART, MOST_PART);
        }
    }

    /// A bucket's rows as the network's file will have them.
    #[inline(always)]
    pub fn round(&self, bucket: usize, rounded: &mut [Rounded]) {
        let scale = f32::from(self.quantisation.input_scale());
        let most = if self.quantisation == Quantisation::Narrow { 1.0 } else { 2.0 * MOST_PART };
        let (shared, own) = self.rows.split_at(INPUTS);
        for ((rounded, shared), own) in rounded.iter_mut().zip(shared).zip(&own[bucket * INPUTS..]) {
            let mut row = Rounded::zeroed();
            for column in 0..COLUMNS {
                row.0[column] = round(clip(shared.values[column] + own.values[column], -most, most) * scale);
            }
            *rounded = row;
        }
    }

    /// Adds up the rows of a view's inputs.
    #[inline(always)]
    pub fn forward<const N: usize>(&self, vectors: Vectors, lists: [(&[Rounded], &[u16]); N]) -> Clipped {
        let mut sums = [0_i16; COLUMNS];
        for (rounded, inputs) in lists {
            for &input in inputs {
                vectors.add(&mut sums, &rounded[usize::from(input)].0);
            }
        }
        let most = self.quantisation.input_scale();
        let mut clipped = Clipped::zeroed();
        for column in 0..COLUMNS {
            clipped.0[column] = sums[column].max(0).min(most) as u8;
        }
        clipped
    }

    /// Steps down the gradient of a bucket's own rows. One that the batch has not touched is left alone, moments and all.
    #[inline(always)]
    pub fn learn_bucket(&mut self, bucket: usize, of_bucket: &mut Gradients, of_shared: &mut Gradients, step: Step) {
        let own = &mut self.rows[(1 + bucket) * INPUTS..][..INPUTS];
        for input in 0..INPUTS {
            if let Some(gradient) = of_bucket.take(input) {
                own[input].update(&gradient, step.for_own().limited_to(MOST_PART));
                add(of_shared.row(input), &gradient);
            }
        }
    }

    /// Does the same for the shared rows, after all the buckets.
    #[inline(always)]
    pub fn learn_shared(&mut self, gradients: &mut Gradients, step: Step) {
        for input in 0..INPUTS {
            if let Some(gradient) = gradients.take(input) {
                self.rows[input].update(&gradient, step.limited_to(MOST_PART));
            }
        }
    }
}

impl Gradients {
    pub fn new(rows: usize) -> Self {
        Self { sums: Floats::new(rows * COLUMNS), is_used: vec![false; rows] }
    }

    /// Adds the gradients at a group's sums to those of the rows that went into them.
    #[inline(always)]
    pub fn add(&mut self, vectors: Vectors, lists: &Lists, at_sums: &OfViews, units: &Row<f32>) {
        for (input, users) in lists.by_input() {
            vectors.add_in_units(self.row(input), &gather(vectors, at_sums, users), units);
        }
    }

    #[inline(always)]
    fn row(&mut self, input: usize) -> &mut Row<f32> {
        self.is_used[input] = true;
        &mut self.sums.as_chunks_mut().0[input]
    }

    /// Gives a row's gradient if it has one, and clears it.
    #[inline(always)]
    pub fn take(&mut self, input: usize) -> Option<Row<f32>> {
        if !std::mem::take(&mut self.is_used[input]) {
            return None;
        }
        Some(std::mem::replace(&mut self.sums.as_chunks_mut().0[input], [0.0; COLUMNS]))
    }
}

/// Adds the gradients of the views that have one input.
#[inline(always)]
fn gather(vectors: Vectors, of_views: &OfViews, users: &[u8]) -> Row<i16> {
    let row = |view: u8| &of_views[usize::from(view)].0;
    let (pairs, odd) = users.as_chunks();
    let mut total = [0; COLUMNS];
    if let Some(&view) = odd.first() {
        vectors.add_saturating(&mut total, row(view));
    }
    // By pairs, only every second addition waits for the one before.
    for &[first, second] in pairs {
        let mut pair = *row(first);
        vectors.add(&mut pair, row(second));
        vectors.add_saturating(&mut total, &pair);
    }
    total
}

#[inline(always)]
pub fn round(value: f32) -> i16 {
    // Beside this, a float's last bits are the nearest integer. A cast would saturate, one lane at a time.
    const SHIFT: f32 = 1.5 * (1 << 23) as f32;
    (value + SHIFT).to_bits() as i16
}
