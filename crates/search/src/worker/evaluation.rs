//! A node's static evaluation.

use gambol_board::{Move, PieceKind};
use gambol_traits::Evaluator;
use gambol_tt::Bound;

use super::Worker;
use super::node::Node;
use crate::correction::Features;
use crate::ordering::Threats;
use crate::value::{MAX_EVALUATION, UNKNOWN, is_decisive};

/// Kings included.
const FEWEST_PIECES_FOR_A_GUESS: u32 = 5;

impl<E: Evaluator> Worker<'_, E> {
    #[inline(always)]
    pub(super) fn ask_evaluator(&mut self, node: &mut Node) -> i32 {
        let evaluation = self.evaluator.evaluate(node.position);
        node.hanging = evaluation.threatened();
        for square in evaluation.hanging().into_iter().flatten() {
            node.hanging |= square;
        }
        evaluation.score().centipawns().clamp(-MAX_EVALUATION, MAX_EVALUATION)
    }

    /// Lazy evaluation: the evaluation before the last move, less what that move took. There is no guess in endings,
    /// where one capture can change everything.
    #[inline(always)]
    pub(super) fn lazy_eval<const PV: bool>(&self, node: &Node) -> Option<i32> {
        let last = self.stack.back(node.ply, 1);
        let position = node.position;
        if PV || !self.evaluator.allows_lazy_evaluation() {
            return None;
        }
        let is_guessable = (self.parameters.lazy_margin != 0)
            & (node.raw_eval == UNKNOWN)
            & (last.static_eval != UNKNOWN)
            & !self.is_won_ending(last.static_eval)
            & !position.is_check()
            & last.mv.promotion().is_none()
            & ((position.occupied() - position.by_kind(PieceKind::Pawn)).len() >= FEWEST_PIECES_FOR_A_GUESS);
        let taken = last.captured.map_or(0, PieceKind::exchange_value);
        is_guessable.then(|| self.parameters.lazy_turn - last.static_eval - taken)
    }

    /// Fills in the node's evaluations, unless it is in check.
    #[inline(always)]
    pub(super) fn evaluate(&mut self, node: &mut Node) {
        if node.position.is_check() {
            return;
        }
        let last_moves = [1, 2].map(|plies| self.stack.back(node.ply, plies).piece_to);
        node.features = Features::new(node.position, last_moves, self.stack[node.ply].material);
        self.corrections.prefetch(node.position.side_to_move(), node.features);
        if node.raw_eval == UNKNOWN {
            node.raw_eval = self.ask_evaluator(node);
            if self.parameters.tt_stores_eval && node.depth > 0 && node.tt.plies < 0 {
                self.store(node, 0, Bound::None, 0, Move::NULL);
            }
        }

        node.static_eval = self.corrected(node);
        let tt = &node.tt;
        let is_better_informed =
            self.parameters.tt_refines_eval && tt.settles(node.static_eval) && !is_decisive(tt.value);
        node.estimate = if is_better_informed { tt.value } else { node.static_eval };
    }

    /// Only the way to mate matters then, and fading or correcting would drown the small steps that show it.
    #[inline(always)]
    fn is_won_ending(&self, evaluation: i32) -> bool {
        self.evaluator.won_ending().is_some_and(|won| evaluation.abs() >= won.centipawns())
    }

    #[inline(always)]
    fn corrected(&self, node: &mut Node) -> i32 {
        if self.is_won_ending(node.raw_eval) {
            return node.raw_eval;
        }
        let fade = self.parameters.fifty_move_fade * node.position.halfmove_clock().min(100) as i32;
        let correction = self.corrections.get(node.position.side_to_move(), node.features, &self.parameters);
        node.correction = correction * self.parameters.correction_percent / 100;
        (node.raw_eval * (1024 - fade) / 1024 + node.correction).clamp(-MAX_EVALUATION, MAX_EVALUATION)
    }

    /// Notes whether the mover's position is improving and what threatens it, and makes the plies below ready.
    #[inline(always)]
    pub(super) fn compare_with_earlier_plies(&mut self, node: &mut Node) {
        let ply = node.ply;
        let [last_turn, turn_before] = [2, 4].map(|plies| self.stack.back(ply, plies).static_eval);
        let earlier = if last_turn == UNKNOWN { turn_before } else { last_turn };
        node.improving = node.static_eval > earlier;
        let frame = &mut self.stack[ply];
        frame.static_eval = node.static_eval;
        frame.tt_pv = node.tt_pv;
        frame.threats = Threats::new(node.position);
        self.stack[ply + 2].cutoffs = 0;
        if self.parameters.killer_lifetime == 0 {
            self.stack[ply + 1].killers = [Move::NULL; 2];
        }
        if !node.is_singular_search() {
            self.update_for_eval_change(node);
        }
    }
}
