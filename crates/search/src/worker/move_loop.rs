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
use crate::ordering::{Context, Earlier, Picker, PieceTo};
use crate::value::{DRAW, INFINITE, PLY, doubted, is_loss, is_win, mated_at, shifted};

/// What the moves searched so far have given.
pub struct Tally {
    pub best_value: i32,
    /// Null until a move beats alpha.
    pub best_move: Move,
    pub searched: i32,
    /// The first of the moves that did not raise alpha.
    pub failures: ArrayVec<Move, 32>,
}

#[inline]
pub fn is_quiet(position: &Position, mv: Move) -> bool {
    !position.is_capture(mv) && mv.promotion().is_none()
}

impl<E: Evaluator> Worker<'_, E> {
    #[inline(always)]
    pub(super) fn search_moves<const PV: bool>(&mut self, node: &mut Node) -> ControlFlow<i32, i32> {
        let context = self.context(node);
        let (window, depth) = (node.window, node.depth);
        let mut tally = Tally { best_value: -INFINITE, best_move: Move::NULL, searched: 0, failures: ArrayVec::new() };
        self.search_or_defer::<PV>(node, &context, &mut tally)?;
        node.depth = depth;
        if tally.searched == 0 {
            let without_moves = if node.position.is_check() { mated_at(node.ply) } else { DRAW };
            return Break(if node.tests_singularity() { window.alpha } else { without_moves });
        }
        let bound = window.bound_of(tally.best_value);
        if bound == Bound::Lower && !PV {
            tally.best_value =
                doubted(tally.best_value, window.beta, 2 * self.parameters.cutoff_doubt / (node.plies() + 1));
        }
        node.was_principal |= bound == Bound::Upper && self.inherits_principal(node);
        self.learn(node, &context, &tally, bound);
        if !node.tests_singularity() && (node.ply > 0 || self.root.searches_best_line() && self.job.bonuses.is_empty())
        {
            self.store(node, node.plies(), bound, tally.best_value, tally.best_move);
        }
        Continue(tally.best_value)
    }

    /// ABDADA: a move that another thread is searching waits until that thread has left it, when its result may cut
    /// the node off, or until the other moves are done. The first move never waits, since every thread needs its bound.
    #[inline(always)]
    fn search_or_defer<const PV: bool>(&mut self, node: &mut Node, context: &Context, tally: &mut Tally) -> Step {
        let mut picker = Picker::all(if PV && node.ply == 0 { self.root.first_move(node) } else { node.table_move() });
        self.add_killers(node, &mut picker);
        let mut deferred = ArrayVec::<Candidate, 16>::new();
        let (mut number, mut revisited) = (if PV && node.ply == 0 { self.root_moves_counted() } else { 0 }, 0);
        while node.window.alpha < node.window.beta {
            let is_released = deferred.get(revisited).is_some_and(|waiting| !self.is_busy(node, waiting.mv));
            let candidate =
                if !is_released && let Some(mv) = picker.next(node.position, self.history, context, &self.parameters) {
                    if mv == node.excluded || PV && node.ply == 0 && !self.root.offers(mv) {
                        continue;
                    }
                    number += 1;
                    self.expect_move(node.position, mv);
                    self.expect_notes(node, mv);
                    let candidate = self.candidate(node, context, mv, number, picker.gave_killer());
                    if self.prunes(node, &candidate, tally, &mut picker)
                        || tally.searched > 0 && self.is_busy(node, mv) && deferred.try_push(candidate).is_ok()
                    {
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
    pub(super) fn context(&self, node: &Node) -> Context {
        Context { earlier: self.earlier_moves(node.ply), threats: self.stack[node.ply].threats, hanging: node.hanging }
    }

    #[inline(always)]
    pub(super) fn earlier_moves(&self, ply: usize) -> Earlier {
        let followed = self.parameters.continuation_plies as usize;
        [1, 2, 4, 6].map(|plies| if plies <= followed { self.stack.back(ply, plies).piece_to } else { PieceTo::NONE })
    }

    #[inline(always)]
    fn add_killers(&self, node: &Node, picker: &mut Picker) {
        if self.parameters.counter_move != 0 {
            picker.add_killer(self.history.counter_move(self.stack.back(node.ply, 1).piece_to));
        }
        let ([first, second], [older_first, older_second]) =
            (self.stack[node.ply].killers, self.stack.back(node.ply, 2).killers);
        for &killer in [first, second, older_first, older_second][..self.parameters.killers as usize].iter().rev() {
            picker.add_killer(killer);
        }
    }

    #[inline(always)]
    fn candidate(&self, node: &Node, context: &Context, mv: Move, number: i32, is_killer: bool) -> Candidate {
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
    fn prunes(&self, node: &Node, candidate: &Candidate, tally: &mut Tally, picker: &mut Picker) -> bool {
        if node.ply == 0 || is_loss(tally.best_value) || !has_pieces(node.position) {
            return false;
        }
        let futile = self.futile_value(node, candidate);
        if candidate.is_quiet && (futile.is_some() || self.is_too_late(node, candidate)) {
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
        let (mv, is_root) = (candidate.mv, PV && node.ply == 0);
        let depth = node.depth - PLY + self.extension::<PV>(node, candidate)?;
        if is_root {
            self.root.begin_move(mv, candidate.number, self.nodes);
        }
        self.stack[node.ply].moves_before = tally.searched;
        let (window, bonus) = (node.window, if is_root { self.job.bonus(mv) } else { 0 });
        if bonus != 0 {
            node.window = Window { alpha: shifted(window.alpha, -bonus), beta: shifted(window.beta, -bonus) };
        }
        let mut value = self.try_move(node.position, mv, node.ply, |this, child| {
            let scouted = (!PV || candidate.number > 1)
                .then(|| this.scout::<PV>(node, candidate, child, depth, tally.best_value));
            match scouted {
                Some(value) if !PV || value <= node.window.alpha => value,
                _ => -this.search::<true>(node.child(child, node.window, this.principal_depth(node, mv, depth))),
            }
        });
        if bonus != 0 {
            (node.window, value) = (window, shifted(value, bonus));
        }
        if self.aborted {
            return Break(DRAW);
        }
        tally.searched += 1;
        tally.best_value = tally.best_value.max(value);
        if value > node.window.alpha {
            (node.window.alpha, tally.best_move) = (value, mv);
            if PV {
                self.pv_table.extend(node.ply, mv);
                self.reduce_after_raising_alpha(node);
            }
        } else {
            let _ = tally.failures.try_push(mv);
        }
        if is_root {
            self.root.end_move(self.nodes, (tally.best_move == mv).then(|| (value, self.pv_table.from(0))));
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
        let (reduced, expects_cutoff) = (depth - reduction * PLY, !node.expects_cutoff);
        let value = self.announced(node, candidate.mv, |this| {
            this.stack[node.ply].reduction = reduction;
            let first_try = node.child(child, window, reduced).expecting_cutoff(expects_cutoff || reduction > 0);
            let value = -this.search::<false>(first_try);
            this.stack[node.ply].reduction = 0;
            value
        });
        // A move that needs a second search is worth the other threads' help, so that one is not announced.
        let depth = self.confirmation_depth(depth, value - best);
        if reduction > 0 && value > window.alpha && depth > reduced {
            let value = -self.search::<false>(node.child(child, window, depth).expecting_cutoff(expects_cutoff));
            self.credit_second_search(node, value > window.alpha);
            return value;
        }
        value
    }
}
