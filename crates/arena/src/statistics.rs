//! What the results say. The two games of an opening are not independent, so the pair is the unit.

use std::fmt;

use crate::Pair;

/// The results of a match, for the first engine. It displays as `100 games, +30 =50 -20, 55.0%, Elo +35 [-5, +76]`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tally {
    /// The games lost, drawn and won.
    pub results: [u64; 3],
    /// The pairs by their half points, from 0 to 4 ("pentanomial").
    pub pairs: [u64; 5],
}

fn elo(share: f64) -> f64 {
    let share = share.clamp(0.001, 0.999);
    400.0 * (share / (1.0 - share)).log10()
}

impl Tally {
    /// Counts a pair.
    pub fn add(&mut self, pair: &Pair) {
        for game in pair {
            self.results[game.half_points()] += 1;
        }
        self.pairs[pair[0].half_points() + pair[1].half_points()] += 1;
    }

    /// The games so far.
    pub fn games(&self) -> u64 {
        self.results.iter().sum()
    }

    /// The first engine's share of the points.
    pub fn share(&self) -> f64 {
        self.mean(|share| share)
    }

    /// The first engine's lead in Elo.
    pub fn elo(&self) -> f64 {
        elo(self.share())
    }

    /// The ends of its 95% interval.
    pub fn interval(&self) -> [f64; 2] {
        [-1.96, 1.96].map(|deviations| elo(self.share() + deviations * self.variance_of_share().sqrt()))
    }

    fn pair_count(&self) -> f64 {
        self.pairs.iter().sum::<u64>().max(1) as f64
    }

    fn mean(&self, of: impl Fn(f64) -> f64) -> f64 {
        self.pairs.iter().zip(0..).map(|(&count, halves)| count as f64 * of(f64::from(halves) / 4.0)).sum::<f64>()
            / self.pair_count()
    }

    /// A few pairs may all be alike by chance, so the spread is at least as if one pair had been swept.
    fn variance_of_share(&self) -> f64 {
        let mean = self.share();
        self.mean(|share| (share - mean).powi(2)).max(0.25 / self.pair_count()) / self.pair_count()
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ([lost, drawn, won], [low, high], percent) = (self.results, self.interval(), 100.0 * self.share());
        write!(
            f,
            "{} games, +{won} ={drawn} -{lost}, {percent:.1}%, Elo {:+.0} [{low:+.0}, {high:+.0}]",
            self.games(),
            self.elo()
        )
    }
}

/// A sequential probability ratio test: is the first engine's lead rather `high` Elo than `low`? It errs one time in
/// twenty either way.
///
/// ```
/// let mut tally = gambol_arena::Tally::default();
/// tally.pairs = [10, 150, 400, 250, 30];
/// assert_eq!(gambol_arena::Sprt { low: 0.0, high: 10.0 }.verdict(&tally), Some(true));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sprt {
    /// The lead that would not be enough.
    pub low: f64,
    /// The lead that would.
    pub high: f64,
}

impl Sprt {
    /// The test ends when the ratio is beyond this either way: ln 19.
    pub const BOUND: f64 = 2.944_438_979;

    /// The log-likelihood ratio (LLR), by the normal approximation.
    pub fn log_likelihood_ratio(&self, tally: &Tally) -> f64 {
        let [low, high] = [self.low, self.high].map(|elo| 1.0 / (1.0 + 10_f64.powf(-elo / 400.0)));
        (high - low) * (2.0 * tally.share() - low - high) / (2.0 * tally.variance_of_share())
    }

    /// Whether `high` is accepted, once the test has ended.
    pub fn verdict(&self, tally: &Tally) -> Option<bool> {
        let ratio = self.log_likelihood_ratio(tally);
        (ratio.abs() >= Self::BOUND && tally.pair_count() >= 10.0).then_some(ratio > 0.0)
    }
}

#[test]
fn the_interval_comes_from_the_pairs() {
    // The mean is 0.55, and the deviation of a pair 0.2449.
    let tally = Tally { results: [40, 100, 60], pairs: [5, 15, 45, 25, 10] };
    assert_eq!(tally.to_string(), "200 games, +60 =100 -40, 55.0%, Elo +35 [+1, +69]");
    assert_eq!(Sprt { low: 0.0, high: 10.0 }.verdict(&tally), None);
    assert_eq!(Sprt { low: 100.0, high: 200.0 }.verdict(&tally), Some(false));
}

#[test]
fn pairs_that_are_all_alike_still_leave_doubt() {
    let tally = Tally { results: [0, 20, 0], pairs: [0, 0, 10, 0, 0] };
    assert_eq!(tally.to_string(), "20 games, +0 =20 -0, 50.0%, Elo +0 [-69, +69]");
}
