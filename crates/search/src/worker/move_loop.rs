//! Searching a node's moves.

use std::ops::ControlFlow::{self, Break, Continue};

use arrayvec::ArrayVec;
use gambol_board::{Move, Position};
use gambol_traits::Evaluator;
use gambol_tt::Bound;

use super::Worker;
use super::candidate::Candidate;
use super::node::{Node, Step, Window};
use super::pruning::has_pieces;
use crate::ordering::{HistoryContext, HistoryOrder, MovePicker, PieceTo, PreviousMoves};
use crate::value::{DRAW, INFINITE, PLY, fail_firm, is_loss, is_quiet, is_win, mated_at, shifted};

/// What the moves searched so far have given.
pub struct Tally {
    pub best_value: i32,
    /// Null until a move beats alpha.
    pub best_move: Move,
    pub searched: i32,
    /// The first of the moves that did not raise alpha.
    pub tried: ArrayVec<Move, 32>,
}

impl<E: Evaluator> Worker<'_, E> {
    #[inline(always)]
    pub(super) fn search_moves<const PV: bool>(&mut self, node: &mut Node) -> ControlFlow<i32, i32> {
        let context = self.context(node);
        let window = node.window;
        let depth = node.depth;
        let mut tally = Tally { best_value: -INFINITE, best_move: Move::NULL, searched: 0, tried: ArrayVec::new() };
        self.search_or_defer::<PV>(node, &context, &mut tally)?;
        node.depth = depth;
        if tally.searched == 0 {
            let without_moves = if node.position.is_check() { mated_at(node.ply) } else { DRAW };
            return Break(if node.is_singular_search() { window.alpha } else { without_moves });
        }
        let bound = window.bound_of(tally.best_value);
        if bound == Bound::Lower && !PV {
            tally.best_value =
                fail_firm(tally.best_value, window.beta, 2 * self.parameters.cutoff_fail_firm / (node.plies() + 1));
        }
        node.tt_pv |= bound == Bound::Upper && self.inherits_tt_pv(node);
        self.update_histories(node, &context, &tally, bound);
        if self.finds_true_value(node) {
            self.update_correction_history(node, &tally, bound);
            self.store(node, node.plies(), bound, tally.best_value, tally.best_move);
        }
        Continue(tally.best_value)
    }

    /// A search that leaves out moves or favours some does not give the position's value, and must not pass it on.
    #[inline(always)]
    fn finds_true_value(&self, node: &Node) -> bool {
        if node.ply > 0 {
            return !node.is_singular_search();
        }
        self.job.root_moves.are_all && self.root.searches_best_line() && self.job.bonuses.is_empty()
    }

    /// ABDADA: a move that another thread is searching waits until that thread has left it, when its result may cut
    /// the node off, or until the other moves are done. The first move never waits, since every thread needs its bound.
    #[inline(always)]
    fn search_or_defer<const PV: bool>(
        &mut self,
        node: &mut Node,
        context: &HistoryContext,
        tally: &mut Tally,
    ) -> Step {
        let is_root = PV && node.ply == 0;
        let first_move = if is_root { self.root.expected_move().unwrap_or(node.tt.mv) } else { node.tt.mv };
        let mut picker = MovePicker::new(node.position, first_move);
        picker.set_killers(self.killers(node.ply));
        let mut number = if is_root { self.root_moves_counted() } else { 0 };
        let mut deferred = ArrayVec::<Candidate, 16>::new();
        let mut revisited = 0;
        while node.window.alpha < node.window.beta {
            let is_released = deferred.get(revisited).is_some_and(|waiting| !self.is_busy(node, waiting.mv));
            let picked = if is_released { None } else { picker.next(&self.order(context)) };
            let candidate = if let Some(mv) = picked {
                if mv == node.excluded || (is_root && !self.root.offers(mv)) {
                    continue;
                }
                number += 1;
                self.prefetch_entry(node.position, mv);
                self.prefetch_marks(node, mv);
                let candidate = self.candidate(node, context, mv, number, picker.gave_killer());
                if self.prunes(node, &candidate, tally, &mut picker) {
                    continue;
                }
                if tally.searched > 0 && self.is_busy(node, mv) && !deferred.is_full() {
                    deferred.push(candidate);
                    continue;
                }
                candidate
            } else if let Some(&candidate) = deferred.get(revisited) {
                revisited += 1;
                candidate
            } else {
                break;
            };
            self.search_candidate::<PV>(node, &candidate, tally)?;
        }
        Continue(())
    }

    #[inline(always)]
    pub(super) fn order<'o>(&'o self, context: &'o HistoryContext) -> HistoryOrder<'o> {
        HistoryOrder { history: self.history, context, parameters: &self.parameters }
    }

    #[inline(always)]
    pub(super) fn context(&self, node: &Node) -> HistoryContext {
        HistoryContext {
            previous: self.previous_moves(node.ply),
            threats: self.stack[node.ply].threats,
            hanging: node.hanging,
        }
    }

    #[inline(always)]
    pub(super) fn previous_moves(&self, ply: usize) -> PreviousMoves {
        let followed = self.parameters.continuation_plies as usize;
        [1, 2, 4, 6].map(|plies| if plies <= followed { self.stack.back(ply, plies).piece_to } else { PieceTo::NONE })
    }

    #[inline(always)]
    fn killers(&self, ply: usize) -> impl Iterator<Item = Move> {
        let own = self.stack[ply].killers;
        let older = self.stack.back(ply, 2).killers;
        [own[0], own[1], older[0], older[1]].into_iter().take(self.parameters.killers as usize)
    }

    #[inline(always)]
    fn candidate(&self, node: &Node, context: &HistoryContext, mv: Move, number: i32, is_killer: bool) -> Candidate {
        let is_quiet = is_quiet(node.position, mv);
        let history = if is_quiet {
            self.history.of_quiets(node.position, context, &self.parameters)(mv)
        } else {
            self.history.capture(node.position, mv, context)
        };
        Candidate {
            mv,
            number,
            is_quiet,
            is_killer,
            history,
            base_reduction: self.base_reduction(node, number, is_quiet, history),
        }
    }

    /// Nothing is dropped until some move is known to avoid mate.
    #[inline(always)]
    fn prunes(&self, node: &Node, candidate: &Candidate, tally: &mut Tally, picker: &mut MovePicker) -> bool {
        if node.ply == 0 || is_loss(tally.best_value) || !has_pieces(node.position) {
            return false;
        }
        let futile = self.futile_value(node, candidate);
        if candidate.is_quiet && (futile.is_some() || self.late_move_pruning(node, candidate)) {
            tally.best_value = tally.best_value.max(futile.unwrap_or(-INFINITE));
            // Where only a faster mate would do, every check must be seen.
            if !is_win(node.window.alpha) {
                picker.skip_quiets();
            }
            return !node.position.gives_check(candidate.mv);
        }
        self.is_unpromising(node, candidate)
    }

    #[inline(always)]
    fn search_candidate<const PV: bool>(&mut self, node: &mut Node, candidate: &Candidate, tally: &mut Tally) -> Step {
        let mv = candidate.mv;
        let is_root = PV && node.ply == 0;
        let depth = node.depth - PLY + self.extension::<PV>(node, candidate)?;
        if is_root {
            self.root.begin_move(mv, candidate.number, self.nodes);
        }
        self.stack[node.ply].moves_before = tally.searched;
        let bonus = if is_root { self.job.bonus(mv) } else { 0 };
        let window = node.window;
        if bonus != 0 {
            node.window = Window { alpha: shifted(window.alpha, -bonus), beta: shifted(window.beta, -bonus) };
        }
        let mut value = self.try_move(node.position, mv, node.ply, |this, child| {
            if !PV || candidate.number > 1 {
                let value = this.scout::<PV>(node, candidate, child, depth, tally.best_value);
                if !PV || value <= node.window.alpha {
                    return value;
                }
            }
            -this.search::<true>(node.child(child, node.window, this.pv_depth(node, mv, depth)))
        });
        if bonus != 0 {
            node.window = window;
            value = shifted(value, bonus);
        }
        if self.aborted {
            return Break(DRAW);
        }
        tally.searched += 1;
        tally.best_value = tally.best_value.max(value);
        if value > node.window.alpha {
            node.window.alpha = value;
            tally.best_move = mv;
            if PV {
                self.pv_table.extend(node.ply, mv);
                self.reduce_after_raising_alpha(node);
            }
        } else {
            let _ = tally.tried.try_push(mv);
            // If all moves fail, the first still continues the line of a root move that fails high.
            if PV && candidate.number == 1 {
                self.pv_table.extend(node.ply, mv);
            }
        }
        if is_root {
            self.root.end_move(self.nodes);
            if tally.best_move == mv {
                self.root.take_the_lead(self.pv_table.from(0), value, value >= window.beta);
            }
        }
        Continue(())
    }

    /// Principal variation search (PVS): asks with a null window whether the move beats alpha: at a reduced depth
    /// first, then in full if it seems to.
    #[inline(always)]
    fn scout<const PV: bool>(
        &mut self,
        node: &Node,
        candidate: &Candidate,
        child: &Position,
        depth: i32,
        best: i32,
    ) -> i32 {
        let window = Window::reaching(node.window.alpha + 1);
        let reduction = self.late_move_reduction::<PV>(node, candidate, child.is_check());
        let reduced = depth - reduction * PLY;
        let cut_node = !node.cut_node;
        let value = self.search_marked_busy(node, candidate.mv, |this| {
            this.stack[node.ply].reduction = reduction;
            let first_try = node.child(child, window, reduced).with_cut_node(cut_node || reduction > 0);
            let value = -this.search::<false>(first_try);
            this.stack[node.ply].reduction = 0;
            value
        });
        // A move that needs a second search is worth the other threads' help, so that one is not marked as busy.
        let depth = self.research_depth(depth, value - best);
        if reduction > 0 && value > window.alpha && depth > reduced {
            let value = -self.search::<false>(node.child(child, window, depth).with_cut_node(cut_node));
            self.update_for_research(node, value > window.alpha);
            return value;
        }
        value
    }
}
