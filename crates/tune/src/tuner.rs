//! Gradient descent in batches, with Kingma and Ba's Adam.

use gambol_eval::Weights;
use gambol_eval::model::Value;
use rayon::prelude::*;

use crate::examples::{Example, Examples, SCALE, expectation};
use crate::{Dataset, Error};

const BATCH: usize = 8192;
/// The work is cut into the same pieces on any number of cores, so that the sums come out the same.
const PIECE: usize = 1024;
/// The first step's size, in the weights' unit. It falls to nothing along a cosine.
const RATE: f32 = 2.0;
/// The pull of each weight towards its first guess, which keeps those of rare positions sane.
const SHRINKAGE: f32 = 1e-10;

/// The mean squared error in the expected result.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Loss {
    /// On the positions learnt from, as the weights were while they changed.
    pub training: f64,
    /// On the games held back, if there are any.
    pub validation: Option<f64>,
}

/// Fits every weight on all cores. Each step of the iterator is one pass over the data; the result is repeatable.
#[derive(Debug)]
pub struct Tuner {
    examples: Examples,
    values: Vec<Value>,
    guesses: Vec<Value>,
    is_frozen: Vec<bool>,
    /// The running means of each derivative and of its square.
    moments: Vec<[(f32, f32); 2]>,
    steps: i32,
    passes: std::ops::Range<u32>,
    random: fastrand::Rng,
}

impl Tuner {
    /// A tuner that will make so many passes from these weights. Where a position has both labels, its result makes up
    /// `result_weight` of the target, from 0 to 1.
    ///
    /// # Errors
    /// If the data can no longer be read.
    pub fn new(dataset: &Dataset, result_weight: f32, start: &Weights, passes: u32) -> Result<Self, Error> {
        let values = start.to_values();
        Ok(Self {
            examples: Examples::of(dataset, result_weight.clamp(0.0, 1.0))?,
            guesses: Weights::untuned().to_values(),
            is_frozen: vec![false; values.len()],
            moments: vec![[(0.0, 0.0); 2]; values.len()],
            values,
            steps: 0,
            passes: 0..passes,
            random: fastrand::Rng::with_seed(0),
        })
    }

    /// How many positions there are to learn from, and to check on. Those in check, and endings whose score no weight
    /// decides, are left out.
    pub const fn positions(&self) -> (usize, usize) {
        (self.examples.training.len(), self.examples.validation.len())
    }

    /// Keeps the weights of this name, or of this group, as they are. The names are those of a weights file, such as
    /// `pawn` and `material`. Tells whether there are any.
    #[must_use]
    pub fn freeze(&mut self, name: &str) -> bool {
        Weights::places(name).map(|places| self.is_frozen[places].fill(true)).count() > 0
    }

    /// The weights so far.
    pub fn weights(&self) -> Weights {
        Weights::from_values(&self.values)
    }

    /// The loss on the games held back.
    pub fn validation_loss(&self) -> Option<f64> {
        let examples = &self.examples.validation;
        (!examples.is_empty()).then(|| gradient(examples, &self.values).0 / examples.len() as f64)
    }

    fn descend(&mut self, gradient: &[Value], examples: usize, rate: f32) {
        const MEMORIES: (f32, f32) = (0.9, 0.999);
        self.steps = self.steps.saturating_add(1);
        let rate = rate * (1.0 - MEMORIES.1.powi(self.steps)).sqrt() / (1.0 - MEMORIES.0.powi(self.steps));
        for (index, half) in
            (0..self.values.len()).filter(|&index| !self.is_frozen[index]).flat_map(|index| [(index, 0), (index, 1)])
        {
            let (value, (mean, square)) = (&mut self.values[index][half], &mut self.moments[index][half]);
            let slope = gradient[index][half] / examples as f32 + SHRINKAGE * (*value - self.guesses[index][half]);
            *mean += (1.0 - MEMORIES.0) * (slope - *mean);
            *square += (1.0 - MEMORIES.1) * (slope * slope - *square);
            *value -= rate * *mean / (square.sqrt() + 1e-12);
        }
    }
}

impl Iterator for Tuner {
    type Item = Loss;

    fn next(&mut self) -> Option<Loss> {
        let pass = self.passes.next()?;
        let count = self.examples.training.len();
        self.random.shuffle(&mut self.examples.training);
        let mut loss = 0.0;
        for start in (0..count).step_by(BATCH) {
            let batch = &self.examples.training[start..count.min(start + BATCH)];
            let examples = batch.len();
            let (batch_loss, gradient) = gradient(batch, &self.values);
            let progress = (pass as f32 + start as f32 / count as f32) / self.passes.end as f32;
            self.descend(&gradient, examples, RATE * (progress * std::f32::consts::FRAC_PI_2).cos().powi(2));
            loss += batch_loss;
        }
        Some(Loss { training: loss / count.max(1) as f64, validation: self.validation_loss() })
    }
}

/// The summed loss and its derivatives.
fn gradient(examples: &[Example], values: &[Value]) -> (f64, Vec<Value>) {
    let of_piece = |piece: &[Example]| {
        let mut loss = 0.0;
        let mut gradient = vec![[0.0; 2]; values.len()];
        for Example { features, target } in piece {
            let prediction = features.predict(values);
            let expected = expectation(prediction.centipawns);
            let error = expected - target;
            features.add_gradient(&prediction, 2.0 * error * expected * (1.0 - expected) / SCALE, &mut gradient);
            loss += f64::from(error * error);
        }
        (loss, gradient)
    };
    let pieces: Vec<_> = examples.par_chunks(PIECE).map(of_piece).collect();
    let mut total = (0.0, vec![[0.0; 2]; values.len()]);
    for (loss, gradient) in pieces {
        total.0 += loss;
        total.1.as_flattened_mut().iter_mut().zip(gradient.as_flattened()).for_each(|(sum, slope)| *sum += slope);
    }
    total
}
