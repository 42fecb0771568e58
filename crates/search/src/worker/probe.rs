//! Asking and telling the transposition table, and asking the tablebase.

use std::ops::ControlFlow::{Break, Continue};
use std::sync::atomic::Ordering::Relaxed;

use gambol_board::Move;
use gambol_traits::{Evaluator, Wdl};
use gambol_tt::{Bound, Entry};

use super::Worker;
use super::node::{Node, Step, Window};
use super::stored::Stored;
use crate::value::{self, DRAW, MATE, PLY, TABLEBASE_WIN, UNKNOWN};

impl Window {
    /// What a search with this window has shown by returning `value`.
    #[inline]
    pub fn bound_of(self, value: i32) -> Bound {
        match value {
            _ if value >= self.beta => Bound::Lower,
            _ if value <= self.alpha => Bound::Upper,
            _ => Bound::Exact,
        }
    }
}

impl Node<'_> {
    /// The stored move if it is legal, or else null.
    #[inline]
    pub fn table_move(&self) -> Move {
        if self.stored.mv != Move::NULL && self.position.is_legal(self.stored.mv) { self.stored.mv } else { Move::NULL }
    }
}

impl<E: Evaluator> Worker<'_, E> {
    #[inline(always)]
    pub(super) fn probe_table<const PV: bool>(&mut self, node: &mut Node) -> Step {
        node.was_principal |= PV;
        if node.tests_singularity() {
            return Continue(());
        }
        let entry = self.table.probe(node.position.key());
        let Some(entry) = entry.filter(|entry| i32::from(entry.age()) <= self.parameters.table_lifetime) else {
            return Continue(());
        };
        node.was_principal |= entry.is_principal();
        node.stored.mv = Move::from_bits(entry.best_move());
        if entry.age() > self.job.trusted_age {
            return Continue(());
        }
        node.stored = Stored {
            mv: node.stored.mv,
            bound: entry.bound(),
            value: value::from_table(entry.score(), node.ply),
            plies: entry.depth().into(),
            is_fresh: entry.age() == 0,
        };
        if node.raw_evaluation == UNKNOWN {
            node.raw_evaluation = entry.evaluation().into();
        }
        if node.stored.value.abs() > TABLEBASE_WIN {
            Self::use_stored_mate::<PV>(node)?;
        }
        if PV { Continue(()) } else { self.table_cutoff(node) }
    }

    /// TT cutoff: a stored value that is deep enough, and on the right side of its bound, settles the node.
    #[inline(always)]
    fn table_cutoff(&mut self, node: &Node) -> Step {
        let (stored, beta) = (&node.stored, node.window.beta);
        // The key ignores the fifty-move count, which begins to matter near its end.
        let may_cut = stored.plies >= node.plies() && node.position.halfmove_clock() < 90;
        if !may_cut || !stored.settles(beta) {
            return Continue(());
        }
        if stored.value >= beta && node.plies() > 0 {
            self.debit_refuted_move(node);
        }
        Break(stored.value)
    }

    /// A mate holds at any depth, if it comes within the fifty moves. Where the depth left could not find it again,
    /// even a principal variation ends on it: otherwise the engine would wander between mates that it cannot see to
    /// their end.
    fn use_stored_mate<const PV: bool>(node: &mut Node) -> Step {
        let distance = MATE - node.stored.value.abs() - node.ply as i32;
        if distance + node.position.halfmove_clock() as i32 > 100 {
            node.stored.bound = Bound::None;
        }
        let ends_here =
            if PV { node.ply > 0 && node.plies() < distance } else { node.stored.settles(node.window.beta) };
        if ends_here && node.stored.proves_mate() { Break(node.stored.value) } else { Continue(()) }
    }

    /// Records a result. With no best move, the old one stays; a proven mate gives way only to one as fast.
    #[inline]
    pub(super) fn store(&mut self, node: &Node, plies: i32, bound: Bound, value: i32, best: Move) {
        if node.stored.proves_mate() {
            let new = Stored { bound, value, ..node.stored };
            if !new.proves_mate() || value.abs() < node.stored.value.abs() {
                return;
            }
        }
        let entry = Entry::new(plies.clamp(0, 255) as u8, bound, value::to_table(value, node.ply))
            .with_move(if best == Move::NULL { node.stored.mv } else { best }.bits())
            .with_evaluation(node.raw_evaluation as i16)
            .with_principal(node.was_principal);
        self.outbox.record(plies, node.position.key(), entry);
        let slack = self.parameters.table_slack;
        if slack == 0 {
            self.table.store(node.position.key(), entry);
        } else if bound == Bound::Exact || !node.stored.is_fresh || plies + slack > node.stored.plies {
            self.table.overwrite(node.position.key(), entry);
        }
    }

    /// A win is only a lower bound and a loss an upper one, because the search may yet find the mate.
    #[inline(always)]
    pub(super) fn probe_tablebase(&mut self, node: &Node) -> Step {
        let position = node.position;
        let may_know = self.tablebase_pieces > 0
            && node.ply > 0
            && position.halfmove_clock() == 0
            && position.occupied().len() <= self.tablebase_pieces
            && position.castling_rooks().is_empty()
            && !node.tests_singularity();
        let tablebase = self.job.tablebase.as_ref().filter(|_| may_know);
        let Some(wdl) = tablebase.and_then(|tablebase| tablebase.probe(position)) else { return Continue(()) };
        self.job.tablebase_hits.fetch_add(1, Relaxed);
        let value = tablebase_value(wdl, node.ply);
        let is_mating = node.window.alpha > TABLEBASE_WIN && wdl == Wdl::Win;
        let is_being_mated = node.window.beta < -TABLEBASE_WIN && wdl == Wdl::Loss;
        if is_mating || is_being_mated {
            return Continue(());
        }
        let bound = match wdl {
            Wdl::Win => Bound::Lower,
            Wdl::Draw => Bound::Exact,
            Wdl::Loss => Bound::Upper,
        };
        self.store(node, node.depth / PLY + 6, bound, value, Move::NULL);
        Break(value)
    }
}

pub fn tablebase_value(wdl: Wdl, ply: usize) -> i32 {
    match wdl {
        Wdl::Win => TABLEBASE_WIN - ply as i32,
        Wdl::Draw => DRAW,
        Wdl::Loss => ply as i32 - TABLEBASE_WIN,
    }
}
