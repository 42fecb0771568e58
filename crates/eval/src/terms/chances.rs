//! How much of its advantage the better side can hope to turn into a win.

use gambol_board::PieceKind::{Bishop, Knight, Pawn, Queen, Rook};
use gambol_board::{Color, SquareSet};

use super::{Side, Structure};
use crate::Placement;
use crate::geometry::{file_bits, files, foremost, rank, span};
use crate::sink::Sink;
use crate::weights::table::*;

#[inline(always)]
pub(crate) fn chances(placement: &Placement, structure: Structure, better: Color, sink: &mut impl Sink) {
    let side = Side::new(placement, better);
    let own = side.own(Pawn).len() as usize;
    let enemy = side.enemy(Pawn).len() as usize;
    let pawns = placement.by_kind(Pawn);
    let passers = (structure.passed & side.all_own()).len().min(2) as usize;
    sink.when(better, CHANCES_OWN_PAWNS.at(own.min(5)), own < 6);
    sink.when(better, CHANCES_ENEMY_PAWNS.at(enemy.min(5)), enemy < 6);
    sink.once(better, CHANCES_PAWN_COUNTS.row(own).at(enemy));
    sink.when(better, CHANCES_ONE_WING, !pawns.intersects(files(0, 2)) | !pawns.intersects(files(5, 7)));
    sink.add(better, CHANCES_PASSER, passers as i32);
    sink.when(better, CHANCES_CLOSED.at(side.rams().clamp(1, 6) - 1), side.rams() > 0);
    side.means(sink);
    side.ways_in(structure.passed, sink);
    if own < 2 {
        side.few_pawns(own, sink);
    }
    side.opposite_bishops(passers, sink);
    side.like_ending(own.saturating_sub(enemy).min(2), sink);
}

impl Side<'_> {
    /// In pawns.
    #[inline(always)]
    fn piece_lead(self) -> i32 {
        3 * (self.lead(Knight) + self.lead(Bishop)) + 5 * self.lead(Rook) + 9 * self.lead(Queen)
    }

    /// What is left to win with, and to defend with.
    #[inline(always)]
    fn means(self, sink: &mut impl Sink) {
        let us = self.us;
        let pawn_lead = self.lead(Pawn);
        let pairs = self.pieces_left() / 2;
        let whole_lead = pawn_lead + self.piece_lead();
        sink.once(us, CHANCES_PAWN_LEAD.row((pawn_lead.clamp(-2, 3) + 2) as usize).at(pairs));
        sink.once(us, CHANCES_MATERIAL_LEAD.row((whole_lead.clamp(-5, 9) + 5) as usize).at(pairs));
        for (column, kind) in [Knight, Bishop, Rook, Queen].into_iter().enumerate() {
            sink.each(us, CHANCES_PIECES.at(column), self.own(kind));
            sink.each(us, CHANCES_PIECES.row(true).at(column), self.enemy(kind));
        }
        sink.when(us, CHANCES_TEMPO, self.has_the_move());
    }

    /// Where the pawns and the king could make progress.
    #[inline(always)]
    fn ways_in(self, passed: SquareSet, sink: &mut impl Sink) {
        let us = self.us;
        let own = self.own(Pawn);
        let king = self.own_king();
        sink.once(us, CHANCES_PAWN_SPAN.at(span(own)));
        sink.once(us, CHANCES_ASYMMETRY.at((file_bits(own) ^ file_bits(self.enemy(Pawn))).count_ones() as usize));
        sink.once(us, CHANCES_PASSER_RANK.at(foremost(us, passed & own)));
        sink.once(us, CHANCES_PASSER_RANK.row(true).at(foremost(!us, passed - own)));
        sink.once(us, CHANCES_KINGS.at(king.file().abs_diff(self.enemy_king().file())));
        sink.once(us, CHANCES_KINGS.row(1_u8).at(rank(us, king)));
        sink.once(us, CHANCES_KINGS.row(2_u8).at(rank(!us, self.enemy_king())));
    }

    /// Without pawns it takes a large lead to win, and a last pawn can be given a piece for.
    #[inline(always)]
    fn few_pawns(self, pawns: usize, sink: &mut impl Sink) {
        sink.once(self.us, CHANCES_PIECE_LEAD.row(pawns).at((self.piece_lead().clamp(-1, 6) + 1) as usize));
        let pieces = self.own_pieces();
        let cannot_mate =
            pieces == self.own(Knight) && pieces.len() <= 2 || pieces == self.own(Bishop) && !pieces.has_several();
        sink.when(self.us, CHANCES_CANNOT_MATE, pawns == 0 && cannot_mate);
    }

    #[inline(always)]
    fn opposite_bishops(self, passers: usize, sink: &mut impl Sink) {
        let bishops = self.placement.by_kind(Bishop);
        if bishops.len() == 2 && self.own(Bishop).len() == 1 && (bishops & SquareSet::DARK).len() == 1 {
            let others = (self.own_pieces() | self.enemy_pieces()) - bishops;
            let is_rook_each = others == self.placement.by_kind(Rook) && others.len() == 2 && self.own(Rook).len() == 1;
            let row = if others.is_empty() { 0 } else { 2 - usize::from(is_rook_each) };
            sink.once(self.us, CHANCES_OPPOSITE_BISHOPS.row(row).at(passers));
        }
    }

    /// Endings in which both sides have the same single piece, or none.
    #[inline(always)]
    fn like_ending(self, pawn_lead: usize, sink: &mut impl Sink) {
        let own = self.own_pieces();
        let enemy = self.enemy_pieces();
        if !own.has_several() && !enemy.has_several() {
            let kind = |piece: SquareSet| piece.first().map_or(0, |square| self.placement.kind_index(square));
            sink.when(self.us, CHANCES_LIKE_ENDING.row(kind(own)).at(pawn_lead), kind(own) == kind(enemy));
        }
    }
}
