//! What to train, and how.

use gambol_files::Job;
use gambol_nnue::internal::MOST_WIDTH;
use gambol_nnue::{KingBuckets, Network, Shape};

use crate::Error;
use crate::model::{Architecture, COLUMNS, SCALE};

/// The learning rate rises over so many steps, or a twentieth of all. Adam's first steps are blind, and at full length
/// would undo much of what a network already knows.
const WARM_UP_STEPS: u64 = 200;

/// A network's shape and the course of its training. Change the fields of the default.
///
/// ```
/// let mut plan = gambol_train::Plan::default();
/// plan.width = 512;
/// plan.king_buckets = 8;
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Plan {
    /// What the network does with its sums.
    pub shape: Shape,
    /// The sums for each side: a multiple of 64. Each 64 can use one core.
    pub width: usize,
    /// How many of the sums also see which pieces attack and defend which: a multiple of 64.
    pub threat_width: usize,
    /// The sets of input weights, from 1 to [`KingBuckets::MOST`].
    pub king_buckets: usize,
    /// The positions to learn from in all; the data is gone through as often as it takes.
    pub samples: u64,
    /// The positions for one step.
    pub batch: usize,
    /// The highest learning rate. After a short rise, it falls evenly to zero.
    pub rate: f32,
    /// How much of the target is the game's result, from 0 to 1. The rest is the score.
    pub result_weight: f32,
    /// For the first weights and the order of the data.
    pub seed: u64,
}

impl Default for Plan {
    fn default() -> Self {
        Self {
            shape: Shape::Shallow,
            width: 256,
            threat_width: 0,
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
    /// The default plan, but for a network like this one.
    pub fn like(network: &Network) -> Self {
        Self {
            shape: network.shape(),
            width: network.width().next_multiple_of(COLUMNS),
            threat_width: network.threat_width(),
            king_buckets: network.king_buckets().count(),
            ..Self::default()
        }
    }

    /// Gives the architecture if all is in range.
    pub(super) fn check(&self) -> Result<Architecture, Error> {
        let require = |holds: bool, rule: &str| if holds { Ok(()) } else { Err(Error::Plan(rule.to_owned())) };
        let has_width = self.width.is_multiple_of(COLUMNS) && (1..=MOST_WIDTH).contains(&self.width);
        require(has_width, &format!("the width must be a multiple of {COLUMNS}, up to {MOST_WIDTH}"))?;
        let has_threat_width = self.threat_width.is_multiple_of(COLUMNS) && self.threat_width <= self.width;
        require(has_threat_width, &format!("the threat width must be a multiple of {COLUMNS}, up to the width"))?;
        require(self.threat_width == 0 || self.shape == Shape::Layered, "only a layered network can see threats")?;
        require(self.samples > 0, "there must be at least one sample")?;
        require((1..=1 << 16).contains(&self.batch), "a batch must have from 1 to 65536 positions")?;
        require(self.rate > 0.0 && self.rate <= 1.0, "the learning rate must be above 0, and at most 1")?;
        require((0.0..=1.0).contains(&self.result_weight), "the result's weight must be from 0 to 1")?;
        let king_buckets = if self.shape == Shape::Plain {
            require(self.king_buckets == 1, "a plain network has no king buckets; choose another shape")?;
            KingBuckets::PLAIN
        } else {
            let rule = || Error::Plan(format!("there must be from 1 to {} king buckets", KingBuckets::MOST));
            KingBuckets::new(self.king_buckets).ok_or_else(rule)?
        };
        Ok(Architecture {
            shape: self.shape,
            width: self.width,
            threat_width: self.threat_width,
            king_buckets,
            scale: SCALE,
            plain_scale: Network::BULLET_SCALE,
        })
    }

    pub(super) fn steps(&self) -> u64 {
        self.samples.div_ceil(self.batch as u64)
    }

    /// The learning rate of a step, counted from 0.
    pub(super) fn rate_at(&self, step: u64) -> f32 {
        let warm_up = (self.steps() / 20).clamp(1, WARM_UP_STEPS);
        let risen = (step + 1).min(warm_up) as f32 / warm_up as f32;
        self.rate * risen * (1.0 - step as f32 / self.steps() as f32)
    }

    pub(super) fn job(&self) -> Job {
        Job::new("training")
            .setting("shape", self.shape)
            .setting("width", self.width)
            .setting("threat width", self.threat_width)
            .setting("king buckets", self.king_buckets)
            .setting("samples", self.samples)
            .setting("batch", self.batch)
            .setting("rate", self.rate)
            .setting("the result's weight", self.result_weight)
            .setting("seed", self.seed)
    }
}
