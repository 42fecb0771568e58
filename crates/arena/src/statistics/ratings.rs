//! Ratings of greatest likelihood, by the logistic model of Bradley and Terry, with a draw as half a win.

use std::collections::BTreeMap;

use super::{DEVIATIONS, ELO_PER_LOGIT, Tally, logistic};

/// One player's rating.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Rating {
    /// Its lead over the mean of its group.
    pub elo: f64,
    /// The ends of the 95% interval of that lead.
    pub interval: [f64; 2],
    /// Its group, from 0. No chain of games joins two groups, so their ratings cannot be compared.
    pub group: usize,
}

/// The ratings of all the players of some [`Standings`](super::Standings).
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Ratings {
    /// In the order of the standings.
    pub players: Vec<Rating>,
    /// Whether some players took no point from the rest. No finite ratings fit that, so each player of the group was
    /// given one more game, a draw, shared among its opponents.
    pub has_added_draws: bool,
}

/// The games between two players of a group.
struct Edge {
    ends: [usize; 2],
    /// For the first of the two.
    tally: Tally,
    added_draws: f64,
}

impl Ratings {
    pub(super) fn fit(players: usize, tallies: &BTreeMap<[usize; 2], Tally>) -> Self {
        let mut ratings = Self { players: vec![Rating::default(); players], has_added_draws: false };
        let mut opponents = vec![Vec::new(); players];
        for &[first, second] in tallies.keys() {
            opponents[first].push(second);
            opponents[second].push(first);
        }
        let mut is_rated = vec![false; players];
        let mut group = 0;
        while let Some(founder) = is_rated.iter().position(|is_rated| !is_rated) {
            let members = reachable(founder, &opponents);
            let mut edges = Vec::new();
            for (first, &player) in members.iter().enumerate() {
                for (&[_, opponent], &tally) in tallies.range([player, 0]..[player + 1, 0]) {
                    let second = members.partition_point(|&member| member < opponent);
                    edges.push(Edge { ends: [first, second], tally, added_draws: 0.0 });
                }
            }
            if members.len() > 2 && !has_finite_ratings(members.len(), &edges) {
                ratings.has_added_draws = true;
                for edge in &mut edges {
                    edge.added_draws = edge.ends.iter().map(|&end| 0.5 / opponents[members[end]].len() as f64).sum();
                }
            }
            for (&member, rating) in members.iter().zip(rate_group(members.len(), &edges)) {
                ratings.players[member] = Rating { group, ..rating };
                is_rated[member] = true;
            }
            group += 1;
        }
        ratings
    }
}

/// In ascending order.
fn reachable(start: usize, neighbours: &[Vec<usize>]) -> Vec<usize> {
    let mut found = std::collections::BTreeSet::from([start]);
    let mut unvisited = vec![start];
    while let Some(player) = unvisited.pop() {
        unvisited.extend(neighbours[player].iter().filter(|&&neighbour| found.insert(neighbour)));
    }
    found.into_iter().collect()
}

/// They exist if a chain of points taken leads from every player to every other.
fn has_finite_ratings(size: usize, edges: &[Edge]) -> bool {
    let mut took_from = vec![Vec::new(); size];
    let mut gave_to = vec![Vec::new(); size];
    for &Edge { ends: [first, second], tally, .. } in edges {
        for (taker, giver, points) in [(first, second, tally.points()), (second, first, tally.reversed().points())] {
            if points > 0.0 {
                took_from[taker].push(giver);
                gave_to[giver].push(taker);
            }
        }
    }
    reachable(0, &took_from).len() == size && reachable(0, &gave_to).len() == size
}

fn rate_group(size: usize, edges: &[Edge]) -> Vec<Rating> {
    // Two players have a closed form, whose interval need not be symmetric.
    if let [Edge { tally, .. }] = edges {
        let half =
            |tally: Tally| Rating { elo: tally.elo() / 2.0, interval: tally.interval().map(|end| end / 2.0), group: 0 };
        return vec![half(*tally), half(tally.reversed())];
    }
    let logits = best_logits(size, edges);
    let curvatures: Vec<_> = edges.iter().map(|edge| edge.curvature(&logits)).collect();
    let spreads: Vec<_> = edges.iter().map(|edge| edge.spread(&logits)).collect();
    let rate = |player: usize| {
        // A point more on an edge moves this rating by the difference of the influences at its ends.
        let mut lead = vec![-1.0 / size as f64; size];
        lead[player] += 1.0;
        let influence = solve(edges, &curvatures, lead);
        let variance: f64 =
            edges.iter().zip(&spreads).map(|(edge, spread)| spread * edge.difference(&influence).powi(2)).sum();
        let elo = ELO_PER_LOGIT * logits[player];
        let margin = DEVIATIONS * ELO_PER_LOGIT * variance.sqrt();
        Rating { elo, interval: [elo - margin, elo + margin], group: 0 }
    };
    (0..size).map(rate).collect()
}

impl Edge {
    fn difference(&self, values: &[f64]) -> f64 {
        values[self.ends[0]] - values[self.ends[1]]
    }

    fn games(&self) -> f64 {
        self.tally.games() as f64 + self.added_draws
    }

    /// The first player's points beyond what these ratings expect.
    fn surplus(&self, logits: &[f64]) -> f64 {
        self.tally.points() + self.added_draws / 2.0 - self.games() * logistic(self.difference(logits))
    }

    /// How fast the expected points grow with the lead.
    fn curvature(&self, logits: &[f64]) -> f64 {
        let share = logistic(self.difference(logits));
        self.games() * (share * (1.0 - share)).max(1e-12)
    }

    /// The variance of the points. A few games may fit by chance, so it is at least that of four with no draws.
    fn spread(&self, logits: &[f64]) -> f64 {
        let share = logistic(self.difference(logits));
        let least = self.games().min(4.0) * share * (1.0 - share);
        (self.tally.spread(share) + self.added_draws * (0.5 - share).powi(2)).max(least)
    }
}

/// By Newton's method, with a mean of zero.
fn best_logits(size: usize, edges: &[Edge]) -> Vec<f64> {
    const MOST_STEPS: usize = 200;
    let mut logits = vec![0.0; size];
    for _ in 0..MOST_STEPS {
        let surpluses = net_flows(size, edges, edges.iter().map(|edge| edge.surplus(&logits)));
        let curvatures: Vec<_> = edges.iter().map(|edge| edge.curvature(&logits)).collect();
        let step = solve(edges, &curvatures, surpluses);
        // A long step may overshoot.
        let length = edges.iter().map(|edge| edge.difference(&step).abs()).fold(0.0, f64::max);
        add_scaled(&mut logits, 1.0 / length.max(1.0), &step);
        if length < 1e-7 {
            break;
        }
    }
    let mean = logits.iter().sum::<f64>() / size as f64;
    logits.iter().map(|logit| logit - mean).collect()
}

/// For each player, the sum of a quantity that each edge gives to its first end and takes from its second.
fn net_flows(size: usize, edges: &[Edge], flows: impl Iterator<Item = f64>) -> Vec<f64> {
    let mut sums = vec![0.0; size];
    for (edge, flow) in edges.iter().zip(flows) {
        sums[edge.ends[0]] += flow;
        sums[edge.ends[1]] -= flow;
    }
    sums
}

/// The changes of the logits that change the players' expected points by `wanted`, which sums to zero. Conjugate
/// gradients need only the edges, so many players who seldom met cost little.
fn solve(edges: &[Edge], curvatures: &[f64], wanted: Vec<f64>) -> Vec<f64> {
    let size = wanted.len();
    let mut solution = vec![0.0; size];
    let mut direction = wanted.clone();
    let mut residual = wanted;
    let mut error = dot(&residual, &residual);
    let tolerance = (error * 1e-12).max(1e-20);
    for _ in 0..10 * size {
        if error <= tolerance {
            break;
        }
        let flows = edges.iter().zip(curvatures).map(|(edge, curvature)| curvature * edge.difference(&direction));
        let change = net_flows(size, edges, flows);
        let length = error / dot(&direction, &change);
        if !length.is_finite() {
            break;
        }
        add_scaled(&mut solution, length, &direction);
        add_scaled(&mut residual, -length, &change);
        let last_error = std::mem::replace(&mut error, dot(&residual, &residual));
        for (direction, residual) in direction.iter_mut().zip(&residual) {
            *direction = residual + *direction * error / last_error;
        }
    }
    solution
}

fn dot(first: &[f64], second: &[f64]) -> f64 {
    first.iter().zip(second).map(|(first, second)| first * second).sum()
}

fn add_scaled(sums: &mut [f64], factor: f64, terms: &[f64]) {
    for (sum, term) in sums.iter_mut().zip(terms) {
        *sum += factor * term;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn singles(singles: [u64; 3]) -> Tally {
        Tally { singles, ..Tally::default() }
    }

    #[test]
    fn the_intervals_hold_the_true_ratings_nineteen_times_in_twenty() {
        let truth = [200.0, 50.0, -50.0, -200.0];
        let mut random = fastrand::Rng::with_seed(1);
        let mut held = 0;
        for _ in 0..500 {
            let mut tallies = BTreeMap::new();
            for ends @ [first, second] in [[0, 1], [0, 2], [1, 2], [1, 3], [2, 3]] {
                let share = logistic((truth[first] - truth[second]) / ELO_PER_LOGIT);
                let mut play = || usize::from(random.f64() < share) + usize::from(random.f64() < share);
                let tally: &mut Tally = tallies.entry(ends).or_default();
                (0..50).for_each(|_| tally.add_pair([play(), play()]));
            }
            let ratings = Ratings::fit(4, &tallies).players;
            held += ratings
                .iter()
                .zip(truth)
                .filter(|(rating, elo)| (rating.interval[0]..rating.interval[1]).contains(elo))
                .count();
        }
        assert!((1860..1940).contains(&held), "{held} of 2000");
    }

    #[test]
    fn a_chain_adds_its_differences() {
        let ratings =
            Ratings::fit(3, &BTreeMap::from([([0, 1], singles([10, 0, 100])), ([1, 2], singles([1, 0, 10]))]));
        let elos: Vec<_> = ratings.players.iter().map(|rating| rating.elo.round() as i32).collect();
        assert_eq!((elos, ratings.has_added_draws), (vec![400, 0, -400], false));
    }

    #[test]
    fn sweeps_and_strangers_are_told() {
        let tallies = [([0, 1], singles([5, 0, 5])), ([1, 2], singles([0, 0, 9])), ([3, 4], singles([1, 1, 1]))];
        let ratings = Ratings::fit(6, &BTreeMap::from(tallies));
        assert!(ratings.has_added_draws && (-600.0..-200.0).contains(&ratings.players[2].elo));
        assert_eq!(ratings.players.iter().map(|rating| rating.group).collect::<Vec<_>>(), [0, 0, 0, 1, 1, 2]);
    }
}
