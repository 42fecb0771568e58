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
use super::batch::{Group, VIEWS_PER_GROUP};
use super::floats::Floats;
use super::{COLUMNS, OutOfMemory, Row, add, clip, zeros};
use crate::simd::Vectors;

/// Thirty such weights sum to a quarter or so either way.
const FIRST_WEIGHT: f32 = 0.06;
/// The limit of a weight's shared part, and of a bucket's own.
const MOST_PART: f32 = 1.98;
/// A whole group's gradients of this size fit 16 bits.
const MOST_GRADIENT: f32 = (i16::MAX as usize / VIEWS_PER_GROUP) as f32;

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

/// The gradient of the input rows while it is summed. Between batches it is all zeros.
pub struct Gradients {
    of_views: Box<[Rounded; VIEWS_PER_GROUP]>,
    of_bucket: Floats,
    is_used: [bool; INPUTS],
    of_shared: Floats,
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
    pub fn forward(&self, vectors: Vectors, rounded: &[Rounded], inputs: &[u16]) -> Clipped {
        let mut sums = [0_i16; COLUMNS];
        for &input in inputs {
            vectors.add(&mut sums, &rounded[usize::from(input)].0);
        }
        let most = self.quantisation.input_scale();
        let mut clipped = Clipped::zeroed();
        for column in 0..COLUMNS {
            clipped.0[column] = sums[column].max(0).min(most) as u8;
        }
        clipped
    }

    /// Gives sums as the next layer takes them, from 0 to 1.
    #[inline(always)]
    pub fn to_floats(&self, sums: &[Clipped], floats: &mut [f32]) {
        let step = 1.0 / f32::from(self.quantisation.input_scale());
        for (floats, &sums) in floats.as_chunks_mut::<COLUMNS>().0.iter_mut().zip(sums) {
            for column in 0..COLUMNS {
                floats[column] = f32::from(sums.0[column]) * step;
            }
        }
    }

    /// Adds the gradients at a group's sums to those of the rows that went into them.
    #[inline(always)]
    pub fn backward(
        &self,
        vectors: Vectors,
        group: &Group,
        sums: &[Clipped],
        at_sums: &[Row<f32>],
        gradients: &mut Gradients,
    ) {
        // Each column gets the unit that suits its largest gradient.
        let mut units = [1e-25; COLUMNS];
        for of_view in at_sums {
            for column in 0..COLUMNS {
                let size = of_view[column].abs();
                units[column] = if size > units[column] { size } else { units[column] };
            }
        }
        let mut scales = [0.0; COLUMNS];
        for column in 0..COLUMNS {
            units[column] /= MOST_GRADIENT;
            scales[column] = 1.0 / units[column];
        }

        let most = self.quantisation.input_scale() as u8;
        for ((rounded, of_view), sums) in gradients.of_views.iter_mut().zip(at_sums).zip(sums) {
            let mut row = Rounded::zeroed();
            for column in 0..COLUMNS {
                let gradient = round(of_view[column] * scales[column]);
                let is_clipped = (sums.0[column] == 0) | (sums.0[column] == most);
                row.0[column] = if is_clipped { 0 } else { gradient };
            }
            *rounded = row;
        }

        let of_bucket = gradients.of_bucket.as_chunks_mut::<COLUMNS>().0;
        for (input, users) in group.by_input() {
            vectors.add_in_units(&mut of_bucket[input], &gather(vectors, &gradients.of_views, users), &units);
            gradients.is_used[input] = true;
        }
    }

    /// Steps down the gradient of a bucket's own rows. One that the batch has not touched is left alone, moments and all.
    #[inline(always)]
    pub fn learn_bucket(&mut self, bucket: usize, gradients: &mut Gradients, step: Step) {
        let own = &mut self.rows[(1 + bucket) * INPUTS..][..INPUTS];
        let of_bucket = gradients.of_bucket.as_chunks_mut().0;
        let of_shared = gradients.of_shared.as_chunks_mut().0;
        for input in 0..INPUTS {
            if std::mem::take(&mut gradients.is_used[input]) {
                let gradient = std::mem::replace(&mut of_bucket[input], [0.0; COLUMNS]);
                own[input].update(&gradient, step.for_own().limited_to(MOST_PART));
                add(&mut of_shared[input], &gradient);
            }
        }
    }

    /// Does the same for the shared rows, after all the buckets.
    #[inline(always)]
    pub fn learn_shared(&mut self, gradients: &mut Gradients, step: Step) {
        for (row, gradient) in self.rows.iter_mut().zip(gradients.of_shared.as_chunks_mut().0) {
            row.update(&std::mem::replace(gradient, [0.0; COLUMNS]), step.limited_to(MOST_PART));
        }
    }
}

impl Gradients {
    pub fn new() -> Self {
        Self {
            of_views: bytemuck::zeroed_box(),
            of_bucket: Floats::new(INPUTS * COLUMNS),
            is_used: [false; INPUTS],
            of_shared: Floats::new(INPUTS * COLUMNS),
        }
    }
}

/// Adds the gradients of the views that have one input.
#[inline(always)]
fn gather(vectors: Vectors, of_views: &[Rounded; VIEWS_PER_GROUP], users: &[u8]) -> Row<i16> {
    let row = |view: u8| &of_views[usize::from(view)].0;
    let (pairs, odd) = users.as_chunks();
    let mut total = [0; COLUMNS];
    if let Some(&view) = odd.first() {
        vectors.add(&mut total, row(view));
    }
    // By pairs, only every second addition waits for the one before.
    for &[first, second] in pairs {
        let mut pair = *row(first);
        vectors.add(&mut pair, row(second));
        vectors.add(&mut total, &pair);
    }
    total
}

#[inline(always)]
fn round(value: f32) -> i16 {
    // Beside this, a float's last bits are the nearest integer. A cast would saturate, one lane at a time.
    const SHIFT: f32 = 1.5 * (1 << 23) as f32;
    (value + SHIFT).to_bits() as i16
}
