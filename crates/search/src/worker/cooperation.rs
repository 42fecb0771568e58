//! What a thread tells the others about its moves, and learns from them.

use gambol_board::Move;
use gambol_traits::Evaluator;

use super::Worker;
use super::node::Node;
use crate::busy::{BusyMoves, Mark};
use crate::fifty_moves::tt_key;
use crate::value::is_decisive;

impl<'a, E: Evaluator> Worker<'a, E> {
    /// Starts fetching what the other threads have noted of a move, which is seldom in this core's cache.
    #[inline(always)]
    pub(super) fn prefetch_marks(&self, node: &Node, mv: Move) {
        if let Some((busy, fail_lows)) = self.busy_moves(node).zip(self.job.fail_lows.as_ref()) {
            let mark = Mark::new(tt_key(node.position), mv);
            busy.prefetch(mark);
            fail_lows.prefetch(mark);
        }
    }

    #[inline(always)]
    pub(super) fn is_busy(&self, node: &Node, mv: Move) -> bool {
        self.busy_moves(node).is_some_and(|busy| busy.contains(Mark::new(tt_key(node.position), mv)))
    }

    /// Runs the null-window `search` of a move with the move marked as busy, unless it is already known to fail.
    #[inline(always)]
    pub(super) fn search_marked_busy(&mut self, node: &Node, mv: Move, search: impl FnOnce(&mut Self) -> i32) -> i32 {
        let busy = self.busy_moves(node);
        let mark = Mark::new(tt_key(node.position), mv);
        let plies = node.plies();
        let fail_lows = self.job.fail_lows.as_ref();
        if let Some(busy) = busy {
            match fail_lows.and_then(|fail_lows| fail_lows.at_most(mark, plies)) {
                Some(value) if value <= node.window.alpha => return value,
                _ => busy.insert(mark),
            }
            self.outbox.enter(plies, mark);
        }
        let value = search(self);
        if let Some(busy) = busy {
            // A mate's value depends on the way to the node.
            if let Some(fail_lows) = fail_lows
                && value <= node.window.alpha
                && !is_decisive(value)
                && !self.aborted
            {
                fail_lows.record(mark, plies, value);
            }
            busy.remove(mark);
            self.outbox.leave(plies);
        }
        value
    }

    #[inline(always)]
    fn busy_moves(&self, node: &Node) -> Option<&'a BusyMoves> {
        if node.plies() >= self.parameters.deferral_depth { self.job.busy.as_deref() } else { None }
    }
}
