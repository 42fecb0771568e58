//! Keeping a search within its limits.

use std::fmt;
use std::time::Duration;

use gambol_traits::Score;

use crate::budget::{Budget, Trend};
use crate::handle::InUse;
use crate::node_counter::NodeCounter;
use crate::value::MATE;
use crate::{Handle, Limits, Line, MAX_DEPTH, Parameters, Progress, Report, real_time};

/// The nodes between two looks at the clock.
pub(crate) const POLL_INTERVAL: u64 = 512;

/// The limits in force.
pub(crate) struct LimitsInForce {
    pub limits: Limits,
    pub budget: Budget,
    /// When they came into force.
    time_before: Duration,
    nodes_before: u64,
}

impl LimitsInForce {
    pub fn impose(limits: Limits, counter: &NodeCounter, parameters: &Parameters) -> Self {
        let budget = Budget::new(&limits, parameters);
        match limits.nodes_per_second {
            None => counter.allow(limits.nodes, budget.hard),
            Some(rate) => {
                let in_nodes = budget.hard.map(|time| (time.as_secs_f64() * rate as f64).round() as u64);
                counter.allow(limits.nodes.into_iter().chain(in_nodes).min(), None);
            }
        }
        Self { limits, budget, time_before: counter.elapsed(), nodes_before: counter.nodes() }
    }

    pub fn time_used(&self, counter: &NodeCounter) -> Duration {
        match self.limits.nodes_per_second {
            None => counter.elapsed().saturating_sub(self.time_before),
            Some(rate) => Duration::from_secs_f64((counter.nodes() - self.nodes_before) as f64 / rate as f64),
        }
    }

    /// Whether a line of this depth and score is all that was asked for, or, on a clock, all that is worth paying for.
    pub fn is_content_with(&self, depth: u32, score: Score, root_moves: usize) -> bool {
        let is_deep_enough = depth >= self.limits.depth.unwrap_or(MAX_DEPTH).min(MAX_DEPTH);
        let has_wanted_mate = match (self.limits.mate, score.mate_moves()) {
            (Some(wanted), Some(found)) => found > 0 && found as u32 <= wanted,
            _ => false,
        };
        let plies_to_mate = MATE - score.centipawns().abs();
        let is_settled = root_moves == 1 || depth as i32 >= 2 * plies_to_mate + 6;
        let would_waste_the_clock = self.limits.time_control.is_some() && is_settled && depth >= 4;
        is_deep_enough || has_wanted_mate || would_waste_the_clock
    }
}

/// Keeps a search of your own within its [`Limits`] and answers to its [`Handle`], as Gambol's search does: clocks,
/// depth, nodes, mates, stopping and pondering.
///
/// ```
/// use gambol_board::Position;
/// use gambol_search::{Handle, Limits, Line, TimeManager};
/// use gambol_traits::Score;
///
/// let (limits, root) = (Limits::new().depth(3), Position::start());
/// let mut time = TimeManager::start(&limits, &Handle::new());
/// while let Some(depth) = time.next_depth() {
///     let best = limits.moves_to_search(&root)[0];
///     if time.count_node() {
///         time.finish_depth(vec![Line::new(vec![best], Score::ZERO, depth)]);
///     }
/// }
/// assert_eq!((time.report().depth(), time.report().nodes()), (3, 3));
/// ```
pub struct TimeManager {
    counter: NodeCounter,
    in_force: LimitsInForce,
    parameters: Parameters,
    lines: Vec<Line>,
    depth: u32,
    /// The nodes that the counter has yet to be told of.
    uncounted: u64,
    /// How many may gather.
    next_poll: u64,
    is_cut_off: bool,
    _in_use: InUse,
}

impl TimeManager {
    /// Starts the clock.
    pub fn start(limits: &Limits, handle: &Handle) -> Self {
        let in_use = handle.begin_search();
        let counter = NodeCounter::start(handle.clone(), real_time());
        let parameters = Parameters::default();
        let in_force = LimitsInForce::impose(limits.clone(), &counter, &parameters);
        Self {
            counter,
            in_force,
            parameters,
            lines: Vec::new(),
            depth: 0,
            uncounted: 0,
            next_poll: 1,
            is_cut_off: false,
            _in_use: in_use,
        }
    }

    /// The depth of the next iteration, if there is to be one. There is always a first.
    pub fn next_depth(&mut self) -> Option<u32> {
        self.poll();
        let used = self.in_force.time_used(&self.counter);
        let is_spent = self.in_force.budget.is_spent(used, Trend::USUAL, &self.parameters);
        if self.depth >= MAX_DEPTH || (self.depth > 0 && (self.is_cut_off || is_spent)) {
            return None;
        }
        self.depth += 1;
        Some(self.depth)
    }

    /// Counts a node, and tells whether the search may go on. The first iteration always may.
    #[inline]
    pub fn count_node(&mut self) -> bool {
        self.uncounted += 1;
        if self.uncounted >= self.next_poll {
            self.poll();
        }
        !self.is_cut_off
    }

    /// Takes the lines of a whole iteration, the best first, and gives the report for the observer.
    pub fn finish_depth(&mut self, lines: Vec<Line>) -> Report {
        self.lines = lines;
        self.report()
    }

    /// The lines of the last whole iteration, with the nodes and the time so far.
    pub fn report(&self) -> Report {
        Report::new(self.lines.clone(), self.counter.nodes() + self.uncounted, self.counter.elapsed())
    }

    #[cold]
    fn poll(&mut self) {
        let Self { counter, depth, .. } = self;
        counter.add_nodes(self.uncounted);
        if let Some(limits) = counter.handle.take_new_limits() {
            self.in_force = LimitsInForce::impose(limits, counter, &self.parameters);
        }
        counter.handle.publish(Progress {
            depth: *depth,
            nodes: counter.nodes(),
            elapsed: counter.elapsed(),
            ..Progress::default()
        });
        let is_over =
            |best: &Line| counter.has_run_out() || self.in_force.is_content_with(best.depth, best.score, usize::MAX);
        self.is_cut_off |= self.lines.first().is_some_and(is_over);
        self.uncounted = 0;
        self.next_poll = counter.nodes_left().clamp(1, POLL_INTERVAL);
    }
}

impl fmt::Debug for TimeManager {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("TimeManager").field("depth", &self.depth).finish_non_exhaustive()
    }
}
