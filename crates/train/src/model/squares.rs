//! The layer after the sums, for one slab and one side: it squares them, and weighs the squares.
//!
//! Like the inputs, it works in 16-bit integers. It has one row of weights for the output and, with hidden layers, a
//! second for the slab's own unit.

use gambol_nnue::internal::{FIRST_WEIGHT_SCALE, Quantisation};

use super::inputs::{Clipped, Rounded, round};
use super::layers::Weights;
use super::{COLUMNS, Row, clip};
use crate::simd::Vectors;

/// A slab gives at most so many values for a view.
pub const ROWS: usize = 2;
/// A product of two fractions is divided by this.
const FRACTION: f32 = 32_768.0;
/// The steps in a group's largest gradient. Those of a whole group must add up within 16 bits, unless nearly all are
/// large and of one sign; then they are cut short, which does no harm.
const STEPS_FOR_SUMS: f32 = 1024.0;
/// Likewise for a tile.
const STEPS_FOR_WEIGHTS: f32 = 4096.0;

pub type Values = [f32; ROWS];

pub struct Squares {
    pub weights: Weights,
    /// A weight that grows past this counts as this.
    most_weight: f32,
    /// Each head's rows as the engine has them.
    rounded: Vec<[Rounded; ROWS]>,
    /// The same as fractions of each column's largest, so that small weights pass on gradients as exactly as large ones.
    fractions: Vec<[Rounded; ROWS]>,
    /// The sum that stands for 1.
    one: i16,
    /// What a sum is multiplied by to become a fraction.
    widening: i16,
}

/// The sizes of a group's gradients, by which they are made integers.
pub struct Sizes {
    /// The largest for each row.
    of_rows: Values,
    largest: f32,
}

impl Sizes {
    #[inline(always)]
    pub fn of(gradients: &[Values]) -> Self {
        let mut of_rows = [1e-25; ROWS];
        for gradients in gradients {
            for row in 0..ROWS {
                of_rows[row] = clip(gradients[row].abs(), of_rows[row], f32::MAX);
            }
        }
        Self { of_rows, largest: of_rows[0].max(of_rows[1]) }
    }
}

impl Squares {
    pub fn new(weights: Weights, quantisation: Quantisation, most_weight: f32) -> Self {
        let rounded = vec![[Rounded([0; COLUMNS]); ROWS]; weights.heads()];
        let one = quantisation.input_scale();
        let widening = (FRACTION / f32::from(one + 1)) as i16;
        Self { weights, most_weight, fractions: rounded.clone(), rounded, one, widening }
    }

    /// Raises each column's size to that of its largest weight.
    #[inline(always)]
    pub fn measure(&self, sizes: &mut Row<f32>) {
        for head in 0..self.weights.heads() {
            for row in self.weights.of(head).as_chunks::<COLUMNS>().0 {
                for column in 0..COLUMNS {
                    sizes[column] = clip(row[column].abs(), sizes[column], f32::MAX);
                }
            }
        }
    }

    /// Rounds the weights, once for each step.
    #[inline(always)]
    pub fn round(&mut self, sizes: &Row<f32>) {
        for head in 0..self.weights.heads() {
            for (index, row) in self.weights.of(head).as_chunks::<COLUMNS>().0.iter().enumerate() {
                for column in 0..COLUMNS {
                    let weight = clip(row[column], -self.most_weight, self.most_weight);
                    self.rounded[head][index].0[column] = round(weight * f32::from(FIRST_WEIGHT_SCALE));
                    self.fractions[head][index].0[column] = round(row[column] / sizes[column] * (FRACTION - 1.0));
                }
            }
        }
    }

    /// A head's rows as the network's file has them if it has hidden layers.
    pub fn rounded(&self, head: usize) -> &[Rounded; ROWS] {
        &self.rounded[head]
    }

    /// The fraction that a sum of 1 becomes.
    #[inline(always)]
    fn widened_one(&self) -> f32 {
        f32::from(self.one * self.widening) / FRACTION
    }

    #[inline(always)]
    fn widened(&self, vectors: Vectors, sums: &Clipped) -> Row<i16> {
        vectors.products(&vectors.widened(&sums.0), &[self.widening; COLUMNS])
    }

    /// Gives each view of one head its first `N` values.
    #[inline(always)]
    pub fn forward<const N: usize>(&self, vectors: Vectors, head: usize, sums: &[Clipped], outputs: &mut [Values]) {
        let step = 1.0 / (self.widened_one().powi(2) * FRACTION * f32::from(FIRST_WEIGHT_SCALE));
        let weights = &self.rounded[head];
        for (sums, outputs) in sums.iter().zip(outputs) {
            let sums = self.widened(vectors, sums);
            let squares = vectors.fractions(&sums, &sums);
            for row in 0..N {
                outputs[row] = vectors.dot(&squares, &weights[row].0) as f32 * step;
            }
        }
    }

    /// What a step of the gradients that [`backward`](Self::backward) gives is worth in each column.
    #[inline(always)]
    pub fn units(&self, columns: &Row<f32>, sizes: &Sizes) -> Row<f32> {
        let factor = 2.0 * sizes.largest / STEPS_FOR_SUMS / self.widened_one();
        let mut units = *columns;
        for unit in &mut units {
            *unit *= factor;
        }
        units
    }

    /// From the gradients at a tile's values, gives those at its sums, and adds to that of the head's weights.
    #[inline(always)]
    pub fn backward<const N: usize>(
        &mut self,
        vectors: Vectors,
        head: usize,
        sums: &[Clipped],
        (after, sizes): (&[Values], &Sizes),
        before: &mut [Rounded],
    ) {
        let for_sums = STEPS_FOR_SUMS / sizes.largest;
        let for_weights = sizes.of_rows.map(|size| STEPS_FOR_WEIGHTS / size);
        let top = [self.one * self.widening; COLUMNS];
        let fractions = &self.fractions[head];
        for ((sums, after), before) in sums.iter().zip(after).zip(before) {
            let mut at_squares = [0; COLUMNS];
            for row in 0..N {
                let gradient = [round(after[row] * for_sums); COLUMNS];
                vectors.add(&mut at_squares, &vectors.fractions(&fractions[row].0, &gradient));
            }
            // A sum that was clipped at the top has no say.
            before.0 = vectors.fractions(&at_squares, &vectors.unless_equal(&self.widened(vectors, sums), &top));
        }

        let mut totals = [[0; COLUMNS]; N];
        for (sums, after) in sums.iter().zip(after) {
            let sums = self.widened(vectors, sums);
            let squares = vectors.fractions(&sums, &sums);
            for row in 0..N {
                let gradient = [round(after[row] * for_weights[row]); COLUMNS];
                vectors.add_saturating(&mut totals[row], &vectors.fractions(&squares, &gradient));
            }
        }
        let one_squared = self.widened_one().powi(2);
        let gradient = self.weights.with_gradient(head).1.as_chunks_mut().0;
        for row in 0..N {
            vectors.add_in_units(&mut gradient[row], &totals[row], &[1.0 / (for_weights[row] * one_squared); COLUMNS]);
        }
    }
}
