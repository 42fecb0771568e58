//! A layer's weights.

use bytemuck::Zeroable;

use crate::model::adam::{AdamRow, Step};
use crate::model::floats::Floats;
use crate::model::{COLUMNS, add};
use crate::simd::vectorised;

/// So many weights for each head. Each is the sum of a part that all heads share and the head's own, so that a rare
/// head learns from the others.
pub struct Weights {
    count: usize,
    /// The shared rows, and then each head's own.
    pub rows: Vec<AdamRow>,
    values: Vec<Floats>,
    gradients: Vec<Floats>,
    /// It changes whenever the values do.
    revision: u64,
}

impl Weights {
    /// All heads begin alike.
    pub fn new(heads: usize, count: usize, mut value: impl FnMut() -> f32) -> Self {
        let rows_each = count.div_ceil(COLUMNS);
        let mut rows = vec![AdamRow::zeroed(); (1 + heads) * rows_each];
        rows.iter_mut().flat_map(|row| &mut row.values).take(count).for_each(|weight| *weight = value());
        let values = vec![Floats::new(rows_each * COLUMNS); heads];
        let mut weights = Self { count, rows, gradients: values.clone(), values, revision: 0 };
        weights.add_up();
        weights
    }

    pub const fn heads(&self) -> usize {
        self.values.len()
    }

    pub const fn revision(&self) -> u64 {
        self.revision
    }

    #[inline(always)]
    pub fn of(&self, head: usize) -> &[f32] {
        &self.values[head][..self.count]
    }

    /// A head's weights, and their gradient since the last step.
    #[inline(always)]
    pub fn with_gradient(&mut self, head: usize) -> (&[f32], &mut [f32]) {
        (&self.values[head][..self.count], &mut self.gradients[head][..self.count])
    }

    /// Sets each weight to what `change` makes of its head, its index and its value.
    pub fn change(&mut self, mut change: impl FnMut(usize, usize, f32) -> f32) {
        let rows_each = self.count.div_ceil(COLUMNS);
        for index in 0..self.count {
            let values: Vec<_> = (0..self.heads()).map(|head| change(head, index, self.values[head][index])).collect();
            let mean = values.iter().sum::<f32>() / values.len() as f32;
            let parts = std::iter::once(mean).chain(values.iter().map(|value| value - mean));
            for (row, part) in self.rows[index / COLUMNS..].iter_mut().step_by(rows_each).zip(parts) {
                row.values[index % COLUMNS] = part;
            }
        }
        self.add_up();
    }

    /// Takes a step down the gradient, and clears it.
    pub fn learn(&mut self, step: Step) {
        let rows_each = self.count.div_ceil(COLUMNS);
        let (shared, own) = self.rows.split_at_mut(rows_each);
        vectorised!({
            for (index, shared) in shared.iter_mut().enumerate() {
                let mut total = [0.0; COLUMNS];
                for (own, gradients) in own.chunks_mut(rows_each).zip(&mut self.gradients) {
                    let gradient = std::mem::replace(&mut gradients.as_chunks_mut().0[index], [0.0; COLUMNS]);
                    own[index].update(&gradient, step.for_own());
                    add(&mut total, &gradient);
                }
                shared.update(&total, step);
            }
        });
        self.add_up();
    }

    /// Works out the values from the rows.
    pub fn add_up(&mut self) {
        let rows_each = self.count.div_ceil(COLUMNS);
        let (shared, own) = self.rows.split_at(rows_each);
        for (values, own) in self.values.iter_mut().zip(own.chunks(rows_each)) {
            for ((values, shared), own) in values.as_chunks_mut().0.iter_mut().zip(shared).zip(own) {
                *values = shared.values;
                add(values, &own.values);
            }
        }
        self.revision += 1;
    }
}
