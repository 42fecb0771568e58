//! The positions to fit, split into those to learn from and those to check on.

use gambol_eval::model::Features;
use rayon::prelude::*;

use crate::Sample;

/// The centipawns that make the odds e to 1. This fixes the scale of the scores.
pub(crate) const SCALE: f32 = 180.0;
/// One game in this many is held back.
const VALIDATION_SHARE: u64 = 20;

/// The share of the point that a score promises.
pub fn expectation(centipawns: f32) -> f32 {
    1.0 / (1.0 + (-centipawns / SCALE).exp())
}

#[derive(Debug)]
pub(crate) struct Example {
    pub features: Features,
    /// White's share of the point.
    pub target: f32,
}

/// The samples as the tuner needs them. Every twentieth game is held back for validation, whole.
///
/// Positions in check and endings whose score no weight decides are left out.
#[derive(Debug)]
pub struct Dataset {
    result_share: f32,
    pub(crate) training: Vec<Example>,
    pub(crate) validation: Vec<Example>,
}

impl Dataset {
    /// An empty set. Where a sample has both labels, its result makes up this share of the target, from 0 to 1.
    pub const fn new(result_share: f32) -> Self {
        Self { result_share: result_share.clamp(0.0, 1.0), training: Vec::new(), validation: Vec::new() }
    }

    /// How many positions there are to learn from, and to check on.
    pub const fn sizes(&self) -> (usize, usize) {
        (self.training.len(), self.validation.len())
    }

    /// Adds samples that someone else has already split, all to learn from or all to check on.
    pub fn add(&mut self, samples: &[Sample], is_held_back: bool) {
        let examples: Vec<_> = samples.par_iter().filter_map(|sample| self.example(sample)).collect();
        if is_held_back { &mut self.validation } else { &mut self.training }.extend(examples);
    }

    fn example(&self, sample: &Sample) -> Option<Example> {
        let promised = sample.centipawns.map(|centipawns| expectation(centipawns as f32));
        let target = match (sample.points(), promised) {
            (Some(points), Some(promised)) => promised + self.result_share * (points - promised),
            (points, promised) => points.or(promised)?,
        };
        let features = Features::new(&(&sample.position).into()).filter(|_| !sample.position.is_check())?;
        Some(Example { features, target })
    }
}

impl Extend<Sample> for Dataset {
    fn extend<I: IntoIterator<Item = Sample>>(&mut self, samples: I) {
        let mut samples = samples.into_iter().peekable();
        while samples.peek().is_some() {
            let batch: Vec<_> = samples.by_ref().take(1 << 14).collect();
            let examples: Vec<_> = batch.par_iter().map(|sample| self.example(sample)).collect();
            for (sample, example) in batch.iter().zip(examples) {
                if is_held_back(&sample.game) { &mut self.validation } else { &mut self.training }.extend(example);
            }
        }
    }
}

fn is_held_back(game: &str) -> bool {
    let hash = game.bytes().fold(1_u64, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x9E37_79B9_7F4A_7C15));
    (hash >> 32).is_multiple_of(VALIDATION_SHARE)
}
