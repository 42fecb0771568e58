//! The fixed search whose node count tells one build's play from another's.

use std::fmt;
use std::time::Duration;

use gambol_board::Game;

use crate::{Request, SearchError, Session, Thought};

/// From engine games, at every fifth ply from the opening to the ending.
const POSITIONS: &str = include_str!("bench_positions.txt");

/// The total of a [bench](Session::bench). It displays as test frameworks expect: `2000000 nodes 1200000 nps`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Bench {
    /// On one thread they are the same on every run and machine.
    pub nodes: u64,
    /// The time that it took.
    pub elapsed: Duration,
}

impl Bench {
    /// The usual depth.
    pub const DEPTH: u32 = 13;
}

impl fmt::Display for Bench {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} nodes {:.0} nps", self.nodes, self.nodes as f64 / self.elapsed.as_secs_f64().max(1e-6))
    }
}

impl Session {
    /// Searches 24 positions, each with nothing remembered, and shows the result of each.
    ///
    /// # Errors
    /// As [`analyse`](Self::analyse).
    pub fn bench(&mut self, request: &Request, mut show: impl FnMut(&Thought)) -> Result<Bench, SearchError> {
        let started = self.now();
        let mut nodes = 0;
        for position in POSITIONS.lines().filter_map(|fen| fen.parse().ok()) {
            self.forget();
            let thought = self.analyse(&Game::new(position), request)?;
            nodes += thought.report.nodes();
            show(&thought);
        }
        self.forget();
        Ok(Bench { nodes, elapsed: self.now().saturating_sub(started) })
    }
}
