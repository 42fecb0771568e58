//! Tuning by games: simultaneous perturbation stochastic approximation (SPSA), with the schedule of `OpenBench`.

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::sync::{Mutex, PoisonError};
use std::{fmt, fs, io};

use fastrand::Rng;
use gambol_engine::formats::{FileKind, Output};
use gambol_engine::search::Parameter;
use gambol_engine::text::excerpt;
use serde::{Deserialize, Serialize};

use crate::{Contestant, Fault, Match};

const MARK: &str = "gambol-checkpoint spsa 1\n";
/// How fast the rate and the step shrink, by Spall's advice.
const ALPHA: f64 = 0.602;
const GAMMA: f64 = 0.101;
const PATH_POINTS: u64 = 200;

/// Why a tuning cannot go on.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SpsaError {
    /// This is not a parameter's line.
    #[error(
        "`{0}` is not of the form `name, int, value, least, most, C, R`, with the value in range and C and R above 0"
    )]
    Line(String),
    /// The checkpoint cannot be read or written.
    #[error("{}: {}", .0.display(), .1)]
    Checkpoint(PathBuf, io::Error),
    /// An engine cannot be started or set up.
    #[error(transparent)]
    Engine(#[from] Fault),
}

/// A parameter to tune. It parses from and displays as a line for `OpenBench`.
///
/// ```
/// let margin: gambol_arena::Tunable = "futility_margin, int, 85, 0, 500, 10, 0.002".parse()?;
/// assert_eq!((margin.name.as_str(), margin.value), ("futility_margin", 85.0));
/// # Ok::<(), gambol_arena::SpsaError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Tunable {
    /// The engine's option.
    pub name: String,
    /// Whether it takes only whole numbers.
    pub is_whole: bool,
    /// Its value.
    pub value: f64,
    /// Its least and greatest.
    pub range: [f64; 2],
    /// How far it is moved either way in the last pair (C).
    pub step: f64,
    /// The last learning rate (R).
    pub rate: f64,
}

impl From<Parameter> for Tunable {
    fn from(Parameter { name, value, min, max, .. }: Parameter) -> Self {
        let step = (f64::from(value.abs()) / 5.0).max(f64::from(max - min) / 40.0).max(0.5);
        Self {
            name: name.to_owned(),
            is_whole: true,
            value: value.into(),
            range: [min, max].map(f64::from),
            step,
            rate: 0.002,
        }
    }
}

impl FromStr for Tunable {
    type Err = SpsaError;

    fn from_str(line: &str) -> Result<Self, SpsaError> {
        let read = || {
            let [name, kind @ ("int" | "float"), numbers @ ..] =
                &line.split(',').map(str::trim).collect::<Vec<_>>()[..]
            else {
                return None;
            };
            let numbers: Option<Vec<f64>> =
                numbers.iter().map(|text| text.parse().ok().filter(|number: &f64| number.is_finite())).collect();
            let [value, least, most, step, rate] = numbers?[..] else { return None };
            let tunable =
                Self { name: (*name).to_owned(), is_whole: *kind == "int", value, range: [least, most], step, rate };
            ((least..=most).contains(&value) && step > 0.0 && rate > 0.0).then_some(tunable)
        };
        read().ok_or_else(|| SpsaError::Line(excerpt(line)))
    }
}

impl fmt::Display for Tunable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { name, is_whole, value, range: [least, most], step, rate } = self;
        let (kind, value) = if *is_whole { ("int", value.round()) } else { ("float", *value) };
        write!(f, "{name}, {kind}, {value}, {least}, {most}, {step}, {rate}")
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct State {
    start: Vec<Tunable>,
    pairs: u64,
    done: u64,
    values: Vec<f64>,
    path: Vec<Vec<f64>>,
}

/// A tuning. In each pair of games one engine has every parameter moved at random, and the other the opposite way; the
/// values then move towards the winner's. It resumes from its checkpoint.
///
/// ```no_run
/// use gambol_arena::{Match, Pace, Spsa};
///
/// let mut spsa = Spsa::open(vec!["futility_margin, int, 85, 0, 500, 17, 0.002".parse()?], 5000, "spsa.checkpoint")?;
/// spsa.run(&Match::new(Pace::Nodes(5000)), || Ok(Box::new(gambol::session())), |_| {})?;
/// spsa.parameters().iter().for_each(|parameter| println!("{parameter}"));
/// # Ok::<(), gambol_arena::SpsaError>(())
/// ```
#[derive(Debug)]
pub struct Spsa {
    state: State,
    checkpoint: Output,
}

impl Spsa {
    /// Begins a tuning of so many pairs, or resumes it.
    ///
    /// # Errors
    /// If the checkpoint is another file, is damaged, or belongs to another tuning.
    pub fn open(start: Vec<Tunable>, pairs: u64, checkpoint: impl AsRef<Path>) -> Result<Self, SpsaError> {
        let (path, values) = (checkpoint.as_ref(), start.iter().map(|tunable| tunable.value).collect::<Vec<_>>());
        let fresh = State { start, pairs, done: 0, path: vec![values.clone()], values };
        let open = || {
            let checkpoint = Output::new(path, FileKind::Checkpoint)?;
            if !path.exists() {
                return Ok(Self { state: fresh.clone(), checkpoint });
            }
            let state =
                fs::read_to_string(path)?.strip_prefix(MARK).and_then(|json| serde_json::from_str::<State>(json).ok());
            let is_whole = |state: &State| {
                state.path.iter().chain([&state.values]).all(|values| values.len() == state.start.len())
            };
            match state.filter(is_whole) {
                Some(state) if (&state.start, state.pairs) == (&fresh.start, pairs) => Ok(Self { state, checkpoint }),
                Some(_) => {
                    Err(io::Error::other("it belongs to a tuning with other parameters or games; name another file"))
                }
                None => Err(io::Error::other("it is damaged, or no checkpoint of a tuning; name another file")),
            }
        };
        open().map_err(|error| SpsaError::Checkpoint(path.to_owned(), error))
    }

    /// The parameters with their present values.
    pub fn parameters(&self) -> Vec<Tunable> {
        self.state
            .start
            .iter()
            .zip(&self.state.values)
            .map(|(start, &value)| Tunable { value, ..start.clone() })
            .collect()
    }

    /// All their values at up to 200 even steps, from the start on.
    pub fn path(&self) -> &[Vec<f64>] {
        &self.state.path
    }

    /// Plays the pairs that are left, between engines that `start` makes. `progress` hears how many are done.
    ///
    /// # Errors
    /// If an engine cannot be set up, or the checkpoint cannot be written.
    pub fn run(
        &mut self,
        conditions: &Match,
        start: impl Fn() -> Result<Box<dyn Contestant>, Fault> + Sync,
        progress: impl Fn(u64) + Sync,
    ) -> Result<(), SpsaError> {
        let (pairs, checkpoint, mut saved) = (self.state.done..self.state.pairs, &self.checkpoint, Ok(()));
        let state = Mutex::new(&mut self.state);
        let state = || state.lock().unwrap_or_else(PoisonError::into_inner);
        conditions.play_prepared(
            pairs,
            |_| start(),
            |number| state().perturb(number),
            |moves, pair| {
                let mut state = state();
                state.learn(&moves, (pair[0].half_points() + pair[1].half_points()) as f64 - 2.0);
                progress(state.done);
                if state.done.is_multiple_of(10) || state.done == state.pairs {
                    saved = serde_json::to_string(&**state)
                        .map_err(io::Error::other)
                        .and_then(|json| checkpoint.write([MARK, &json].concat()));
                }
                if saved.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
            },
        )?;
        saved.map_err(|error| SpsaError::Checkpoint(checkpoint.path().to_owned(), error))
    }
}

impl State {
    /// How far each value moves for a game that the first engine wins, and the options of both engines.
    fn perturb(&self, number: u64) -> (Vec<f64>, Vec<(String, [String; 2])>) {
        let (mut random, last, now) = (Rng::with_seed(number), self.pairs as f64, number as f64 + 1.0);
        let perturb = |(tunable, &value): (&Tunable, &f64)| {
            let step = tunable.step * (last / now).powf(GAMMA) * if random.bool() { 1.0 } else { -1.0 };
            let gain = tunable.rate * tunable.step.powi(2) * (1.1 * last / (0.1 * last + now)).powf(ALPHA);
            // Rounding at random lets a whole number learn from less than a step.
            let dither = random.f64();
            let values = [value + step, value - step].map(|value| {
                let value = if tunable.is_whole { (value + dither).floor() } else { value };
                value.clamp(tunable.range[0], tunable.range[1]).to_string()
            });
            (gain / step, (tunable.name.clone(), values))
        };
        self.start.iter().zip(&self.values).map(perturb).unzip()
    }

    fn learn(&mut self, moves: &[f64], wins_less_losses: f64) {
        for ((value, tunable), by) in self.values.iter_mut().zip(&self.start).zip(moves) {
            *value = (*value + by * wins_less_losses).clamp(tunable.range[0], tunable.range[1]);
        }
        self.done += 1;
        if self.done.is_multiple_of(self.pairs.div_ceil(PATH_POINTS)) {
            self.path.push(self.values.clone());
        }
    }
}
