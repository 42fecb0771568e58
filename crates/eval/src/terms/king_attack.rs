//! The attack on the enemy king. Every term adds to a counter, and a curve turns that into a score.

use gambol_board::PieceKind::{Bishop, King, Knight, Pawn, Queen, Rook};
use gambol_board::{Color, Square, SquareSet, attacks};

use super::SideView;
use crate::geometry::{files, ranks};
use crate::sink::Sink;
use crate::weights::table::*;

/// The squares around a king and two ranks in front of it, three files wide even at the edge.
#[inline(always)]
pub(super) fn zone(owner: Color, king: Square) -> SquareSet {
    static NEAR: [SquareSet; 64] = {
        let mut table = [SquareSet::EMPTY; 64];
        let mut i = 0;
        while i < 64 {
            let (file, rank) = (i as u8 % 8, i as u8 / 8);
            let middle = file + (file == 0) as u8 - (file == 7) as u8;
            let rows = ranks(Color::White, rank.saturating_sub(1), rank + (rank < 7) as u8);
            table[i] = SquareSet::from_bits(files(middle - 1, middle + 1).bits() & rows.bits());
            i += 1;
        }
        table
    };
    NEAR[king.index()] | NEAR[king.index()].forward(owner)
}

/// By the king's file.
const FLANKS: [SquareSet; 8] =
    [files(0, 2), files(0, 3), files(0, 3), files(2, 5), files(2, 5), files(4, 7), files(4, 7), files(5, 7)];

impl SideView<'_> {
    #[inline(always)]
    pub(super) fn king_attack(self, sink: &mut impl Sink) {
        let Self { side, ours, theirs } = self;
        // Only the king or the queen could take back there, which a second attacker forbids.
        let weak = (ours.once - theirs.twice) & (!theirs.once | theirs.by(King) | theirs.by(Queen));
        self.ring(weak, sink);
        self.checks(weak, sink);
        self.flank(sink);
        self.cover(sink);
        sink.when(side.us, NO_QUEEN, side.own(Queen).is_empty());
        sink.when(side.us, ATTACK_TEMPO, side.has_the_move());
        sink.add(side.us, ATTACK_CLOSED, side.rams() as i32);
        for kind in [Pawn, Knight, Bishop, Rook, Queen] {
            sink.add(side.us, ATTACK_MATERIAL.at(kind.index()), side.lead(kind));
        }
    }

    #[inline(always)]
    fn cover(self, sink: &mut impl Sink) {
        let Self { side, ours, theirs } = self;
        let zone = zone(!side.us, side.enemy_king());
        let defences = [theirs.by(Pawn), theirs.by(Knight) | theirs.by(Bishop), theirs.by(Rook) | theirs.by(Queen)];
        for (index, squares) in defences.into_iter().enumerate() {
            sink.each(side.us, ZONE_DEFENCE.at(index), zone & squares);
        }
        sink.each(side.us, ZONE_LEVER, zone & side.enemy(Pawn) & ours.by(Pawn));
    }

    #[inline(always)]
    fn ring(self, weak: SquareSet, sink: &mut impl Sink) {
        let Self { side, ours, theirs } = self;
        let us = side.us;
        let ring = theirs.by(King);
        let zone = zone(!side.us, side.enemy_king());
        for kind in [Pawn, Knight, Bishop, Rook, Queen] {
            sink.each(us, RING_ATTACK.at(kind.index()), ring & ours.by(kind));
        }
        for kind in [Knight, Bishop, Rook, Queen] {
            sink.when(us, RING_DEFENDER.at(kind.index() - 1), ring.intersects(theirs.by(kind)));
        }
        let kinds = [ours.by(Queen), ours.by(Rook), ours.by(Knight) | ours.by(Bishop), ours.by(Pawn)];
        let flags = kinds.into_iter().fold(0, |flags, attacked| 2 * flags + usize::from(attacked.intersects(zone)));
        sink.once(us, ATTACK_FLAGS.at(flags));

        let in_front = attacks::pawns(!us, side.enemy(King)) | side.enemy(King).forward(!us);
        let weaknesses = [ring & weak, ring & ours.twice, (in_front & ours.once) - side.placement.occupied()];
        for (index, squares) in weaknesses.into_iter().enumerate() {
            sink.each(us, RING_WEAKNESS.at(index), squares);
        }
        sink.once(us, KING_FLIGHT.at((ring - ours.once - side.all_enemy()).len().min(4) as usize));
    }

    #[inline(always)]
    fn checks(self, weak: SquareSet, sink: &mut impl Sink) {
        let Self { side, ours, theirs } = self;
        let us = side.us;
        let king = side.enemy_king();
        let occupied = side.placement.occupied() - side.enemy(Queen);
        let diagonal = attacks::bishop(king, occupied);
        let straight = attacks::rook(king, occupied);
        let safe = !theirs.once | weak & ours.twice;
        for (kind, lines) in
            [(Knight, attacks::knight(king)), (Bishop, diagonal), (Rook, straight), (Queen, diagonal | straight)]
        {
            let column = kind.index() - 1;
            let checks = (lines & ours.by(kind)) - side.all_own();
            let safe_checks = if kind == Queen { (checks & safe) - theirs.by(Queen) } else { checks & safe };
            sink.when(us, SAFE_CHECK.row(side.has_the_move()).at(column), !safe_checks.is_empty());
            sink.when(us, SECOND_SAFE_CHECK.at(column), safe_checks.has_several());
            sink.each(us, UNSAFE_CHECK.at(column), checks - safe_checks);
            if kind == Queen {
                sink.when(us, CONTACT_CHECK, safe_checks.intersects(theirs.by(King)));
            }
        }
    }

    #[inline(always)]
    fn flank(self, sink: &mut impl Sink) {
        let Self { side, ours, theirs } = self;
        let flank = FLANKS[usize::from(side.enemy_king().file())] & ranks(side.us, 3, 7);
        for (index, squares) in [ours.once, ours.twice, theirs.once, theirs.twice].into_iter().enumerate() {
            sink.each(side.us, FLANK_CONTROL.at(index), flank & squares);
        }
    }
}
