//! Mates that the table knows: using them, and playing them out on a principal variation.

use std::ops::ControlFlow::{Break, Continue};

use gambol_traits::Evaluator;
use gambol_tt::Bound;

use super::Worker;
use super::node::{Node, Step, Window};
use crate::fifty_moves::FIFTY_MOVES;
use crate::value::{DRAW, MATE, PLY};

/// Finding a step of a mate again may take this many nodes, and an eighth of those searched so far.
const LEAST_ALLOWANCE: u64 = 2_000;

impl<E: Evaluator> Worker<'_, E> {
    /// A stored mate holds at any depth, if it comes within the fifty moves. So it is not lost where the depth left
    /// could not find it again, and the engine does not wander between mates that it cannot see to their end.
    pub(super) fn use_tt_mate<const PV: bool>(&mut self, node: &mut Node) -> Step {
        let mate = node.tt.value;
        let distance = MATE - mate.abs() - node.ply as i32;
        if distance + node.position.halfmove_clock() as i32 > FIFTY_MOVES {
            node.tt.bound = Bound::None;
        }
        if !node.tt.proves_mate() || node.ply == 0 || node.follows_mate {
            return Continue(());
        }
        let ends_here = if !PV {
            node.tt.settles(node.window.beta)
        } else if node.window.bound_of(mate) == Bound::Exact {
            return Break(self.follow_mate(node));
        } else {
            node.plies() < distance
        };
        if ends_here { Break(mate) } else { Continue(()) }
    }

    /// Searches on past the horizon, so that the line reaches the mate. One ply is usually enough, since the table
    /// answers for each move. If the proof has been overwritten and is not found again, the line ends here.
    #[cold]
    fn follow_mate(&mut self, node: &Node) -> i32 {
        let mate = node.tt.value;
        let window = if mate > DRAW {
            Window { alpha: mate - 1, ..node.window }
        } else {
            Window { beta: mate + 1, ..node.window }
        };
        let give_up_at = self.nodes + LEAST_ALLOWANCE + self.nodes / 8;
        let least = node.plies().max(1);
        for plies in least..=least.max(self.root.depth as i32) {
            let mut again = node.again(window, plies * PLY);
            again.follows_mate = true;
            let value = self.search::<true>(again);
            let is_as_fast = if mate > DRAW { value >= mate } else { value <= mate };
            if is_as_fast || self.aborted {
                return value;
            }
            if self.nodes > give_up_at {
                break;
            }
        }
        self.pv_table.clear(node.ply);
        mate
    }
}
