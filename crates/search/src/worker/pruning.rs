//! Ways to settle a node, or drop a move, without searching it in full.

use std::ops::ControlFlow::{Break, Continue};

use gambol_board::{Move, PieceKind, Position};
use gambol_traits::Evaluator;
use gambol_tt::Bound;

use super::Worker;
use super::candidate::Candidate;
use super::node::{Node, Step, Window};
use crate::fifty_moves::tt_key;
use crate::ordering::MovePicker;
use crate::value::{PLY, is_decisive, is_loss, is_win, victim_value};

/// Above this alpha the game is won, and a quiet move may be the way to mate.
const RAZORING_LIMIT: i32 = 2_000;

/// With only pawns, zugzwang is common and the usual guesses fail.
pub fn has_pieces(position: &Position) -> bool {
    (position.by_color(position.side_to_move()) - position.by_kind(PieceKind::Pawn)).has_several()
}

impl<E: Evaluator> Worker<'_, E> {
    /// Reverse futility pruning (RFP): far enough above beta, no reply is likely to bring the value back in the plies
    /// left.
    #[inline(always)]
    pub(super) fn reverse_futility(&self, node: &Node) -> Step {
        let parameters = &self.parameters;
        let beta = node.window.beta;
        let per_ply = parameters.rfp_margin + parameters.rfp_growth * node.plies() / 16;
        let margin = per_ply * node.plies() - parameters.rfp_improving * i32::from(node.improving)
            + parameters.rfp_tt_pv * i32::from(node.tt_pv)
            + parameters.rfp_threatened * i32::from(self.is_threatened(node))
            + parameters.rfp_correction * node.correction.abs() / 100;
        let holds = node.plies() <= parameters.rfp_depth && node.estimate - margin.max(0) >= beta;
        if holds && !is_loss(beta) { Break(node.estimate.midpoint(beta)) } else { Continue(()) }
    }

    #[inline(always)]
    fn is_threatened(&self, node: &Node) -> bool {
        let position = node.position;
        node.hanging.intersects(position.by_color(position.side_to_move()))
            | self.stack[node.ply].threats.win_material(position)
    }

    /// Lazy RFP: the same, where even a guess at the evaluation is that far above beta.
    #[inline(always)]
    pub(super) fn lazy_reverse_futility<const PV: bool>(&self, node: &Node) -> Step {
        let parameters = &self.parameters;
        let beta = node.window.beta;
        let margin = parameters.lazy_margin + parameters.rfp_margin * (node.plies() - 1);
        let may_hold = node.plies() <= parameters.rfp_depth && !is_loss(beta) && !node.is_singular_search();
        match self.lazy_eval::<PV>(node) {
            Some(guess) if may_hold && guess - margin >= beta => Break(guess.midpoint(beta)),
            _ => Continue(()),
        }
    }

    /// Razoring: far enough below alpha, only a capture could help.
    #[inline(always)]
    pub(super) fn razoring(&mut self, node: &Node) -> Step {
        let alpha = node.window.alpha;
        let is_hopeless = node.estimate + self.parameters.razoring_margin * node.plies() < alpha;
        if node.plies() <= self.parameters.razoring_depth && is_hopeless && alpha < RAZORING_LIMIT {
            let value = self.search::<false>(node.again(node.window, 0));
            if value <= alpha {
                return Break(value);
            }
        }
        Continue(())
    }

    /// Null-move pruning (NMP): if the mover can pass and still reach beta, some move surely can.
    #[inline(always)]
    pub(super) fn null_move(&mut self, node: &mut Node) -> Step {
        let Some(reduction) = self.null_move_reduction(node) else { return Continue(()) };
        let beta = node.window.beta;
        let depth = node.depth - reduction * PLY;
        let mut passed = node.position.clone();
        if passed.pass().is_err() {
            return Continue(());
        }
        self.table.prefetch(tt_key(&passed));
        self.make_move(node.position, Move::NULL, &passed, node.ply);
        let value = -self.search::<false>(node.child(&passed, node.window, depth - PLY).with_cut_node(!node.cut_node));
        self.unmake_move();
        node.faces_mate_threat = is_loss(value);
        if value >= beta && self.verify_null_move(node, depth) {
            // A win found after a pass proves nothing about its distance.
            return Break(if is_win(value) { beta } else { value });
        }
        Continue(())
    }

    /// In plies; none if no null move is to be tried.
    #[inline(always)]
    fn null_move_reduction(&self, node: &Node) -> Option<i32> {
        let parameters = &self.parameters;
        let plies = node.plies();
        let lead = node.estimate - node.window.beta;
        let least_lead = parameters.nmp_margin * (8 - plies).max(0) / 8
            + parameters.nmp_all_node * i32::from(!node.cut_node)
            + parameters.nmp_threatened * i32::from(self.is_threatened(node));
        let is_allowed = parameters.nmp_depth != 0
            && plies >= parameters.nmp_depth
            && (lead >= least_lead || parameters.nmp_lead == 0)
            && self.stack.back(node.ply, 1).mv != Move::NULL
            && node.ply >= self.first_null_ply
            && !is_decisive(node.window.beta)
            && has_pieces(node.position);
        if !is_allowed {
            return None;
        }
        let by_depth = i32::from(plies > parameters.nmp_deep) + plies * parameters.nmp_depth_share / 16;
        let by_lead = lead.checked_div(parameters.nmp_lead).unwrap_or(0).min(3);
        Some(parameters.nmp_reduction + by_depth + by_lead)
    }

    /// Verification search: deep cutoffs must also hold in a shallow search with real moves, which a zugzwang fails.
    fn verify_null_move(&mut self, node: &Node, depth: i32) -> bool {
        let least = self.parameters.nmp_verification_depth;
        if least == 0 || node.plies() < least || self.first_null_ply > 0 {
            return true;
        }
        self.first_null_ply = node.ply + 1 + (depth.max(0) / PLY * 3 / 4) as usize;
        let value = self.search::<false>(node.again(node.window, depth));
        self.first_null_ply = 0;
        value >= node.window.beta
    }

    /// `ProbCut`: a capture that clears beta by a wide margin in a shallow search would clear it in the deep one.
    #[inline(always)]
    pub(super) fn probcut(&mut self, node: &Node) -> Step {
        let margin = self.parameters.probcut_margin;
        let target = node.window.beta + (margin - self.parameters.probcut_improving * i32::from(node.improving)).max(0);
        let is_refuted = node.tt.plies >= node.plies() - 3 && node.tt.value < target;
        if margin == 0 || node.plies() < self.parameters.probcut_depth || is_refuted || is_decisive(node.window.beta) {
            return Continue(());
        }
        self.find_capture_reaching(node, target)
    }

    /// Small `ProbCut`: a stored value far above beta will do, though it is a little too shallow.
    #[inline(always)]
    pub(super) fn tt_probcut(&self, node: &Node) -> Step {
        let tt = &node.tt;
        let margin = self.parameters.probcut_tt_margin;
        let target = node.window.beta + margin;
        let holds = tt.value >= target && tt.bound.is_at_least() && tt.plies >= node.plies() - 4;
        if holds && margin != 0 && !is_decisive(tt.value) && !is_decisive(node.window.beta) {
            return Break(target);
        }
        Continue(())
    }

    #[inline(never)]
    fn find_capture_reaching(&mut self, node: &Node, target: i32) -> Step {
        let window = Window::reaching(target);
        let depth = node.depth - 4 * PLY;
        let context = self.context(node);
        let mut picker = MovePicker::for_quiescence(node.position, Move::NULL);
        while let Some(mv) = picker.next(&self.order(&context)) {
            if !node.position.exchange_at_least(mv, target - node.static_eval) {
                continue;
            }
            let value = self.try_move(node.position, mv, node.ply, |this, child| {
                let quiescent = -this.search::<false>(node.child(child, window, 0));
                if quiescent < target {
                    return quiescent;
                }
                -this.search::<false>(node.child(child, window, depth).with_cut_node(!node.cut_node))
            });
            if value >= target && !self.aborted {
                self.store(node, node.plies() - 3, Bound::Lower, value, mv);
                return Break(value);
            }
        }
        Continue(())
    }

    /// Late-move pruning (LMP): whether this and all later quiet moves come too late to be worth a search.
    #[inline(always)]
    pub(super) fn late_move_pruning(&self, node: &Node, candidate: &Candidate) -> bool {
        let parameters = &self.parameters;
        let plies = node.plies();
        let enough = parameters.lmp_base + plies * plies * parameters.lmp_percent / 100;
        let earned = candidate.history * parameters.lmp_history / (16 * 8192);
        let enough = if node.improving { enough } else { enough / 2 };
        parameters.lmp_base != 0 && candidate.number > enough + earned
    }

    /// Futility pruning: the most that this and all later quiet moves are likely to give, if that is not enough.
    #[inline(always)]
    pub(super) fn futile_value(&self, node: &Node, candidate: &Candidate) -> Option<i32> {
        let parameters = &self.parameters;
        let reduced = candidate.reduced_plies(node);
        let at_most = node.static_eval + parameters.futility_base + parameters.futility_margin * reduced;
        let is_futile =
            reduced < parameters.futility_depth && !node.position.is_check() && at_most <= node.window.alpha;
        is_futile.then_some(at_most)
    }

    /// History pruning and static exchange (SEE) pruning: whether a move has failed too often before, or loses too much
    /// material, for the depth left.
    #[inline(always)]
    pub(super) fn is_unpromising(&self, node: &Node, candidate: &Candidate) -> bool {
        let parameters = &self.parameters;
        let plies = node.plies();
        let loses_more_than = |material: i32| !node.position.exchange_at_least(candidate.mv, -material);
        if !candidate.is_quiet {
            let earned = candidate.history * parameters.see_history / 8192;
            let affordable = (parameters.see_capture * plies + earned).max(0);
            return self.capture_is_futile(node, candidate)
                || (parameters.see_capture != 0 && loses_more_than(affordable));
        }
        let has_failed_often = parameters.history_pruning != 0
            && plies <= parameters.history_pruning_depth
            && candidate.history < -parameters.history_pruning * plies;
        let affordable = parameters.see_quiet * candidate.reduced_plies(node).pow(2);
        has_failed_often || (parameters.see_quiet != 0 && loses_more_than(affordable))
    }

    /// Futility pruning of captures: even with its victim, the mover stays far below alpha.
    #[inline(always)]
    fn capture_is_futile(&self, node: &Node, candidate: &Candidate) -> bool {
        let position = node.position;
        let margin = self.parameters.futility_capture;
        let reduced = candidate.reduced_plies(node);
        let victim = victim_value(position, candidate.mv);
        margin != 0
            && reduced < self.parameters.futility_depth
            && !position.is_check()
            && node.static_eval + victim + margin * (reduced + 1) <= node.window.alpha
            && candidate.mv.promotion().is_none()
            && !position.gives_check(candidate.mv)
    }
}
