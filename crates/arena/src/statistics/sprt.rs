//! Stopping a match as soon as it has answered its question.

use super::{ELO_PER_LOGIT, Tally, logistic};

/// The approximations are poor before so many games.
const FEWEST_GAMES: u64 = 20;

/// What an Elo difference measures.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum EloScale {
    /// The share of the points, as ratings do.
    #[default]
    Logistic,
    /// The share against the spread of the results: see [`Tally::normalized_elo`].
    Normalized,
}

/// A sequential probability ratio test: is the first engine's lead rather `high` Elo than `low`?
///
/// ```
/// let mut tally = gambol_arena::Tally::default();
/// tally.pairs = [10, 150, 400, 250, 30];
/// assert_eq!(gambol_arena::Sprt::new(0.0, 10.0).verdict(&tally), Some(true));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sprt {
    /// The lead that would not be enough.
    pub low: f64,
    /// The lead that would.
    pub high: f64,
    /// What those two measure.
    pub scale: EloScale,
    /// The chance of passing when the lead is `low`.
    pub alpha: f64,
    /// The chance of failing when it is `high`.
    pub beta: f64,
}

impl Sprt {
    /// A test in logistic Elo that errs one time in twenty either way.
    pub const fn new(low: f64, high: f64) -> Self {
        Self { low, high, scale: EloScale::Logistic, alpha: 0.05, beta: 0.05 }
    }

    /// The test fails when the ratio falls to the first of these, and passes when it reaches the second.
    pub fn bounds(&self) -> [f64; 2] {
        [(self.beta / (1.0 - self.alpha)).ln(), ((1.0 - self.beta) / self.alpha).ln()]
    }

    /// The log-likelihood ratio (LLR), by the normal approximation.
    pub fn log_likelihood_ratio(&self, tally: &Tally) -> f64 {
        match self.scale {
            EloScale::Logistic => {
                let [low, high] = [self.low, self.high].map(|elo| logistic(elo / ELO_PER_LOGIT));
                (high - low) * (2.0 * tally.share() - low - high) / (2.0 * tally.variance_of_share())
            }
            EloScale::Normalized => {
                // The square of a hypothesis's distance from the result, in deviations of a pair.
                let distance = |elo: f64| 2.0 * ((tally.normalized_elo() - elo) / (2.0 * ELO_PER_LOGIT)).powi(2);
                let pairs = tally.games() as f64 / 2.0;
                pairs / 2.0 * (distance(self.low).ln_1p() - distance(self.high).ln_1p())
            }
        }
    }

    /// Whether `high` is accepted, once the test has ended.
    pub fn verdict(&self, tally: &Tally) -> Option<bool> {
        let ratio = self.log_likelihood_ratio(tally);
        let [lower, upper] = self.bounds();
        (tally.games() >= FEWEST_GAMES && (ratio <= lower || ratio >= upper)).then_some(ratio >= upper)
    }

    /// A guess at the games still to play: what a test usually takes from here, if the lead is as it now seems.
    pub fn games_left(&self, tally: &Tally) -> Option<f64> {
        if tally.games() < FEWEST_GAMES {
            return None;
        }
        // The ratio is a random walk between the bounds, with this drift and variance for each game.
        let games = tally.games() as f64;
        let ratio = self.log_likelihood_ratio(tally);
        let drift = ratio / games;
        let variance = match self.scale {
            EloScale::Logistic => {
                ((self.high - self.low) / (4.0 * ELO_PER_LOGIT)).powi(2) / (tally.variance_of_share() * games)
            }
            EloScale::Normalized => ((self.high - self.low) / (2.0 * ELO_PER_LOGIT)).powi(2),
        };
        let [lower, upper] = self.bounds();
        let without_drift = (ratio - lower) * (upper - ratio) / variance;
        let by_drift_alone = ((if ratio > 0.0 { upper } else { lower } - ratio) / drift).abs();
        Some(without_drift.min(by_drift_alone).max(0.0))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The share of simulated tests that pass, when pairs fall as often as these weights say.
    fn passes(sprt: Sprt, weights: [u64; 5]) -> f64 {
        const TESTS: u32 = 400;
        let mut random = fastrand::Rng::with_seed(1);
        let outcomes: Vec<usize> =
            (0..5).flat_map(|halves| std::iter::repeat_n(halves, weights[halves] as usize)).collect();
        let mut test = || {
            let mut tally = Tally::default();
            loop {
                tally.pairs[outcomes[random.usize(..outcomes.len())]] += 1;
                if let Some(has_passed) = sprt.verdict(&tally) {
                    return has_passed;
                }
            }
        };
        (0..TESTS).filter(|_| test()).count() as f64 / f64::from(TESTS)
    }

    #[test]
    fn both_scales_err_as_often_as_they_say() {
        let level = [5, 20, 50, 20, 5];
        let better = [4, 18, 49, 22, 7];
        let truth = Tally { pairs: better, ..Tally::default() };
        let normalized = Sprt { scale: EloScale::Normalized, ..Sprt::new(0.0, truth.normalized_elo()) };
        for sprt in [Sprt::new(0.0, truth.elo()), normalized] {
            let errors = [passes(sprt, level), 1.0 - passes(sprt, better)];
            assert!(errors.iter().all(|error| (0.02..0.08).contains(error)), "{sprt:?}: {errors:?}");
        }
    }
}
