//! Iterative deepening with aspiration windows.

use gambol_traits::Evaluator;

use super::Worker;
use super::node::{Node, Window};
use crate::MAX_DEPTH;
use crate::root_line::RootLine;
use crate::value::{INFINITE, PLY, is_decisive};

impl<'a, E: Evaluator> Worker<'a, E> {
    /// Deepens until called off, and gives the lines found.
    pub fn help(mut self) -> Vec<RootLine> {
        while !self.aborted && self.root.depth < MAX_DEPTH {
            self.deepen();
        }
        self.count_nodes();
        self.root.previous
    }

    /// Goes a ply deeper, by its own search or with the result of a thread or peer that gets there first.
    pub(super) fn deepen(&mut self) {
        self.root.depth += 1;
        if self.finished_elsewhere().is_none() {
            self.search_lines();
        }
        if let Some(lines) = self.finished_elsewhere() {
            self.root.previous.clone_from(lines);
            self.aborted = self.job.counter.has_run_out();
        } else if !self.aborted
            && let Some(iteration) = self.job.iterations.get(self.root.depth as usize)
        {
            iteration.get_or_init(|| self.root.previous.clone());
        }
    }

    pub(super) fn finished_elsewhere(&self) -> Option<&'a Vec<RootLine>> {
        self.job.iterations.get(self.root.depth as usize)?.get()
    }

    fn search_lines(&mut self) {
        for _ in 0..self.job.lines {
            self.root.selective_depth = 0;
            self.search_line();
            if self.aborted {
                break;
            }
            let Some(line) = self.root.leading.take() else { break };
            self.root.finished.push(line);
        }
        self.root.close_iteration(self.job.lines == 1 || !self.aborted);
    }

    /// How many root moves count as tried already. If no further line was within the margin last time, every move is
    /// expected to fail, and is as cheap to refute as a late one.
    pub(super) fn root_moves_counted(&self) -> i32 {
        if self.floor() > -INFINITE && self.root.expected().is_none() { 2 } else { 0 }
    }

    /// The value that the line under way must beat to be wanted.
    fn floor(&self) -> i32 {
        let best = self.root.finished.iter().map(|line| line.value).max();
        match (best, self.job.margin) {
            (Some(best), Some(margin)) => (best - i32::from(margin) - 1).max(-INFINITE),
            _ => -INFINITE,
        }
    }

    /// Guesses a narrow window around the last value, and widens it until the new value lies inside or under the floor.
    fn search_line(&mut self) {
        let position = self.job.game.position();
        let full_depth = self.root.depth as i32;
        let mut delta = self.parameters.aspiration_window;
        let mut window = match self.root.expected() {
            Some(&RootLine { value, .. }) if delta > 0 && full_depth >= 4 && !is_decisive(value) => {
                delta += value * value / 16_384;
                Window { alpha: value - delta, beta: (value + delta).min(INFINITE) }
            }
            _ => Window::FULL,
        };
        // A move that keeps failing high is good at any depth, so its confirmation may be shallower.
        let mut fail_highs = 0;
        let floor = self.floor();
        loop {
            window = Window { alpha: window.alpha.max(floor), beta: window.beta.max(floor + 2) };
            let value = self.search::<true>(Node::new(position, position, window, (full_depth - fail_highs) * PLY, 0));
            if self.aborted {
                return;
            } else if value <= floor && window.alpha == floor {
                self.root.leading = None;
                return;
            } else if value <= window.alpha {
                window = Window { alpha: value - delta, beta: window.alpha.midpoint(window.beta) + 1 };
                fail_highs = 0;
            } else if value >= window.beta {
                window.beta = (value + delta).min(INFINITE);
                fail_highs = if is_decisive(value) { 0 } else { (fail_highs + 1).min(3) };
            } else {
                return;
            }
            delta += delta * self.parameters.aspiration_growth / 100 + 1;
        }
    }
}
