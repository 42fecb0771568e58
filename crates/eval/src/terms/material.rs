//! Material, and how the pieces suit each other and the pawns.

use gambol_board::PieceKind::{Bishop, Knight, Pawn, Queen, Rook};
use gambol_board::SquareSet;

use super::Side;
use crate::Placement;
use crate::geometry::span;
use crate::pair::FULL_PHASE;
use crate::sink::Sink;
use crate::weights::table::*;

/// From [`FULL_PHASE`] with all the pieces down to 0 with none.
#[inline(always)]
pub(crate) fn phase(placement: &Placement) -> i32 {
    let count = |kind| placement.by_kind(kind).len() as i32;
    (count(Knight) + count(Bishop) + 2 * count(Rook) + 4 * count(Queen)).min(FULL_PHASE)
}

impl Side<'_> {
    #[inline(always)]
    pub(super) fn material(self, sink: &mut impl Sink) {
        let us = self.us;
        let pawns = self.own(Pawn).len() as usize;
        let rams = self.rams().min(5);
        let span = span(self.placement.by_kind(Pawn));
        for (row, (kind, weight)) in
            [(Knight, KNIGHT), (Bishop, BISHOP), (Rook, ROOK), (Queen, QUEEN)].into_iter().enumerate()
        {
            sink.each(us, weight, self.own(kind));
            sink.each(us, PIECE_WITH_PAWNS.row(row).at(pawns), self.own(kind));
            sink.each(us, PIECE_IN_CLOSED_GAME.row(row).at(rams), self.own(kind));
            sink.each(us, PIECE_BY_PAWN_SPAN.row(row).at(span), self.own(kind));
        }
        let has_both_bishops =
            self.own(Bishop).intersects(SquareSet::DARK) & self.own(Bishop).intersects(SquareSet::LIGHT);
        sink.when(us, BISHOP_PAIR.at(self.placement.by_kind(Pawn).len() as usize / 2), has_both_bishops);

        sink.when(us, ROOK_PAIR, self.own(Rook).has_several());

        let majors = 5 * (self.lead(Queen).clamp(-1, 1) + 1) + self.lead(Rook).clamp(-2, 2) + 2;
        let minors = (self.lead(Knight) + self.lead(Bishop)).clamp(-3, 3) + 3;
        sink.once(us, PIECE_BALANCE.row(majors as usize).at(minors as usize));
        let pawn_lead = self.lead(Pawn);
        sink.when(us, PAWN_LEAD.row(pawn_lead.clamp(1, 4) as usize - 1).at(self.pieces_left()), pawn_lead > 0);

        let rooks = self.placement.castling_rooks() & self.all_own();
        sink.when(us, CASTLING_RIGHTS.at(rooks.has_several()), !rooks.is_empty());
        sink.when(us, TEMPO, self.has_the_move());
    }

    /// Of both sides, up to the fourteen that a game starts with.
    #[inline(always)]
    pub(super) fn pieces_left(self) -> usize {
        (self.own_pieces() | self.enemy_pieces()).len().min(14) as usize
    }

    /// How many pawns stand head to head with an enemy pawn.
    #[inline(always)]
    pub(super) fn rams(self) -> usize {
        (self.own(Pawn).forward(self.us) & self.enemy(Pawn)).len() as usize
    }
}
