//! A training from its first step to its last, in rounds that each end with a validation and a checkpoint.

mod checkpoint;
mod plan;

use std::path::Path;
use std::{fmt, fs};

use fastrand::Rng;
use gambol_formats::{FileKind, Output};
use gambol_nnue::Network;
use serde::{Deserialize, Serialize};

pub use self::plan::Plan;
use crate::error::in_file;
use crate::model::{Batch, COLUMNS, Model, Step};
use crate::stream::Stream;
use crate::{Dataset, Error, Record};

const FEWEST_ROUNDS: u64 = 20;
const MOST_SAMPLES_PER_ROUND: u64 = 25_000_000;
const VALIDATION_POSITIONS: u64 = 500_000;

/// How a training stood at the end of a round. A loss is the mean squared error in the share of the point.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Round {
    /// The positions learnt from so far.
    pub samples: u64,
    /// Over the round's own positions.
    pub training_loss: f64,
    /// Over games that it never learns from.
    pub validation_loss: f64,
}

/// Trains a network on all of rayon's threads. The same plan and data give the same network, however often it resumes.
///
/// The output always holds the network with the least validation loss so far. Beside it, with `.checkpoint` added to
/// its name, lies the state to resume from. The [crate's example](crate) shows it in use.
pub struct Training {
    plan: Plan,
    model: Model,
    stream: Stream,
    validation: Vec<Record>,
    /// One is learnt from while the other is filled.
    batches: [Batch; 2],
    rounds: Vec<Round>,
    output: Output,
    checkpoint: Output,
}

impl Training {
    /// Begins with random weights, or resumes from the output's checkpoint.
    ///
    /// # Errors
    /// If the plan is out of range, there is too little data, the output may not be replaced, or the checkpoint is
    /// damaged or belongs to another plan.
    pub fn open(plan: Plan, dataset: Dataset, output: impl AsRef<Path>) -> Result<Self, Error> {
        let king_buckets = plan.check()?;
        let claim = |path: &Path, kind| {
            Output::new(path, kind).and_then(|output| output.apart_from(dataset.files())).map_err(in_file(path))
        };
        let checkpoint = claim(&output.as_ref().with_added_extension("checkpoint"), FileKind::Checkpoint)?;
        let output = claim(output.as_ref(), FileKind::Network)?;
        let validation = dataset.validation(VALIDATION_POSITIONS)?;
        if validation.is_empty() {
            return Err(Error::NoData);
        }
        let mut model = Model::random(plan.width, king_buckets, &mut Rng::with_seed(plan.seed));
        let mut rounds = Vec::new();
        if checkpoint.path().exists() {
            let restored = fs::read(checkpoint.path()).and_then(|file| checkpoint::decode(&file, &plan, &mut model));
            rounds = restored.map_err(in_file(checkpoint.path()))?;
        }
        let mut stream = Stream::new(dataset, plan.seed)?;
        stream.skip(rounds.last().map_or(0, |round| round.samples))?;
        let batches = [(); 2].map(|()| Batch::new(king_buckets, plan.result_weight));
        Ok(Self { plan, model, stream, validation, batches, rounds, output, checkpoint })
    }

    /// Begins with a network's weights in place of random ones, and widens it if the plan is wider. A training that
    /// has begun is not affected.
    ///
    /// # Errors
    /// If the network is wider than the plan, or has other king buckets.
    pub fn start_from(&mut self, network: &Network) -> Result<(), Error> {
        if network.width() > self.plan.width || !network.width().is_multiple_of(COLUMNS) {
            return Err(Error::Plan(
                "the network to start from must have a width that is a multiple of 64, and no greater",
            ));
        } else if *network.king_buckets() != self.plan.check()? {
            return Err(Error::Plan("the network to start from has other king buckets"));
        } else if self.rounds.is_empty() {
            self.model.adopt(&network.to_parts());
        }
        Ok(())
    }

    /// The rounds so far, those before a resumption included.
    pub fn rounds(&self) -> &[Round] {
        &self.rounds
    }

    /// Trains for one round, of at most 25 million positions. There is none when the plan is fulfilled.
    ///
    /// # Errors
    /// If the data cannot be read, or the results cannot be written.
    pub fn next_round(&mut self) -> Result<Option<Round>, Error> {
        let (batch, all_steps) = (self.plan.batch as u64, self.plan.steps());
        let first = self.rounds.last().map_or(0, |round| round.samples / batch);
        let steps =
            all_steps.div_ceil(FEWEST_ROUNDS).min(MOST_SAMPLES_PER_ROUND / batch).min(all_steps.saturating_sub(first));
        if steps == 0 {
            return Ok(None);
        }
        let training_loss = self.learn(first..first + steps)?;
        let round = Round { samples: (first + steps) * batch, training_loss, validation_loss: self.validate() };
        if self.rounds.iter().all(|earlier| round.validation_loss < earlier.validation_loss) {
            self.output.write(self.model.to_parts().to_bytes()).map_err(in_file(self.output.path()))?;
        }
        self.rounds.push(round);
        checkpoint::encode(&self.plan, &self.rounds, &mut self.model)
            .and_then(|file| self.checkpoint.write(file))
            .map_err(in_file(self.checkpoint.path()))?;
        Ok(Some(round))
    }

    /// Takes these steps, and gives their mean loss.
    pub(crate) fn learn(&mut self, steps: std::ops::Range<u64>) -> Result<f64, Error> {
        let Self { plan, model, stream, batches: [current, next], .. } = self;
        let mut fill = |batch: &mut Batch| stream.take(plan.batch).map(|records| batch.fill(&records));
        fill(current)?;
        let mut loss = 0.0;
        for number in steps.clone() {
            let step = Step::new(plan.rate * (1.0 - number as f32 / plan.steps() as f32), number + 1);
            let is_last = number + 1 == steps.end;
            let (filled, errors) =
                rayon::join(|| if is_last { Ok(()) } else { fill(next) }, || model.learn(current, step));
            filled?;
            loss += errors;
            std::mem::swap(current, next);
        }
        Ok(loss / ((steps.end - steps.start) * plan.batch as u64) as f64)
    }

    fn validate(&mut self) -> f64 {
        let [batch, _] = &mut self.batches;
        let errors = self.validation.chunks(self.plan.batch).map(|records| {
            batch.fill(records);
            self.model.loss(batch)
        });
        errors.sum::<f64>() / self.validation.len() as f64
    }
}

impl fmt::Debug for Training {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Training").field("plan", &self.plan).field("rounds", &self.rounds.len()).finish_non_exhaustive()
    }
}
