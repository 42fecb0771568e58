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
        node.hanging =
            evaluation.hanging().into_iter().flatten().fold(evaluation.threatened(), |set, square| set | square);
        evaluation.score().centipawns().clamp(-MAX_EVALUATION, MAX_EVALUATION)
    }

    /// Lazy evaluation: the evaluation before the last move, less what that move took. There is no guess in endings,
    /// where one capture can change everything.
    #[inline(always)]
    pub(super) fn guess_evaluation<const PV: bool>(&self, node: &Node) -> Option<i32> {
        let (last, position) = (self.stack.back(node.ply, 1), node.position);
        if PV || !self.evaluator.allows_lazy_evaluation() {
            return None;
        }
        let is_guessable = (self.parameters.lazy_margin != 0)
            & (node.raw_evaluation == UNKNOWN)
            & (last.evaluation != UNKNOWN)
            & !self.is_won_ending(last.evaluation)
            & !position.is_check()
            & last.mv.promotion().is_none()
            & ((position.occupied() - position.by_kind(PieceKind::Pawn)).len() >= FEWEST_PIECES_FOR_A_GUESS);
        let taken = last.captured.map_or(0, PieceKind::exchange_value);
        is_guessable.then(|| self.parameters.lazy_turn - last.evaluation - taken)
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
        if node.raw_evaluation == UNKNOWN {
            node.raw_evaluation = self.ask_evaluator(node);
            if self.parameters.table_keeps_evaluation != 0 && node.depth > 0 && node.stored.plies < 0 {
                self.store(node, 0, Bound::None, 0, Move::NULL);
            }
        }

        node.evaluation = self.corrected(node);
        let stored = &node.stored;
        let is_better_informed = self.parameters.table_refines_evaluation != 0
            && stored.settles(node.evaluation)
            && !is_decisive(stored.value);
        node.estimate = if is_better_informed { stored.value } else { node.evaluation };
    }

    /// Only the way to mate matters then, and fading or correcting would drown the small steps that show it.
    #[inline(always)]
    fn is_won_ending(&self, evaluation: i32) -> bool {
        self.evaluator.won_ending().is_some_and(|won| evaluation.abs() >= won.centipawns())
    }

    #[inline(always)]
    fn corrected(&self, node: &mut Node) -> i32 {
        if self.is_won_ending(node.raw_evaluation) {
            return node.raw_evaluation;
        }
        let fade = self.parameters.fifty_move_fade * node.position.halfmove_clock().min(100) as i32;
        let correction = self.corrections.get(node.position.side_to_move(), node.features, &self.parameters);
        node.correction = correction * self.parameters.correction_percent / 100;
        (node.raw_evaluation * (1024 - fade) / 1024 + node.correction).clamp(-MAX_EVALUATION, MAX_EVALUATION)
    }

    /// Notes whether the mover's position is improving and what threatens it, and makes the plies below ready.
    #[inline(always)]
    pub(super) fn compare_with_earlier_plies(&mut self, node: &mut Node) {
        let ply = node.ply;
        let earlier = [2, 4].map(|plies| self.stack.back(ply, plies).evaluation);
        node.improving = node.evaluation > if earlier[0] == UNKNOWN { earlier[1] } else { earlier[0] };
        let frame = &mut self.stack[ply];
        (frame.evaluation, frame.was_principal) = (node.evaluation, node.was_principal);
        frame.threats = Threats::new(node.position);
        self.stack[ply + 2].cutoffs = 0;
        if self.parameters.killer_lifetime == 0 {
            self.stack[ply + 1].killers = [Move::NULL; 2];
        }
        if !node.tests_singularity() {
            self.credit_change_in_evaluation(node);
        }
    }
}
