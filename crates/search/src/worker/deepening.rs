//! Iterative deepening with aspiration windows.

use gambol_traits::Evaluator;

use super::Worker;
use super::node::{Node, Window};
use super::root::RootLine;
use crate::MAX_DEPTH;
use crate::value::{INFINITE, PLY, is_decisive};

impl<E: Evaluator> Worker<'_, E> {
    /// Deepens until called off, and gives the lines found.
    pub fn help(mut self) -> Vec<RootLine> {
        while !self.aborted && self.root.depth < MAX_DEPTH {
            self.deepen();
        }
        self.count_nodes();
        self.root.previous
    }

    /// Searches each line a ply deeper.
    pub(super) fn deepen(&mut self) {
        self.root.depth += 1;
        for _ in 0..self.job.lines {
            self.root.selective_depth = 0;
            self.search_line();
            if self.aborted {
                break;
            }
            self.root.finished.extend(self.root.leading.take());
        }
        self.root.close_iteration(self.job.lines);
    }

    /// Guesses a narrow window around the last value, and widens it until the new value lies inside.
    fn search_line(&mut self) {
        let (position, full_depth) = (self.job.game.position(), self.root.depth as i32);
        let mut step = self.parameters.aspiration_window;
        let mut window = match self.root.expected() {
            Some(&RootLine { value, .. }) if step > 0 && full_depth >= 4 && !is_decisive(value) => {
                step += value * value / 16_384;
                Window { alpha: (value - step).max(-INFINITE), beta: (value + step).min(INFINITE) }
            }
            _ => Window::FULL,
        };
        // A move that keeps failing high is good at any depth, so its confirmation may be shallower.
        let mut shortfall = 0;
        loop {
            let value = self.search::<true>(Node::new(position, position, window, (full_depth - shortfall) * PLY, 0));
            if self.aborted {
                return;
            } else if value <= window.alpha {
                window = Window { alpha: (value - step).max(-INFINITE), beta: window.alpha.midpoint(window.beta) + 1 };
                shortfall = 0;
            } else if value >= window.beta {
                window.beta = (value + step).min(INFINITE);
                shortfall = if is_decisive(value) { 0 } else { (shortfall + 1).min(3) };
            } else {
                return;
            }
            step += step / 2 + 1;
        }
    }
}
