//! Moves that are searched deeper than the rest.

use std::ops::ControlFlow::{self, Break, Continue};

use gambol_board::{Move, PieceKind};
use gambol_traits::Evaluator;
use gambol_tt::Bound;

use super::Worker;
use super::candidate::Candidate;
use super::node::{Node, Window};
use crate::value::{PLY, is_decisive};

/// Shallower iterations would only retrace the last search's line.
const DEEP_ITERATION: u32 = 8;

impl<E: Evaluator> Worker<'_, E> {
    /// A move's extension in quarter plies, or the node's value if the test for singularity settles it.
    #[inline(always)]
    pub(super) fn extension<const PV: bool>(&mut self, node: &Node, candidate: &Candidate) -> ControlFlow<i32, i32> {
        if node.ply == 0 || !self.may_extend(node) {
            Continue(0)
        } else if candidate.mv == node.tt.mv && self.may_be_singular(node) {
            self.singular_extension::<PV>(node, candidate)
        } else if candidate.mv == node.tt.mv && self.seems_singular(node) {
            Continue(PLY)
        } else {
            Continue(self.tactical_extension(node, candidate.mv))
        }
    }

    /// A principal variation does not end in quiescence on a move that a deeper search has chosen.
    #[inline(always)]
    pub(super) fn pv_depth(&self, node: &Node, mv: Move, depth: i32) -> i32 {
        let least = self.parameters.extend_pv_depth;
        let goes_on = least != 0 && mv == node.tt.mv && node.tt.plies >= least;
        if goes_on && self.root.depth >= DEEP_ITERATION && self.may_extend(node) { depth.max(PLY) } else { depth }
    }

    /// No line grows beyond twice the iteration's depth.
    #[inline(always)]
    fn may_extend(&self, node: &Node) -> bool {
        node.ply < 2 * self.root.depth as usize
    }

    /// Spike's four extensions, together at most a ply.
    #[inline(always)]
    fn tactical_extension(&self, node: &Node, mv: Move) -> i32 {
        let parameters = &self.parameters;
        let position = node.position;
        let last = self.stack.back(node.ply, 1);
        let restores_balance =
            |lost: PieceKind| position.captured_kind(mv).map(PieceKind::exchange_value) == Some(lost.exchange_value());
        let recaptures = mv.to() == last.mv.to() && last.captured.is_some_and(restores_balance);
        let reaches_seventh =
            mv.to().relative_to(position.side_to_move()).rank() == 6 && position.moved_kind(mv) == PieceKind::Pawn;
        let quarters = parameters.extend_check_evasion * i32::from(position.is_check())
            + parameters.extend_recapture * i32::from(recaptures)
            + parameters.extend_pawn_to_seventh * i32::from(reaches_seventh)
            + parameters.extend_null_move_threat * i32::from(node.faces_mate_threat);
        quarters.min(PLY)
    }

    #[inline(always)]
    fn may_be_singular(&self, node: &Node) -> bool {
        self.parameters.singular_depth != 0
            && node.plies() >= self.parameters.singular_depth.max(3)
            && node.tt.bound.is_at_least()
            && node.tt.plies >= node.plies() - 3
            && !is_decisive(node.tt.value)
    }

    /// Low-depth singular extension (LDSE): a move that cut off though the position looks bad is likely the only one.
    #[inline(always)]
    fn seems_singular(&self, node: &Node) -> bool {
        let margin = self.parameters.singular_shallow_margin;
        margin != 0
            && node.plies() < self.parameters.singular_depth
            && node.cut_node
            && node.tt.bound == Bound::Lower
            && !node.position.is_check()
            && node.static_eval + margin <= node.window.alpha
    }

    /// Singular extension and multi-cut: searches the other moves at half depth. If none comes near the TT move, it
    /// alone holds the position and deserves more depth; if another also reaches beta, the node will be cut one way or
    /// the other.
    #[inline(never)]
    fn singular_extension<const PV: bool>(&mut self, node: &Node, candidate: &Candidate) -> ControlFlow<i32, i32> {
        let margin = self.parameters.singular_margin + self.parameters.singular_tt_pv * i32::from(!PV && node.tt_pv);
        let target = node.tt.value - margin * node.plies() / 16;
        let mut others =
            node.again(Window::reaching(target), (node.plies() - 1) / 2 * PLY).with_cut_node(node.cut_node);
        others.excluded = candidate.mv;
        others.tt_pv = node.tt_pv;
        let value = self.search::<false>(others);

        let parameters = &self.parameters;
        let plies = if value < target {
            let gap = target - value - i32::from(PV) * parameters.singular_pv_margin;
            let horizon = node.ply as i32 + node.plies();
            let doubles = 100 * horizon < parameters.singular_horizon_percent * self.root.depth as i32
                && gap > parameters.singular_double_margin;
            let triples = doubles && candidate.is_quiet && gap > parameters.singular_triple_margin;
            1 + i32::from(doubles) + i32::from(triples)
        } else if !PV && value >= node.window.beta && !is_decisive(value) {
            return Break(value);
        } else if node.tt.value >= node.window.beta || node.cut_node {
            -parameters.singular_negative
        } else {
            0
        };
        Continue(plies * PLY)
    }
}
