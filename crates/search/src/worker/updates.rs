//! What a finished node teaches the histories.

use gambol_board::{Move, Position};
use gambol_traits::Evaluator;
use gambol_tt::Bound;

use super::Worker;
use super::move_loop::{Tally, is_quiet};
use super::node::Node;
use crate::ordering::{Context, PieceTo};
use crate::value::{UNKNOWN, is_decisive};

/// A move is early with fewer moves before it than the first, and late with as many as the second.
const EARLY: i32 = 2;
const LATE: i32 = 6;
/// How far from its evaluation a node must come out to be a surprise, in centipawns.
const SURPRISE: i32 = 45;

impl<E: Evaluator> Worker<'_, E> {
    #[inline(always)]
    pub(super) fn learn(&mut self, node: &Node, context: &Context, tally: &Tally, bound: Bound) {
        match bound {
            Bound::Lower => {
                self.stack[node.ply].cutoffs += 1;
                self.credit_best_move(node, context, tally, 100);
            }
            Bound::Exact => self.credit_best_move(node, context, tally, self.parameters.history_exact_percent),
            Bound::Upper => self.credit_unanswered_move(node, tally.best_value),
            Bound::None => {}
        }
        self.correct_evaluation(node, tally, bound);
    }

    fn history_change(&self, node: &Node, per_ply: i32) -> i32 {
        (per_ply * node.plies() - per_ply / 2).min(self.parameters.history_most)
    }

    /// History heuristic: the best move gains, and those tried in vain lose.
    fn credit_best_move(&mut self, node: &Node, context: &Context, tally: &Tally, percent: i32) {
        if percent == 0 {
            return;
        }
        let (position, best) = (node.position, tally.best_move);
        let is_surprise = node.evaluation <= tally.best_value - SURPRISE;
        let percent = percent + self.parameters.history_upset_percent * i32::from(is_surprise);
        let bonus = self.history_change(node, self.parameters.history_bonus) * percent / 100;
        let mut malus = self.history_change(node, self.parameters.history_malus) * percent / 100;
        let best_is_quiet = is_quiet(position, best);
        if best_is_quiet {
            self.remember_killer(node.ply, best);
            self.reward_quiet(position, best, context, bonus);
        } else {
            self.history.reward_capture(position, best, context, bonus);
        }
        for &mv in &tally.failures {
            if !is_quiet(position, mv) {
                self.history.reward_capture(position, mv, context, -malus);
            } else if best_is_quiet {
                self.reward_quiet(position, mv, context, -malus);
                malus -= malus * self.parameters.history_malus_decay / 256;
            }
        }
    }

    #[inline]
    fn reward_quiet(&mut self, position: &Position, mv: Move, context: &Context, change: i32) {
        self.history.reward_squares(position, mv, context.threats.all, change);
        self.history.reward_continuation(PieceTo::new(position, mv), context.earlier, change, &self.parameters);
    }

    /// A reduced move that beat alpha has been searched again, and has held or not.
    pub(super) fn credit_second_search(&mut self, node: &Node, has_held: bool) {
        let (frame, parameters) = (self.stack[node.ply], &self.parameters);
        if frame.played_quiet_move() {
            let size = self.history_change(node, parameters.history_bonus) * parameters.history_research_percent / 100;
            let change = if has_held { size } else { -size };
            self.history.reward_continuation(frame.piece_to, self.earlier_moves(node.ply), change, parameters);
        }
    }

    fn remember_killer(&mut self, ply: usize, mv: Move) {
        let killers = &mut self.stack[ply].killers;
        if killers[0] != mv {
            *killers = [mv, killers[0]];
        }
        self.history.set_counter_move(self.stack.back(ply, 1).piece_to, mv);
    }

    /// When no move here reaches alpha, the opponent's last move was good: the more so if that comes as a surprise.
    fn credit_unanswered_move(&mut self, node: &Node, value: i32) {
        let (parent, parameters) = (self.stack.back(node.ply, 1), &self.parameters);
        if !parent.played_quiet_move() || node.tests_singularity() || !node.expects_cutoff && parent.moves_before == 0 {
            return;
        }
        let is_surprise = node.evaluation != UNKNOWN && value < node.evaluation - SURPRISE;
        let percent = parameters.history_unanswered_percent
            + parameters.history_late_percent * i32::from(parent.moves_before >= LATE)
            + parameters.history_surprise_percent * i32::from(is_surprise);
        let bonus = self.history_change(node, parameters.history_bonus) * percent / 100;
        let context =
            Context { earlier: self.earlier_moves(node.ply - 1), threats: parent.threats, hanging: node.hanging };
        self.reward_quiet(node.parent, parent.mv, &context, bonus);
    }

    /// The opponent's last move came early in the order, and the table knew its answer.
    pub(super) fn debit_refuted_move(&mut self, node: &Node) {
        let (parent, parameters) = (*self.stack.back(node.ply, 1), &self.parameters);
        if parent.played_quiet_move() && parent.moves_before < EARLY {
            let malus = self.history_change(node, parameters.history_malus) * parameters.history_refuted_percent / 100;
            self.history.reward_continuation(parent.piece_to, self.earlier_moves(node.ply - 1), -malus, parameters);
        }
    }

    /// A quiet move that raised its side's evaluation is worth trying sooner elsewhere.
    #[inline(always)]
    pub(super) fn credit_change_in_evaluation(&mut self, node: &Node) {
        let parent = self.stack.back(node.ply, 1);
        if parent.played_quiet_move() && parent.evaluation != UNKNOWN && node.evaluation != UNKNOWN {
            let gain = (self.parameters.history_tempo - node.evaluation - parent.evaluation).clamp(-100, 100);
            self.history.reward_squares(
                node.parent,
                parent.mv,
                parent.threats.all,
                gain * self.parameters.history_by_evaluation,
            );
        }
    }

    /// Correction history: only a quiet result that its bound puts clearly to one side of the evaluation says that the
    /// evaluator erred.
    #[inline(always)]
    fn correct_evaluation(&mut self, node: &Node, tally: &Tally, bound: Bound) {
        if node.evaluation == UNKNOWN || node.tests_singularity() || is_decisive(tally.best_value) {
            return;
        }
        let error = tally.best_value - node.evaluation;
        let is_known = if error > 0 { bound.is_at_least() } else { bound.is_at_most() };
        if is_known && (tally.best_move == Move::NULL || is_quiet(node.position, tally.best_move)) {
            let change = error * node.plies() * self.parameters.correction_rate / 16;
            self.corrections.learn(node.position.side_to_move(), node.features, change);
        }
    }
}
