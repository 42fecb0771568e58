//! Tuning by games: simultaneous perturbation stochastic approximation (SPSA), with the schedule of OpenBench.

mod tunable;

use std::ops::ControlFlow;
use std::sync::Mutex;

use fastrand::Rng;
use serde::{Deserialize, Serialize};

pub use self::tunable::{Tunable, TunableError};
use crate::matches::lock;
use crate::{Contestant, Fault, Fixture, Match, Pair};

/// How fast the rate and the step shrink, by Spall's advice.
const ALPHA: f64 = 0.602;
const GAMMA: f64 = 0.101;
const PATH_POINTS: u64 = 200;
/// A tuning fails when more than one game in so many is forfeited. That is first judged by a hundred games, or by all
/// if there are fewer.
const GAMES_FOR_A_FORFEIT: u64 = 20;
const GAMES_TO_JUDGE: u64 = 100;

/// Why a tuning cannot go on.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SpsaError {
    /// So many games were forfeited that the values would mean nothing.
    #[error("{forfeits} of {games} games were forfeited, which is too many to tune by (the last: {last})")]
    Forfeits {
        /// The games forfeited.
        forfeits: u64,
        /// The games played.
        games: u64,
        /// The last forfeit's cause.
        last: Fault,
    },
    /// An engine cannot be started or set up.
    #[error(transparent)]
    Engine(#[from] Fault),
}

/// A tuning. In each pair of games one engine has every parameter moved at random, and the other the opposite way; the
/// values then move towards the winner's. To resume it later, serialise it.
///
/// ```
/// use gambol_arena::{Match, Pace, Spsa};
///
/// let mut spsa = Spsa::new(vec!["futility_margin, int, 85, 0, 500, 17, 0.002".parse()?], 2);
/// let go_on = |_: &Spsa, _: &_| std::ops::ControlFlow::Continue(());
/// spsa.run(&Match::new(Pace::Nodes(100)), || Ok(Box::new(gambol::session())), go_on)?;
/// spsa.parameters().iter().for_each(|parameter| println!("{parameter}"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Spsa {
    tracks: Vec<Track>,
    pairs: u64,
    done: u64,
    forfeits: u64,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Track {
    tunable: Tunable,
    path: Vec<f64>,
}

impl Spsa {
    /// A tuning of so many pairs.
    pub fn new(start: Vec<Tunable>, pairs: u64) -> Self {
        let tracks = start.into_iter().map(|tunable| Track { path: vec![tunable.value], tunable }).collect();
        Self { tracks, pairs, done: 0, forfeits: 0 }
    }

    /// The parameters with their present values.
    pub fn parameters(&self) -> Vec<Tunable> {
        self.tracks.iter().map(|track| track.tunable.clone()).collect()
    }

    /// Each parameter's name, and its values at up to 200 even steps from the start on.
    pub fn paths(&self) -> impl ExactSizeIterator<Item = (&str, &[f64])> {
        self.tracks.iter().map(|track| (track.tunable.name.as_str(), &track.path[..]))
    }

    /// The pairs played.
    pub const fn done(&self) -> u64 {
        self.done
    }

    /// The games forfeited. Each counted as a loss, so that values which lose on time are avoided.
    pub const fn forfeits(&self) -> u64 {
        self.forfeits
    }

    /// Plays the pairs that are left, between engines that `start` makes. `take` sees the tuning after each pair.
    ///
    /// # Errors
    /// If an engine cannot be set up, or more than one game in twenty is forfeited.
    pub fn run(
        &mut self,
        conditions: &Match,
        start: impl Fn() -> Result<Box<dyn Contestant>, Fault> + Sync,
        mut take: impl FnMut(&Self, &Pair) -> ControlFlow<()> + Send,
    ) -> Result<(), SpsaError> {
        let rounds = self.done..self.pairs;
        let tuning = Mutex::new(self);
        let mut outcome = Ok(());
        let fixtures = rounds.map(|round| lock(&tuning).fixture(round));
        let learn = |fixture: &Fixture, pair: &Pair| {
            let mut tuning = lock(&tuning);
            outcome = tuning.learn(fixture.round, pair);
            if outcome.is_ok() { take(&tuning, pair) } else { ControlFlow::Break(()) }
        };
        conditions.play_fixtures(fixtures, |_| start(), learn)?;
        outcome
    }

    /// How far each value is moved for the first engine in this round, up or down, and a fraction to round it by.
    fn perturbations(&self, round: u64) -> Vec<(f64, f64)> {
        let mut random = Rng::with_seed(round);
        let widening = (self.pairs as f64 / (round + 1) as f64).powf(GAMMA);
        let perturb = |track: &Track| {
            let sign = if random.bool() { 1.0 } else { -1.0 };
            (track.tunable.step * widening * sign, random.f64())
        };
        self.tracks.iter().map(perturb).collect()
    }

    fn fixture(&self, round: u64) -> Fixture {
        let mut fixture = Fixture::new(round, [0, 1]);
        for (Track { tunable, .. }, (step, dither)) in self.tracks.iter().zip(self.perturbations(round)) {
            let values = [tunable.value + step, tunable.value - step].map(|value| {
                // Rounding at random lets a whole number learn from less than a step.
                let value = if tunable.is_whole { (value + dither).floor() } else { value };
                tunable.clamp(value).to_string()
            });
            fixture.options.push((tunable.name.clone(), values));
        }
        fixture
    }

    fn learn(&mut self, round: u64, pair: &Pair) -> Result<(), SpsaError> {
        let faults: Vec<_> = pair.iter().filter_map(|game| game.fault.as_ref()).collect();
        let forfeits = self.forfeits + faults.len() as u64;
        let games = 2 * (self.done + 1);
        if let Some((_, last)) = faults.last()
            && forfeits * GAMES_FOR_A_FORFEIT > games.max(GAMES_TO_JUDGE).min(2 * self.pairs)
        {
            return Err(SpsaError::Forfeits { forfeits, games, last: last.clone() });
        }
        self.forfeits = forfeits;
        self.done += 1;

        let wins_less_losses = (pair[0].half_points() + pair[1].half_points()) as f64 - 2.0;
        let pairs = self.pairs as f64;
        let boost = (1.1 * pairs / (0.1 * pairs + (round + 1) as f64)).powf(ALPHA);
        let is_on_path = self.done.is_multiple_of(self.pairs.div_ceil(PATH_POINTS));
        let perturbations = self.perturbations(round);
        for (Track { tunable, path }, (step, _)) in self.tracks.iter_mut().zip(perturbations) {
            let gain = tunable.rate * tunable.step.powi(2) * boost;
            tunable.value = tunable.clamp(tunable.value + gain / step * wins_less_losses);
            if is_on_path {
                path.push(tunable.value);
            }
        }
        Ok(())
    }
}
