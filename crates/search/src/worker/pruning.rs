//! Ways to settle a node, or drop a move, without searching it in full.

use std::ops::ControlFlow::{Break, Continue};

use gambol_board::{Move, PieceKind, Position};
use gambol_traits::Evaluator;
use gambol_tt::Bound;

use super::Worker;
use super::candidate::Candidate;
use super::node::{Node, Step, Window};
use crate::ordering::Picker;
use crate::value::{PLY, is_decisive, is_loss, is_win, victim_value};

/// With only pawns, zugzwang is common and the usual guesses fail.
pub fn has_pieces(position: &Position) -> bool {
    (position.by_color(position.side_to_move()) - position.by_kind(PieceKind::Pawn)).has_several()
}

impl<E: Evaluator> Worker<'_, E> {
    /// Reverse futility pruning (RFP): far enough above beta, no reply is likely to bring the value back in the plies
    /// left.
    #[inline(always)]
    pub(super) fn reverse_futility(&self, node: &Node) -> Step {
        let (parameters, beta) = (&self.parameters, node.window.beta);
        let margin = (parameters.reverse_futility_margin + parameters.reverse_futility_growth * node.plies() / 16)
            * node.plies()
            - parameters.reverse_futility_improving * i32::from(node.improving)
            + parameters.reverse_futility_principal * i32::from(node.was_principal)
            + parameters.reverse_futility_threatened * i32::from(self.is_threatened(node))
            + parameters.reverse_futility_correction * node.correction.abs() / 100;
        let holds = node.plies() <= parameters.reverse_futility_depth && node.estimate - margin.max(0) >= beta;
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
        let (parameters, beta) = (&self.parameters, node.window.beta);
        let margin = parameters.lazy_margin + parameters.reverse_futility_margin * (node.plies() - 1);
        let may_hold = node.plies() <= parameters.reverse_futility_depth && !is_loss(beta) && !node.tests_singularity();
        match self.guess_evaluation::<PV>(node) {
            Some(guess) if may_hold && guess - margin >= beta => Break(guess.midpoint(beta)),
            _ => Continue(()),
        }
    }

    /// Razoring: far enough below alpha, only a capture could help.
    #[inline(always)]
    pub(super) fn razoring(&mut self, node: &Node) -> Step {
        let alpha = node.window.alpha;
        let is_hopeless = node.estimate + self.parameters.razoring_margin * node.plies() < alpha;
        if node.plies() <= self.parameters.razoring_depth && is_hopeless && alpha < 2_000 {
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
        let (beta, depth) = (node.window.beta, node.depth - reduction * PLY);
        let mut passed = node.position.clone();
        if passed.pass().is_err() {
            return Continue(());
        }
        self.table.prefetch(passed.key());
        self.make_move(node.position, Move::NULL, &passed, node.ply);
        let value =
            -self.search::<false>(node.child(&passed, node.window, depth - PLY).expecting_cutoff(!node.expects_cutoff));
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
        let (parameters, plies, lead) = (&self.parameters, node.plies(), node.estimate - node.window.beta);
        let least_lead = parameters.null_move_margin * (8 - plies).max(0) / 8
            + parameters.null_move_all_node * i32::from(!node.expects_cutoff)
            + parameters.null_move_threatened * i32::from(self.is_threatened(node));
        let is_allowed = parameters.null_move_depth != 0
            && plies >= parameters.null_move_depth
            && (lead >= least_lead || parameters.null_move_lead == 0)
            && self.stack.back(node.ply, 1).mv != Move::NULL
            && node.ply >= self.first_null_ply
            && !is_decisive(node.window.beta)
            && has_pieces(node.position);
        is_allowed.then(|| {
            parameters.null_move_reduction
                + i32::from(plies > parameters.null_move_deep)
                + plies * parameters.null_move_depth_share / 16
                + lead.checked_div(parameters.null_move_lead).unwrap_or(0).min(3)
        })
    }

    /// Verification search: deep cutoffs must also hold in a shallow search with real moves, which a zugzwang fails.
    fn verify_null_move(&mut self, node: &Node, depth: i32) -> bool {
        let least = self.parameters.null_move_verification_depth;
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
        let is_refuted = node.stored.plies >= node.plies() - 3 && node.stored.value < target;
        if margin == 0 || node.plies() < self.parameters.probcut_depth || is_refuted || is_decisive(node.window.beta) {
            return Continue(());
        }
        self.find_capture_reaching(node, target)
    }

    /// Small `ProbCut`: a stored value far above beta will do, though it is a little too shallow.
    #[inline(always)]
    pub(super) fn table_probcut(&self, node: &Node) -> Step {
        let (stored, margin) = (&node.stored, self.parameters.probcut_table_margin);
        let target = node.window.beta + margin;
        let holds = stored.value >= target && stored.bound.is_at_least() && stored.plies >= node.plies() - 4;
        if holds && margin != 0 && !is_decisive(stored.value) && !is_decisive(node.window.beta) {
            return Break(target);
        }
        Continue(())
    }

    #[inline(never)]
    fn find_capture_reaching(&mut self, node: &Node, target: i32) -> Step {
        let (window, depth, context) = (Window::reaching(target), node.depth - 4 * PLY, self.context(node));
        let mut picker = Picker::all(Move::NULL);
        picker.restrict_to_captures();
        while let Some(mv) = picker.next(node.position, self.history, &context, &self.parameters) {
            if !node.position.exchange_at_least(mv, target - node.evaluation) {
                continue;
            }
            let value = self.try_move(node.position, mv, node.ply, |this, child| {
                match -this.search::<false>(node.child(child, window, 0)) {
                    value if value < target => value,
                    _ => -this.search::<false>(node.child(child, window, depth).expecting_cutoff(!node.expects_cutoff)),
                }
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
    pub(super) fn is_too_late(&self, node: &Node, candidate: &Candidate) -> bool {
        let (parameters, plies) = (&self.parameters, node.plies());
        let enough = parameters.late_move_base + plies * plies * parameters.late_move_percent / 100;
        let earned = candidate.history * parameters.late_move_history / (16 * 8192);
        parameters.late_move_base != 0 && candidate.number > (enough >> i32::from(!node.improving)) + earned
    }

    /// Futility pruning: the most that this and all later quiet moves are likely to give, if that is not enough.
    #[inline(always)]
    pub(super) fn futile_value(&self, node: &Node, candidate: &Candidate) -> Option<i32> {
        let (parameters, reduced) = (&self.parameters, candidate.reduced_plies(node));
        let at_most = node.evaluation + parameters.futility_base + parameters.futility_margin * reduced;
        (reduced < parameters.futility_depth && !node.position.is_check() && at_most <= node.window.alpha)
            .then_some(at_most)
    }

    /// History pruning and static exchange (SEE) pruning: whether a move has failed too often before, or loses too much
    /// material, for the depth left.
    #[inline(always)]
    pub(super) fn is_unpromising(&self, node: &Node, candidate: &Candidate) -> bool {
        let (parameters, plies) = (&self.parameters, node.plies());
        let loses_more_than = |material: i32| !node.position.exchange_at_least(candidate.mv, -material);
        if !candidate.is_quiet {
            let earned = candidate.history * parameters.exchange_history / 8192;
            return self.capture_is_futile(node, candidate)
                || parameters.exchange_capture != 0
                    && loses_more_than((parameters.exchange_capture * plies + earned).max(0));
        }
        let has_failed_often = parameters.history_pruning != 0
            && plies <= parameters.history_pruning_depth
            && candidate.history < -parameters.history_pruning * plies;
        has_failed_often
            || parameters.exchange_quiet != 0
                && loses_more_than(parameters.exchange_quiet * candidate.reduced_plies(node).pow(2))
    }

    /// Futility pruning of captures: even with its victim, the mover stays far below alpha.
    #[inline(always)]
    fn capture_is_futile(&self, node: &Node, candidate: &Candidate) -> bool {
        let (position, margin, reduced) =
            (node.position, self.parameters.futility_capture, candidate.reduced_plies(node));
        let victim = victim_value(position, candidate.mv);
        margin != 0
            && reduced < self.parameters.futility_depth
            && !position.is_check()
            && node.evaluation + victim + margin * (reduced + 1) <= node.window.alpha
            && candidate.mv.promotion().is_none()
            && !position.gives_check(candidate.mv)
    }
}
