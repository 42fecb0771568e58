//! The rows of the threat inputs, for one slab. They are added to the same sums as the pieces' rows.

use gambol_nnue::internal::{Quantisation, THREAT_INPUTS};

use super::adam::{AdamRow, Step};
use super::inputs::{Gradients, Rounded, round};
use super::{COLUMNS, OutOfMemory, add, clip, zeros};

const SQUARES: usize = 64;
/// A kind of threat input is a plane and a piece.
const KINDS: usize = THREAT_INPUTS / SQUARES;

pub struct ThreatRows {
    /// For each kind a row that all squares share, so that rare ones learn from the others, and then what each square
    /// adds.
    pub rows: Vec<AdamRow>,
    /// As the network's file will have them.
    pub rounded: Vec<Rounded>,
}

impl ThreatRows {
    /// The pieces' random rows tell the columns apart already.
    pub fn zero() -> Result<Self, OutOfMemory> {
        Ok(Self { rows: zeros(KINDS + THREAT_INPUTS)?, rounded: zeros(THREAT_INPUTS)? })
    }

    /// Sets the weights of one column, from each input's.
    pub fn set(&mut self, column: usize, weight: impl Fn(usize) -> f32) {
        for kind in 0..KINDS {
            let inputs = kind * SQUARES..(kind + 1) * SQUARES;
            let mean = inputs.clone().map(&weight).sum::<f32>() / SQUARES as f32;
            self.rows[kind].values[column] = mean;
            for input in inputs {
                self.rows[KINDS + input].values[column] = weight(input) - mean;
            }
        }
    }

    /// Steps down the gradient. A row that the batch has not touched is left alone, moments and all.
    #[inline(always)]
    pub fn learn(&mut self, gradients: &mut Gradients, step: Step) {
        for kind in 0..KINDS {
            let mut of_shared = None;
            for input in kind * SQUARES..(kind + 1) * SQUARES {
                if let Some(gradient) = gradients.take(input) {
                    self.rows[KINDS + input].update(&gradient, step.for_own().limited_to(2.0));
                    add(of_shared.get_or_insert([0.0; COLUMNS]), &gradient);
                }
            }
            if let Some(gradient) = of_shared {
                self.rows[kind].update(&gradient, step.limited_to(1.0));
                self.round(kind);
            }
        }
    }

    pub fn round_all(&mut self) {
        (0..KINDS).for_each(|kind| self.round(kind));
    }

    #[inline(always)]
    fn round(&mut self, kind: usize) {
        let scale = f32::from(Quantisation::Narrow.input_scale());
        let shared = self.rows[kind].values;
        for input in kind * SQUARES..(kind + 1) * SQUARES {
            let own = &self.rows[KINDS + input].values;
            let mut row = Rounded([0; COLUMNS]);
            for column in 0..COLUMNS {
                row.0[column] = round(clip(shared[column] + own[column], -1.0, 1.0) * scale);
            }
            self.rounded[input] = row;
        }
    }
}
