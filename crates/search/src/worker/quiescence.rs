//! Quiescence search (qsearch): the search of captures beyond the horizon.

use std::ops::ControlFlow::{self, Break, Continue};

use gambol_board::{Move, PieceKind};
use gambol_traits::Evaluator;
use gambol_tt::Bound;

use super::Worker;
use super::move_loop::is_quiet;
use super::node::{Node, Step};
use crate::ordering::{Context, Picker, Threats};
use crate::value::{DRAW, UNKNOWN, doubted, is_loss, mated_at, victim_value};

impl<E: Evaluator> Worker<'_, E> {
    #[inline(never)]
    pub(super) fn quiescence_steps<const PV: bool>(&mut self, node: &mut Node) -> ControlFlow<i32, i32> {
        node.depth = 0;
        self.apply_rules::<PV>(node)?;

        let guess = self.guess_evaluation::<PV>(node);
        self.stand_pat_lazily(node, guess)?;
        let uses_table = self.parameters.quiescence_table != 0;
        if uses_table {
            self.probe_table::<PV>(node)?;
        }
        self.evaluate_lazily(node, guess);

        // Out of check the mover may stand pat; in check it counts as mated until a move is found.
        let standing = if node.position.is_check() { mated_at(node.ply) } else { node.estimate };
        if standing >= node.window.beta {
            let standing = doubted(standing, node.window.beta, self.parameters.quiescence_doubt);
            if uses_table && node.stored.bound == Bound::None {
                self.store(node, 0, Bound::Lower, standing, Move::NULL);
            }
            return Break(standing);
        }
        let (value, best_move) = self.search_captures::<PV>(node, standing);
        let value = doubted(value, node.window.beta, self.parameters.quiescence_doubt);
        if uses_table && !self.aborted {
            let bound = if value >= node.window.beta { Bound::Lower } else { Bound::Upper };
            self.store(node, 0, bound, value, best_move);
        }
        Continue(value)
    }

    /// Far above beta a guess is enough to stand pat on, and the table need not be waited for.
    #[inline(always)]
    fn stand_pat_lazily(&self, node: &Node, guess: Option<i32>) -> Step {
        let margin = self.parameters.lazy_margin;
        match guess {
            Some(guess) if guess - margin >= node.window.beta => Break(guess - margin / 2),
            _ => Continue(()),
        }
    }

    /// Far below alpha the mover must capture anyway, and a guess is enough to choose the captures by.
    #[inline(always)]
    fn evaluate_lazily(&mut self, node: &mut Node, guess: Option<i32>) {
        let margin = self.parameters.lazy_margin;
        self.stack[node.ply].evaluation = match guess {
            Some(guess) if guess + margin <= node.window.alpha && node.raw_evaluation == UNKNOWN => {
                (node.evaluation, node.estimate) = (guess + margin / 4, guess + margin / 4);
                // A guess upon a guess would be too rough.
                UNKNOWN
            }
            _ => {
                self.evaluate(node);
                node.evaluation
            }
        };
    }

    /// Tries the captures, or in check the evasions. Gives the best value, and the move if it beat alpha.
    #[inline(always)]
    fn search_captures<const PV: bool>(&mut self, node: &mut Node, standing: i32) -> (i32, Move) {
        let (position, context) = (node.position, Context { threats: Threats::NONE, ..self.context(node) });
        let wanted = position.is_check() || !is_quiet(position, node.stored.mv);
        let mut picker = Picker::all(if wanted { node.table_move() } else { Move::NULL });
        if !position.is_check() {
            picker.restrict_to_captures();
        }
        node.window.alpha = node.window.alpha.max(standing);
        let (mut best_value, mut best_move, mut searched) = (standing, Move::NULL, 0);
        while let Some(mv) = picker.next(position, self.history, &context, &self.parameters) {
            self.expect_move(position, mv);
            if !is_loss(best_value)
                && let Some(at_most) = self.dismiss_capture(node, mv, searched)
            {
                best_value = best_value.max(at_most);
                continue;
            }
            searched += 1;
            let value = self
                .try_move(position, mv, node.ply, |this, child| -this.search::<PV>(node.child(child, node.window, 0)));
            if self.aborted {
                return (DRAW, Move::NULL);
            }
            best_value = best_value.max(value);
            if value > node.window.alpha {
                (node.window.alpha, best_move) = (value, mv);
                if PV {
                    self.pv_table.extend(node.ply, mv);
                }
                if value >= node.window.beta {
                    break;
                }
            }
            if !is_loss(best_value) {
                picker.skip_quiets();
            }
        }
        (best_value, best_move)
    }

    /// Delta pruning and SEE pruning: if a capture is not worth a search, the most that it could have given.
    #[inline(always)]
    fn dismiss_capture(&self, node: &Node, mv: Move, searched: i32) -> Option<i32> {
        let (position, parameters, nothing) = (node.position, &self.parameters, mated_at(0));
        if mv.promotion().is_some_and(|kind| kind != PieceKind::Queen) {
            return Some(nothing);
        }
        let is_recapture = mv.to() == self.stack.back(node.ply, 1).mv.to();
        if !position.is_check() && !is_recapture && mv.promotion().is_none() {
            let victim = victim_value(position, mv);
            // Evaluators count pieces somewhat above their exchange values.
            let at_most = node.evaluation + victim + victim / 4 + parameters.quiescence_margin;
            if at_most <= node.window.alpha && !position.gives_check(mv) {
                return Some(at_most);
            }
            if parameters.quiescence_moves != 0 && searched >= parameters.quiescence_moves {
                return Some(nothing);
            }
            let lack = node.window.alpha - node.evaluation - parameters.quiescence_margin;
            if parameters.quiescence_exchange != 0 && lack > 0 && at_most > node.window.alpha {
                return (!position.exchange_at_least(mv, lack * 4 / 5)).then_some(node.window.alpha);
            }
        }
        (!position.exchange_at_least(mv, -parameters.quiescence_loss)).then_some(nothing)
    }
}
