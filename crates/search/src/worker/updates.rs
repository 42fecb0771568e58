//! What a finished node teaches the histories.

use gambol_board::{Move, Position};
use gambol_traits::Evaluator;
use gambol_tt::Bound;

use super::Worker;
use super::move_loop::Tally;
use super::node::Node;
use crate::ordering::{HistoryContext, PieceTo};
use crate::value::{UNKNOWN, is_decisive, is_quiet};

/// A move is early with fewer moves before it than the first, and late with as many as the second.
const EARLY: i32 = 2;
const LATE: i32 = 6;
/// How far from its evaluation a node must come out to be a surprise, in centipawns.
const SURPRISE: i32 = 45;

impl<E: Evaluator> Worker<'_, E> {
    #[inline(always)]
    pub(super) fn update_histories(&mut self, node: &Node, context: &HistoryContext, tally: &Tally, bound: Bound) {
        match bound {
            Bound::Lower => {
                self.stack[node.ply].cutoffs += 1;
                self.update_for_best_move(node, context, tally, 100);
            }
            Bound::Exact => self.update_for_best_move(node, context, tally, self.parameters.history_exact_percent),
            Bound::Upper => self.update_for_fail_low(node, tally.best_value),
            Bound::None => {}
        }
    }

    fn stat_bonus(&self, node: &Node, per_ply: i32) -> i32 {
        (per_ply * node.plies() - per_ply / 2).min(self.parameters.history_max)
    }

    /// History heuristic: the best move gains, and those tried in vain lose.
    fn update_for_best_move(&mut self, node: &Node, context: &HistoryContext, tally: &Tally, percent: i32) {
        if percent == 0 {
            return;
        }
        let position = node.position;
        let best = tally.best_move;
        let is_surprise = node.static_eval <= tally.best_value - SURPRISE;
        let percent = percent + self.parameters.history_upset_percent * i32::from(is_surprise);
        let bonus = self.stat_bonus(node, self.parameters.history_bonus) * percent / 100;
        let mut malus = self.stat_bonus(node, self.parameters.history_malus) * percent / 100;
        let best_is_quiet = is_quiet(position, best);
        if best_is_quiet {
            self.update_killers(node.ply, best);
            self.update_quiet_histories(position, best, context, bonus);
        } else {
            self.history.update_capture(position, best, context, bonus);
        }
        for &mv in &tally.tried {
            if !is_quiet(position, mv) {
                self.history.update_capture(position, mv, context, -malus);
            } else if best_is_quiet {
                self.update_quiet_histories(position, mv, context, -malus);
                malus -= malus * self.parameters.history_malus_decay / 256;
            }
        }
    }

    #[inline]
    fn update_quiet_histories(&mut self, position: &Position, mv: Move, context: &HistoryContext, change: i32) {
        self.history.update_butterfly(position, mv, context.threats.all, change);
        self.history.update_pawn(position, mv, change);
        self.history.update_continuation(PieceTo::new(position, mv), context.previous, change, &self.parameters);
    }

    /// A reduced move that beat alpha has been searched again, and has held or not.
    pub(super) fn update_for_research(&mut self, node: &Node, has_held: bool) {
        let frame = self.stack[node.ply];
        let parameters = &self.parameters;
        if frame.played_quiet_move() {
            let size = self.stat_bonus(node, parameters.history_bonus) * parameters.history_research_percent / 100;
            let change = if has_held { size } else { -size };
            self.history.update_continuation(frame.piece_to, self.previous_moves(node.ply), change, parameters);
        }
    }

    fn update_killers(&mut self, ply: usize, mv: Move) {
        let killers = &mut self.stack[ply].killers;
        if killers[0] != mv {
            *killers = [mv, killers[0]];
        }
    }

    /// When no move here reaches alpha, the opponent's last move was good: the more so if that comes as a surprise.
    fn update_for_fail_low(&mut self, node: &Node, value: i32) {
        let parent = self.stack.back(node.ply, 1);
        let parameters = &self.parameters;
        let was_expected = !node.cut_node && parent.moves_before == 0;
        if !parent.played_quiet_move() || node.is_singular_search() || was_expected {
            return;
        }
        let is_surprise = node.static_eval != UNKNOWN && value < node.static_eval - SURPRISE;
        let percent = parameters.history_fail_low_percent
            + parameters.history_late_percent * i32::from(parent.moves_before >= LATE)
            + parameters.history_surprise_percent * i32::from(is_surprise);
        let bonus = self.stat_bonus(node, parameters.history_bonus) * percent / 100;
        let context = HistoryContext {
            previous: self.previous_moves(node.ply - 1),
            threats: parent.threats,
            hanging: node.hanging,
        };
        self.update_quiet_histories(node.parent, parent.mv, &context, bonus);
    }

    /// The opponent's last move came early in the order, and the table knew its answer.
    pub(super) fn update_for_tt_cutoff(&mut self, node: &Node) {
        let parent = *self.stack.back(node.ply, 1);
        let parameters = &self.parameters;
        if parent.played_quiet_move() && parent.moves_before < EARLY {
            let malus = self.stat_bonus(node, parameters.history_malus) * parameters.history_refuted_percent / 100;
            self.history.update_continuation(parent.piece_to, self.previous_moves(node.ply - 1), -malus, parameters);
        }
    }

    /// A quiet move that raised its side's evaluation is worth trying sooner elsewhere.
    #[inline(always)]
    pub(super) fn update_for_eval_change(&mut self, node: &Node) {
        let parent = self.stack.back(node.ply, 1);
        if parent.played_quiet_move() && parent.static_eval != UNKNOWN && node.static_eval != UNKNOWN {
            let gain = (self.parameters.history_tempo - node.static_eval - parent.static_eval).clamp(-100, 100);
            self.history.update_butterfly(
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
    pub(super) fn update_correction_history(&mut self, node: &Node, tally: &Tally, bound: Bound) {
        if node.static_eval == UNKNOWN || is_decisive(tally.best_value) {
            return;
        }
        let error = tally.best_value - node.static_eval;
        let is_known = if error > 0 { bound.is_at_least() } else { bound.is_at_most() };
        if is_known && (tally.best_move == Move::NULL || is_quiet(node.position, tally.best_move)) {
            let change = error * node.plies() * self.parameters.correction_rate / 16;
            self.corrections.update(node.position.side_to_move(), node.features, change);
        }
    }
}
