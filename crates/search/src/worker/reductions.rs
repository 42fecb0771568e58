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
    let mut table = [0; 64];
    let mut n = 2;
    let mut sum = 0.0;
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
    /// Internal iterative reduction (IIR): a node that matters but has no TT move was not worth a visit before; a
    /// cheaper one will find it a move.
    #[inline(always)]
    pub(super) fn internal_iterative_reduction<const PV: bool>(&self, node: &mut Node) {
        let least = self.parameters.iir_depth;
        let is_new = node.tt.mv == Move::NULL && node.ply > 0 && !node.is_singular_search();
        if least != 0 && node.plies() >= least.max(2) && is_new && (PV || node.cut_node) {
            node.depth -= PLY;
        }
    }

    /// Hindsight: gives a ply back to a heavily reduced move that improved its side's position, and takes one more from
    /// a reduced move that spoilt it.
    #[inline(always)]
    pub(super) fn hindsight(&self, node: &mut Node) {
        let parent = self.stack.back(node.ply, 1);
        if !self.parameters.hindsight || parent.static_eval == UNKNOWN {
            return;
        }
        let opponents_loss = parent.static_eval + node.static_eval;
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
    pub(super) fn inherits_tt_pv(&self, node: &Node) -> bool {
        node.plies() >= self.parameters.tt_pv_inheritance_depth && self.stack.back(node.ply, 1).tt_pv
    }

    /// The part of a move's reduction that depends only on how late it comes and how it has done before.
    #[inline(always)]
    pub(super) fn base_reduction(&self, node: &Node, number: i32, is_quiet: bool, history: i32) -> i32 {
        let parameters = &self.parameters;
        let by_history = if is_quiet { parameters.lmr_history } else { parameters.lmr_capture_history };
        parameters.lmr_base + ((logarithm(node.plies()) * logarithm(number) * parameters.lmr_scale) >> 12)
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
        if parameters.lmr_scale == 0 || node.plies() < 2 || candidate.number <= 1 + i32::from(node.ply == 0) {
            return 0;
        }
        let tt_capture = node.tt.mv != Move::NULL && node.position.is_capture(node.tt.mv);
        let has_pv_entry = node.tt_pv && node.tt.bound != Bound::None;
        let below_alpha =
            if node.position.is_check() { 0 } else { (node.window.alpha - node.estimate).clamp(-50, 100) };
        let when = |condition: bool, amount: i32| i32::from(condition) * amount;
        let reduction = candidate.base_reduction
            + when(node.cut_node, parameters.lmr_cut_node)
            + when(node.cut_node && node.tt.mv == Move::NULL, parameters.lmr_no_tt_move)
            + when(candidate.is_quiet, parameters.lmr_below_alpha * below_alpha / 100)
            + when(!node.improving, parameters.lmr_not_improving)
            + when(tt_capture && candidate.is_quiet, parameters.lmr_tt_capture)
            + when(self.stack[node.ply + 1].cutoffs > 2, parameters.lmr_many_cutoffs)
            - when(!candidate.is_quiet, parameters.lmr_capture)
            - when(PV, parameters.lmr_pv)
            - when(node.tt_pv, parameters.lmr_tt_pv)
            + when(has_pv_entry && node.tt.value <= node.window.alpha, parameters.lmr_tt_below_alpha)
            - when(has_pv_entry && node.tt.plies >= node.plies(), parameters.lmr_tt_deep)
            - when(gives_check, parameters.lmr_check)
            - when(candidate.is_killer, parameters.lmr_killer)
            - node.correction.abs() * parameters.lmr_correction / 100;
        if reduction < -parameters.lmr_to_extend && node.ply < self.root.depth as usize {
            return -1;
        }
        (reduction / FINE_PLY).clamp(0, (node.plies() - 2).max(0))
    }

    /// LMR re-search: the depth at which to confirm a reduced move that beat alpha: more if it beat the best by far,
    /// less if barely.
    #[inline(always)]
    pub(super) fn research_depth(&self, depth: i32, gain: i32) -> i32 {
        let margin = self.parameters.research_deeper_margin;
        if margin == 0 {
            depth
        } else if gain > margin + 2 * depth / PLY {
            depth + PLY
        } else if gain < depth / PLY {
            depth - PLY
        } else {
            depth
        }
    }
}
