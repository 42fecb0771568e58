//! Quiescence search (qsearch): the search of captures beyond the horizon.

use std::ops::ControlFlow::{self, Break, Continue};

use gambol_board::{Move, PieceKind};
use gambol_traits::Evaluator;
use gambol_tt::Bound;

use super::Worker;
use super::node::{Node, Step};
use super::pruning::has_pieces;
use crate::ordering::{MovePicker, Threats};
use crate::value::{DRAW, UNKNOWN, fail_firm, is_loss, mated_at, victim_value};

impl<E: Evaluator> Worker<'_, E> {
    #[inline(never)]
    pub(super) fn quiescence_steps<const PV: bool>(&mut self, node: &mut Node) -> ControlFlow<i32, i32> {
        node.depth = 0;
        self.apply_rules::<PV>(node)?;

        let guess = self.lazy_eval::<PV>(node);
        self.stand_pat_lazily(node, guess)?;
        let uses_tt = self.parameters.qsearch_uses_tt;
        if uses_tt {
            self.probe_tt::<PV>(node)?;
        }
        self.evaluate_lazily(node, guess);

        // Out of check the mover may stand pat; in check it counts as mated until a move is found.
        let stand_pat = if node.position.is_check() { mated_at(node.ply) } else { node.estimate };
        if stand_pat >= node.window.beta {
            let stand_pat = fail_firm(stand_pat, node.window.beta, self.parameters.qsearch_fail_firm);
            if uses_tt && node.tt.bound == Bound::None {
                self.store(node, 0, Bound::Lower, stand_pat, Move::NULL);
            }
            return Break(stand_pat);
        }
        let (value, best_move) = self.search_captures::<PV>(node, stand_pat);
        let value = fail_firm(value, node.window.beta, self.parameters.qsearch_fail_firm);
        if uses_tt && !self.aborted {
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
        self.stack[node.ply].static_eval = match guess {
            Some(guess) if guess + margin <= node.window.alpha && node.raw_eval == UNKNOWN => {
                node.static_eval = guess + margin / 4;
                node.estimate = node.static_eval;
                // A guess upon a guess would be too rough.
                UNKNOWN
            }
            _ => {
                self.evaluate(node);
                node.static_eval
            }
        };
    }

    /// Tries the captures, or in check the evasions. Gives the best value, and the move if it beat alpha.
    #[inline(always)]
    fn search_captures<const PV: bool>(&mut self, node: &mut Node, stand_pat: i32) -> (i32, Move) {
        let position = node.position;
        self.stack[node.ply].threats = Threats::new(position);
        let context = self.context(node);
        let mut picker = MovePicker::for_quiescence(position, node.tt.mv);
        node.window.alpha = node.window.alpha.max(stand_pat);
        let mut best_value = stand_pat;
        let mut best_move = Move::NULL;
        let mut searched = 0;
        while let Some(mv) = picker.next(&self.order(&context)) {
            self.prefetch_entry(position, mv);
            if !is_loss(best_value)
                && let Some(at_most) = self.prune_capture(node, mv, searched)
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
                node.window.alpha = value;
                best_move = mv;
                if PV {
                    self.pv_table.extend(node.ply, mv);
                }
                if value >= node.window.beta {
                    break;
                }
            }
            // One escape from check is enough, but not for a king without pieces: its square may decide the game.
            if !is_loss(best_value) && has_pieces(position) {
                picker.skip_quiets();
            }
        }
        (best_value, best_move)
    }

    /// Delta pruning and SEE pruning: if a capture is not worth a search, the most that it could have given.
    #[inline(always)]
    fn prune_capture(&self, node: &Node, mv: Move, searched: i32) -> Option<i32> {
        let position = node.position;
        let parameters = &self.parameters;
        let nothing = mated_at(0);
        if mv.promotion().is_some_and(|kind| kind != PieceKind::Queen) {
            return Some(nothing);
        }
        let is_recapture = mv.to() == self.stack.back(node.ply, 1).mv.to();
        if !position.is_check() && !is_recapture && mv.promotion().is_none() {
            let victim = victim_value(position, mv);
            // Evaluators count pieces somewhat above their exchange values.
            let at_most = node.static_eval + victim + victim / 4 + parameters.qsearch_margin;
            if at_most <= node.window.alpha && !position.gives_check(mv) {
                return Some(at_most);
            }
            if parameters.qsearch_moves != 0 && searched >= parameters.qsearch_moves {
                return Some(nothing);
            }
            let lack = node.window.alpha - node.static_eval - parameters.qsearch_margin;
            if parameters.qsearch_see_futility && lack > 0 && at_most > node.window.alpha {
                return if position.exchange_at_least(mv, lack * 4 / 5) { None } else { Some(node.window.alpha) };
            }
        }
        if position.exchange_at_least(mv, -parameters.qsearch_loss) { None } else { Some(nothing) }
    }
}
