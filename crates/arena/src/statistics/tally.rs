//! The results between two engines.

use std::fmt;

use super::{DEVIATIONS, ELO_PER_LOGIT};
use crate::Pair;

/// The results of a match, for the first engine. It displays as `100 games, +30 =50 -20, 55.0%, Elo +35 [-5, +76]`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tally {
    /// The games lost, drawn and won.
    pub results: [u64; 3],
    /// The pairs by their half points, from 0 to 4 ("pentanomial").
    pub pairs: [u64; 5],
    /// The games lost, drawn and won that belong to no pair.
    pub singles: [u64; 3],
}

/// A sweep is shown as 1200.
fn elo(share: f64) -> f64 {
    let share = share.clamp(0.001, 0.999);
    ELO_PER_LOGIT * (share / (1.0 - share)).ln()
}

impl Tally {
    /// Counts a pair.
    pub fn add(&mut self, pair: &Pair) {
        self.add_pair([pair[0].half_points(), pair[1].half_points()]);
    }

    pub(super) const fn add_pair(&mut self, [first, second]: [usize; 2]) {
        self.results[first] += 1;
        self.results[second] += 1;
        self.pairs[first + second] += 1;
    }

    pub(super) const fn add_single(&mut self, half_points: usize) {
        self.results[half_points] += 1;
        self.singles[half_points] += 1;
    }

    /// The same results for the other engine.
    #[must_use]
    pub fn reversed(mut self) -> Self {
        self.results.reverse();
        self.pairs.reverse();
        self.singles.reverse();
        self
    }

    /// The games so far.
    pub fn games(&self) -> u64 {
        2 * self.pairs.iter().sum::<u64>() + self.singles.iter().sum::<u64>()
    }

    /// The first engine's points.
    pub fn points(&self) -> f64 {
        self.sum(|points, _| points)
    }

    /// The first engine's share of the points; a half before any game.
    pub fn share(&self) -> f64 {
        if self.games() == 0 { 0.5 } else { self.points() / self.games() as f64 }
    }

    /// The first engine's lead in Elo.
    pub fn elo(&self) -> f64 {
        elo(self.share())
    }

    /// The ends of its 95% interval.
    pub fn interval(&self) -> [f64; 2] {
        let margin = DEVIATIONS * self.variance_of_share().sqrt();
        [self.share() - margin, self.share() + margin].map(elo)
    }

    /// The lead in normalised Elo, which measures it against the spread of the results. A test's length then hardly
    /// depends on how many games are drawn.
    pub fn normalized_elo(&self) -> f64 {
        let deviation_of_a_game = (self.variance_of_share() * self.games().max(1) as f64).sqrt();
        2.0 * ELO_PER_LOGIT * (self.share() - 0.5) / deviation_of_a_game
    }

    /// Sums a function of the points and games of each pair and single game.
    fn sum(&self, of: impl Fn(f64, f64) -> f64) -> f64 {
        let part = |counts: &[u64], games| -> f64 {
            counts.iter().zip(0..).map(|(&count, halves)| count as f64 * of(f64::from(halves) / 2.0, games)).sum()
        };
        part(&self.pairs, 2.0) + part(&self.singles, 1.0)
    }

    /// The variance of the points, if this share is expected.
    pub(super) fn spread(&self, share: f64) -> f64 {
        self.sum(|points, games| (points - games * share).powi(2))
    }

    /// A few pairs may all be alike by chance, so the spread is at least as if one pair had been swept.
    pub(super) fn variance_of_share(&self) -> f64 {
        self.spread(self.share()).max(1.0) / (self.games().max(1) as f64).powi(2)
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let games = self.games();
        if games == 0 {
            return f.write_str("0 games");
        }
        let [lost, drawn, won] = self.results;
        let [low, high] = self.interval();
        let noun = if games == 1 { "game" } else { "games" };
        write!(f, "{games} {noun}, +{won} ={drawn} -{lost}, {:.1}%, ", 100.0 * self.share())?;
        write!(f, "Elo {:+} [{:+}, {:+}]", self.elo().round() as i32, low.round() as i32, high.round() as i32)
    }
}

#[test]
fn the_interval_comes_from_the_pairs() {
    // The mean is 0.55, and the deviation of a pair 0.2449.
    let tally = Tally { results: [40, 100, 60], pairs: [5, 15, 45, 25, 10], ..Tally::default() };
    assert_eq!(tally.to_string(), "200 games, +60 =100 -40, 55.0%, Elo +35 [+1, +69]");
    // 0.05 / (0.2449 * sqrt 2) * 800 / ln 10.
    assert_eq!(format!("{:.1}", tally.normalized_elo()), "50.1");
}

#[test]
fn pairs_that_are_all_alike_still_leave_doubt() {
    let tally = Tally { results: [0, 20, 0], pairs: [0, 0, 10, 0, 0], ..Tally::default() };
    assert_eq!(tally.to_string(), "20 games, +0 =20 -0, 50.0%, Elo +0 [-69, +69]");
}
