//! Moves and nodes that are searched less deep than the rest.

use gambol_board::Move;
use gambol_traits::Evaluator;
use gambol_tt::Bound;

use super::Worker;
use super::candidate::Candidate;
use super::node::Node;
use crate::value::{FINE_PLY, PLY, UNKNOWN, is_decisive};

/// 64 ln(n), by summing 1/x, so that it is the same on every machine.
const LOGARITHMS: [i32; 64] = {
    let (mut table, mut n, mut sum) = ([0; 64], 2, 0.0);
    while n < 64 {
        let x = n as f64;
        sum += (1.0 / (x - 1.0) + 4.0 / (x - 0.5) + 1.0 / x) / 6.0;
        table[n] = (64.0 * sum + 0.5) as i32;
        n += 1;
    }
    table
};

#[inline]
fn logarithm(n: i32) -> i32 {
    LOGARITHMS[n.clamp(0, 63) as usize]
}

impl<E: Evaluator> Worker<'_, E> {
    /// Internal iterative reduction (IIR): a node that matters but has no table move was not worth a visit before; a
    /// cheaper one will find it a move.
    #[inline(always)]
    pub(super) fn reduce_without_table_move<const PV: bool>(&self, node: &mut Node) {
        let least = self.parameters.internal_reduction_depth;
        let is_new = node.stored.mv == Move::NULL && node.ply > 0 && !node.tests_singularity();
        if least != 0 && node.plies() >= least.max(2) && is_new && (PV || node.expects_cutoff) {
            node.depth -= PLY;
        }
    }

    /// Hindsight: gives a ply back to a heavily reduced move that improved its side's position, and takes one more from
    /// a reduced move that spoilt it.
    #[inline(always)]
    pub(super) fn reconsider_reduction(&self, node: &mut Node) {
        let parent = self.stack.back(node.ply, 1);
        if self.parameters.hindsight == 0 || parent.evaluation == UNKNOWN {
            return;
        }
        let opponents_loss = parent.evaluation + node.evaluation;
        if parent.reduction >= 3 && opponents_loss < 0 {
            node.depth += PLY;
        } else if parent.reduction >= 1 && node.plies() >= 2 && opponents_loss > self.parameters.hindsight_margin {
            node.depth -= PLY;
        }
    }

    /// Once a move has raised alpha, a still better one is the less likely.
    #[inline(always)]
    pub(super) fn reduce_after_raising_alpha(&self, node: &mut Node) {
        let least = self.parameters.raised_alpha_depth;
        if least != 0
            && (least.max(2)..least + 10).contains(&node.plies())
            && node.ply > 0
            && !is_decisive(node.window.alpha)
        {
            node.depth -= PLY;
        }
    }

    /// Whether a node that fails low is to be reduced as little as its parent: the move between them is good.
    #[inline(always)]
    pub(super) fn inherits_principal(&self, node: &Node) -> bool {
        node.plies() >= self.parameters.principal_inheritance_depth && self.stack.back(node.ply, 1).was_principal
    }

    /// The part of a move's reduction that depends only on how late it comes and how it has done before.
    #[inline(always)]
    pub(super) fn base_reduction(&self, node: &Node, number: i32, is_quiet: bool, history: i32) -> i32 {
        let parameters = &self.parameters;
        let by_history = if is_quiet { parameters.reduction_history } else { parameters.reduction_capture_history };
        parameters.reduction_base + ((logarithm(node.plies()) * logarithm(number) * parameters.reduction_scale) >> 12)
            - history * by_history / 8192
    }

    /// Late-move reduction (LMR): by how many plies a late move is first searched less deep. One that has
    /// everything in its favour is searched a ply deeper.
    #[inline(always)]
    pub(super) fn late_move_reduction<const PV: bool>(
        &self,
        node: &Node,
        candidate: &Candidate,
        gives_check: bool,
    ) -> i32 {
        let parameters = &self.parameters;
        if parameters.reduction_scale == 0 || node.plies() < 2 || candidate.number <= 1 + i32::from(node.ply == 0) {
            return 0;
        }
        let table_move_captures = node.stored.mv != Move::NULL && node.position.is_capture(node.stored.mv);
        let was_stored_as_principal = node.was_principal && node.stored.bound != Bound::None;
        let below_alpha =
            if node.position.is_check() { 0 } else { (node.window.alpha - node.estimate).clamp(-50, 100) };
        let when = |condition: bool, amount: i32| i32::from(condition) * amount;
        let reduction = candidate.base_reduction
            + when(node.expects_cutoff, parameters.reduction_cut_node)
            + when(node.expects_cutoff && node.stored.mv == Move::NULL, parameters.reduction_no_table_move)
            + when(candidate.is_quiet, parameters.reduction_below_alpha * below_alpha / 100)
            + when(!node.improving, parameters.reduction_not_improving)
            + when(table_move_captures && candidate.is_quiet, parameters.reduction_table_capture)
            + when(self.stack[node.ply + 1].cutoffs > 2, parameters.reduction_many_cutoffs)
            - when(!candidate.is_quiet, parameters.reduction_capture)
            - when(PV, parameters.reduction_principal)
            - when(node.was_principal, parameters.reduction_was_principal)
            + when(
                was_stored_as_principal && node.stored.value <= node.window.alpha,
                parameters.reduction_table_below_alpha,
            )
            - when(was_stored_as_principal && node.stored.plies >= node.plies(), parameters.reduction_table_deep)
            - when(gives_check, parameters.reduction_check)
            - when(candidate.is_killer, parameters.reduction_killer)
            - node.correction.abs() * parameters.reduction_correction / 100;
        if reduction < -parameters.reduction_to_extend && node.ply < self.root.depth as usize {
            return -1;
        }
        (reduction / FINE_PLY).clamp(0, (node.plies() - 2).max(0))
    }

    /// LMR re-search: the depth at which to confirm a reduced move that beat alpha: more if it beat the best by far,
    /// less if barely.
    #[inline(always)]
    pub(super) fn confirmation_depth(&self, depth: i32, gain: i32) -> i32 {
        match self.parameters.research_deeper_margin {
            0 => depth,
            margin if gain > margin + 2 * depth / PLY => depth + PLY,
            _ if gain < depth / PLY => depth - PLY,
            _ => depth,
        }
    }
}
