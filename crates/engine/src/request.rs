//! What a search is asked to do.

use std::time::Duration;

use gambol_board::Move;
use gambol_search::{Limits, TimeControl};

use crate::task::Course;

/// The limits of one search; the first to be reached ends it. With none, it runs until it is stopped.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Request {
    /// The greatest depth, in plies.
    pub depth: Option<u32>,
    /// The most nodes.
    pub nodes: Option<u64>,
    /// Ends on finding a mate in so many moves.
    pub mate: Option<u32>,
    /// The most time.
    pub move_time: Option<Duration>,
    /// The mover's clock.
    pub time_control: Option<TimeControl>,
    /// The only moves to consider; empty means all.
    pub root_moves: Vec<Move>,
    /// Whether the opponent is still thinking. Time then counts from [`ponder_hit`](crate::Session::ponder_hit), and
    /// the answer waits for it.
    pub ponder: bool,
    /// Whether only the best move will do: no book, level, desire or study applies, and no limit from an option.
    pub analysis: bool,
}

impl Request {
    /// A request for a move at this depth.
    pub fn to_depth(plies: u32) -> Self {
        Self { depth: Some(plies), ..Self::default() }
    }

    /// Whether it has no limit.
    pub fn is_endless(&self) -> bool {
        self.depth.is_none() && self.nodes.is_none() && self.mate.is_none() && !self.is_timed()
    }

    fn is_timed(&self) -> bool {
        self.move_time.is_some() || self.time_control.is_some()
    }

    pub(crate) fn course(&self) -> Course {
        if self.ponder {
            Course::Pondering
        } else if self.is_endless() {
            Course::Endless
        } else {
            Course::Bounded
        }
    }

    /// The limits that hold now: none of time while pondering.
    pub(crate) fn limits(&self) -> Limits {
        let mut limits = Limits::new().root_moves(self.root_moves.iter().copied());
        if let Some(depth) = self.depth {
            limits = limits.depth(depth);
        }
        if let Some(nodes) = self.nodes {
            limits = limits.nodes(nodes);
        }
        if let Some(moves) = self.mate {
            limits = limits.mate(moves);
        }
        if self.ponder {
            return limits;
        }
        if let Some(time) = self.move_time {
            limits = limits.move_time(time);
        }
        if let Some(clock) = self.time_control {
            limits = limits.time_control(clock);
        }
        limits
    }
}

/// Lowers `limit` to `cap`, where `None` is no limit.
pub(crate) fn tighten<T: Ord>(limit: &mut Option<T>, cap: Option<T>) {
    *limit = limit.take().into_iter().chain(cap).min();
}
