//! A training from its first step to its last, in rounds that each end with a validation and a checkpoint.

mod checkpoint;
mod plan;

use std::fmt;

use fastrand::Rng;
use gambol_files::{Destination, FileKind, Fingerprint, Job, Output};
use gambol_nnue::Network;
use serde::{Deserialize, Serialize};

use self::checkpoint::Progress;
pub use self::plan::Plan;
use crate::dataset::Stream;
use crate::model::{Architecture, Batch, Model, Step};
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
/// The output holds the network with the least validation loss so far; but a network that was there before stays until
/// the training has ended. Beside it, with `.checkpoint` added to its name, lies the state to resume from. The
/// [crate's example](crate) shows it in use.
pub struct Training {
    plan: Plan,
    job: Job,
    model: Model,
    stream: Stream,
    validation: Vec<Record>,
    /// One is learnt from while the other is filled.
    batches: [Batch; 2],
    progress: Progress,
    output: Output,
    /// Whether the output holds a network that is not this training's.
    is_occupied: bool,
    checkpoint: Output,
}

impl Training {
    /// Begins with random weights, or resumes from the output's checkpoint. Positions without a score are left out,
    /// unless the result is all of the target.
    ///
    /// # Errors
    /// If the plan is out of range or does not fit in memory, there is too little data, the output may not be replaced,
    /// or the checkpoint is damaged or was made with another plan or other data.
    pub fn open(plan: Plan, dataset: Dataset, output: impl Into<Destination>) -> Result<Self, Error> {
        Self::open_from(plan, dataset, output, None)
    }

    /// As [`open`](Self::open), but begins with the weights of a network, if one is given. The plan may be wider than
    /// the network, have other king buckets, or add hidden layers.
    ///
    /// # Errors
    /// Also if the plan's shape cannot hold the network.
    pub fn open_from(
        plan: Plan,
        mut dataset: Dataset,
        output: impl Into<Destination>,
        start: Option<&Network>,
    ) -> Result<Self, Error> {
        let mut architecture = plan.check()?;
        let claim = |place, kind| Output::new(place, kind)?.apart_from(dataset.files())?.locked();
        let output = claim(output.into(), FileKind::Network)?;
        let checkpoint = claim(output.destination().with_added_extension("checkpoint"), FileKind::Checkpoint)?;

        let mut job = dataset.add_to(plan.job());
        if let Some(network) = start {
            job = job.input("the start", "the network", Fingerprint::of_bytes(&network.to_bytes()));
            architecture = architecture.starting_from(network);
        }
        if plan.result_weight < 1.0 {
            dataset.keep_scored()?;
        }
        let (training, validation) = dataset.split(VALIDATION_POSITIONS)?;
        let mut stream = Stream::new(training, plan.seed)?;

        let mut model = random_model(&plan, architecture)?;
        let restored = checkpoint::restore(&checkpoint, &job, &mut model)?;
        if let (None, Some(network)) = (&restored, start) {
            model.adopt(&network.to_parts()).map_err(Error::Plan)?;
        }
        let progress = restored.unwrap_or_default();
        stream.skip(progress.samples())?;

        let batches = [(); 2].map(|()| Batch::new(architecture, plan.result_weight));
        let held = output.read()?;
        let is_current = held.as_ref() == Some(&progress.best_network);
        let is_occupied = !is_current && output.path().metadata().is_ok_and(|file| file.len() > 0);
        let training =
            Self { plan, job, model, stream, validation, batches, progress, output, is_occupied, checkpoint };
        if !is_current {
            training.publish()?;
        }
        Ok(training)
    }

    /// The rounds so far, those before a resumption included.
    pub fn rounds(&self) -> &[Round] {
        &self.progress.rounds
    }

    /// Trains for one round, of at most 25 million positions. There is none when the plan is fulfilled.
    ///
    /// # Errors
    /// If the data cannot be read, or the results cannot be written.
    pub fn next_round(&mut self) -> Result<Option<Round>, Error> {
        let batch = self.plan.batch as u64;
        let first = self.progress.samples() / batch;
        let most_steps = self.plan.steps().div_ceil(FEWEST_ROUNDS).min(MOST_SAMPLES_PER_ROUND / batch);
        let end = self.plan.steps().min(first + most_steps);
        if first >= end {
            return Ok(None);
        }
        let training_loss = self.learn(first..end)?;
        let round = Round { samples: end * batch, training_loss, validation_loss: self.validate() };
        if self.rounds().iter().all(|earlier| round.validation_loss < earlier.validation_loss) {
            self.progress.best_network = self.model.quantise().to_bytes();
        }
        self.progress.rounds.push(round);
        checkpoint::save(&self.checkpoint, &self.job, &self.progress, &mut self.model)?;
        self.publish()?;
        Ok(Some(round))
    }

    /// Writes the best network so far, unless it must wait for the end.
    fn publish(&self) -> Result<(), Error> {
        let has_ended = self.progress.samples() >= self.plan.samples;
        if !self.rounds().is_empty() && (has_ended || !self.is_occupied) {
            self.output.write(&self.progress.best_network)?;
        }
        Ok(())
    }

    /// Takes these steps, and gives their mean loss.
    pub(crate) fn learn(&mut self, steps: std::ops::Range<u64>) -> Result<f64, Error> {
        let Self { plan, model, stream, batches: [current, next], .. } = self;
        let mut fill = |batch: &mut Batch| stream.take(plan.batch).map(|records| batch.fill(&records));
        fill(current)?;
        let mut loss = 0.0;
        for number in steps.clone() {
            let step = Step::new(plan.rate_at(number), number + 1);
            let is_last = number + 1 == steps.end;
            let pass = model.forward(current);
            // Filling a batch and the narrow layers each use one thread, so they go together.
            let (filled, errors) = rayon::join(|| if is_last { Ok(()) } else { fill(next) }, || pass.learn(step));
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
            self.model.forward(batch).loss()
        });
        errors.sum::<f64>() / self.validation.len() as f64
    }
}

fn random_model(plan: &Plan, architecture: Architecture) -> Result<Model, Error> {
    let needed = Model::bytes(architecture, plan.batch);
    // A system may promise more memory than it has, and end the program when that is used.
    let mut system = sysinfo::System::new();
    system.refresh_memory();
    let free = system.cgroup_limits().map_or(u64::MAX, |limits| limits.total_memory).min(system.available_memory());
    if free > 0 && needed > free {
        return Err(Error::Memory(needed));
    }
    Model::random(architecture, plan.batch, &mut Rng::with_seed(plan.seed)).map_err(|_| Error::Memory(needed))
}

impl fmt::Debug for Training {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Training")
            .field("plan", &self.plan)
            .field("rounds", &self.rounds().len())
            .finish_non_exhaustive()
    }
}
