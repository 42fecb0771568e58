//! Asking and telling the transposition table, and asking the tablebase.

use std::ops::ControlFlow::{Break, Continue};
use std::sync::atomic::Ordering::Relaxed;

use gambol_board::Move;
use gambol_traits::{Evaluator, Wdl};
use gambol_tt::{Bound, Entry};

use super::Worker;
use super::node::{Node, Step, Window};
use super::tt_data::TtData;
use crate::fifty_moves::tt_key;
use crate::value::{self, DRAW, TABLEBASE_WIN, UNKNOWN};

impl Window {
    /// What a search with this window has shown by returning `value`.
    #[inline]
    pub fn bound_of(self, value: i32) -> Bound {
        if value >= self.beta {
            Bound::Lower
        } else if value <= self.alpha {
            Bound::Upper
        } else {
            Bound::Exact
        }
    }
}

impl<E: Evaluator> Worker<'_, E> {
    #[inline(always)]
    pub(super) fn probe_tt<const PV: bool>(&mut self, node: &mut Node) -> Step {
        node.tt_pv |= PV;
        if node.is_singular_search() {
            return Continue(());
        }
        let Some(entry) = self.table.probe(tt_key(node.position)) else { return Continue(()) };
        if i32::from(entry.age()) > self.parameters.table_lifetime {
            return Continue(());
        }
        node.tt_pv |= entry.is_pv();
        node.tt.mv = Move::from_bits(entry.best_move());
        if entry.age() > self.job.trusted_age {
            return Continue(());
        }
        node.tt = TtData {
            mv: node.tt.mv,
            bound: entry.bound(),
            value: value::from_tt(entry.score(), node.ply),
            plies: entry.depth().into(),
            is_fresh: entry.age() == 0,
        };
        if node.raw_eval == UNKNOWN {
            node.raw_eval = entry.evaluation().into();
        }
        if node.tt.value.abs() > TABLEBASE_WIN {
            self.use_tt_mate::<PV>(node)?;
        }
        if PV { Continue(()) } else { self.tt_cutoff(node) }
    }

    /// TT cutoff: a stored value that is deep enough, and on the right side of its bound, settles the node.
    #[inline(always)]
    fn tt_cutoff(&mut self, node: &Node) -> Step {
        let tt = &node.tt;
        let beta = node.window.beta;
        if tt.plies < node.plies() || !tt.settles(beta) {
            return Continue(());
        }
        if tt.value >= beta && node.plies() > 0 {
            self.update_for_tt_cutoff(node);
        }
        Break(tt.value)
    }

    /// Records a result. With no best move, the old one stays; a proven mate gives way only to one as fast.
    #[inline]
    pub(super) fn store(&mut self, node: &Node, plies: i32, bound: Bound, value: i32, best: Move) {
        if node.tt.proves_mate() {
            let new = TtData { bound, value, ..node.tt };
            if !new.proves_mate() || value.abs() < node.tt.value.abs() {
                return;
            }
        }
        let mv = if best == Move::NULL { node.tt.mv } else { best };
        let entry = Entry::new(plies.clamp(0, 255) as u8, bound, value::to_tt(value, node.ply))
            .with_move(mv.bits())
            .with_evaluation(node.raw_eval as i16)
            .with_pv(node.tt_pv);
        let key = tt_key(node.position);
        self.outbox.record(plies, key, entry);
        let margin = self.parameters.tt_replace_margin;
        if margin == 0 {
            self.table.store(key, entry);
        } else if bound == Bound::Exact || !node.tt.is_fresh || plies + margin > node.tt.plies {
            self.table.overwrite(key, entry);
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
            && !node.is_singular_search();
        if !may_know {
            return Continue(());
        }
        let Some(wdl) = self.job.tablebase.as_ref().and_then(|tables| tables.probe(position)) else {
            return Continue(());
        };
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
        self.store(node, node.plies() + 6, bound, value, Move::NULL);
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
