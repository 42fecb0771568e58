//! What to train, and how.

use gambol_nnue::KingBuckets;
use gambol_nnue::internal::MOST_WIDTH;
use serde::{Deserialize, Serialize};

use crate::Error;
use crate::model::COLUMNS;

/// A network's shape and the course of its training. Change the fields of the default.
///
/// ```
/// let mut plan = gambol_train::Plan::default();
/// (plan.width, plan.king_buckets) = (512, 8);
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Plan {
    /// The sums for each side: a multiple of 64. Each 64 can use one core.
    pub width: usize,
    /// The sets of input weights, from 1 to [`KingBuckets::MOST`].
    pub king_buckets: usize,
    /// The positions to learn from in all; the data is gone through as often as it takes.
    pub samples: u64,
    /// The positions for one step.
    pub batch: usize,
    /// The first learning rate. It falls evenly to zero.
    pub rate: f32,
    /// How much of the target is the game's result, from 0 to 1. The rest is the score.
    pub result_weight: f32,
    /// For the first weights and the order of the data.
    pub seed: u64,
}

impl Default for Plan {
    fn default() -> Self {
        Self {
            width: 256,
            king_buckets: 1,
            samples: 200_000_000,
            batch: 16_384,
            rate: 0.001,
            result_weight: 0.0,
            seed: 0,
        }
    }
}

impl Plan {
    /// Gives the buckets if all is in range.
    pub(super) fn check(&self) -> Result<KingBuckets, Error> {
        let require = |holds: bool, rule| if holds { Ok(()) } else { Err(Error::Plan(rule)) };
        let is_whole_slabs = self.width.is_multiple_of(COLUMNS) && (1..=MOST_WIDTH).contains(&self.width);
        require(is_whole_slabs, "the width must be a multiple of 64, up to 8192")?;
        require(self.samples > 0, "there must be at least one sample")?;
        require((1..=1 << 16).contains(&self.batch), "a batch must have from 1 to 65536 positions")?;
        require(self.rate > 0.0 && self.rate <= 1.0, "the learning rate must be above 0, and at most 1")?;
        require((0.0..=1.0).contains(&self.result_weight), "the result's weight must be from 0 to 1")?;
        KingBuckets::new(self.king_buckets).ok_or(Error::Plan("there must be from 1 to 12 king buckets"))
    }

    pub(super) fn steps(&self) -> u64 {
        self.samples.div_ceil(self.batch as u64)
    }
}
