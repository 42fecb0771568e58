//! The positions to fit, as the counts of each weight.

use gambol_eval::model::Features;
use gambol_train::{Dataset, Error, Record};
use rayon::prelude::*;

/// The centipawns that make the odds e to 1. This fixes the scale of the scores.
pub const SCALE: f32 = 180.0;

/// The share of the point that a score promises.
pub fn expectation(centipawns: f32) -> f32 {
    1.0 / (1.0 + (-centipawns / SCALE).exp())
}

#[derive(Debug)]
pub struct Example {
    pub features: Features,
    /// White's share of the point.
    pub target: f32,
}

#[derive(Debug, Default)]
pub struct Examples {
    pub training: Vec<Example>,
    pub validation: Vec<Example>,
}

impl Examples {
    pub fn of(dataset: &Dataset, result_weight: f32) -> Result<Self, Error> {
        let mut examples = Self::default();
        dataset.for_each(|records, is_held_back| {
            let part = if is_held_back { &mut examples.validation } else { &mut examples.training };
            part.par_extend(records.par_iter().filter_map(|record| example(record, result_weight)));
            Ok(())
        })?;
        Ok(examples)
    }
}

/// Nothing for a position in check, or an ending whose score no weight decides. In a record White is always to move.
fn example(record: &Record, result_weight: f32) -> Option<Example> {
    let position = record.position().filter(|position| !position.is_check())?;
    Some(Example { features: Features::new(&(&position).into())?, target: record.target(SCALE, result_weight) })
}
