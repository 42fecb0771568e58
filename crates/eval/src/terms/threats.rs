//! Attacks on pieces, present and one move away, and the defence of our own.

use gambol_board::PieceKind::{Bishop, King, Knight, Pawn, Queen, Rook};
use gambol_board::internal::{WorstTwo, exchange_loss};
use gambol_board::{Attackers, SquareSet, attacks};

use super::SideView;
use crate::geometry::ranks;
use crate::sink::Sink;
use crate::weights::table::*;

impl SideView<'_> {
    /// Gives the enemy pieces that hang.
    #[inline(always)]
    pub(super) fn threats(self, weak_pawns: SquareSet, sink: &mut impl Sink) -> WorstTwo {
        let Self { side, ours, .. } = self;
        sink.each(side.us, KNIGHT_ON_BISHOP, ours.by(Knight) & side.enemy(Bishop));
        sink.each(side.us, BISHOP_ON_KNIGHT, ours.by(Bishop) & side.enemy(Knight));
        sink.each(side.us, PRESSURE_ON_WEAK_PAWN, ours.once & weak_pawns & side.all_enemy());
        sink.each(side.us, PRESSURE_ON_WEAK_PAWN.at(true), ours.twice & weak_pawns & side.all_enemy());
        self.pawn_advances(sink);
        self.coming_attacks(sink);
        self.tied_queen(sink);
        self.defence(sink);
        self.attacks_on_pieces(sink)
    }

    #[inline(always)]
    fn attacks_on_pieces(self, sink: &mut impl Sink) -> WorstTwo {
        let side = self.side;
        let ours = self.ours.planes();
        let theirs = self.theirs.planes();
        let table = ATTACK_ON_MAN.row(5 * usize::from(side.has_the_move()));
        let mut worst = WorstTwo::default();
        for square in (side.all_enemy() - side.enemy(King)) & self.ours.once {
            let victim = side.placement.kind_index(square);
            let attackers = ours.at(square);
            let defenders = theirs.at(square);
            let loss = exchange_loss(victim, attackers, defenders);
            let state =
                if loss > 0 { 2 + usize::from(defenders.count() == 0) } else { usize::from(!defenders.includes(Pawn)) };
            sink.once(side.us, table.row(victim).at(4 * cheapest(attackers) + state));
            worst.note(square.relative_to(!side.us), loss);
        }
        sink.when(side.us, DOUBLE_THREAT.at(side.has_the_move()), worst.get(!side.us)[1].is_some());
        worst
    }

    #[inline(always)]
    fn pawn_advances(self, sink: &mut impl Sink) {
        let Self { side, ours, theirs } = self;
        let us = side.us;
        let occupied = side.placement.occupied();
        let single = side.own(Pawn).forward(us) - occupied;
        let double = (single & (ranks(us, 2, 2) - theirs.by(Pawn))).forward(us) - occupied;
        let safe = (!theirs.once | ours.once) - (theirs.by(Pawn) - ours.by(Pawn));
        sink.each(us, PAWN_MOBILITY, single & safe);
        let threatened = attacks::pawns(us, (single | double) & (safe - theirs.by(Pawn))) & side.enemy_pieces();
        sink.each(us, PAWN_PUSH_THREAT.row(side.has_the_move()), threatened);
    }

    /// Safe moves that would attack a major piece, or fork the king.
    #[inline(always)]
    fn coming_attacks(self, sink: &mut impl Sink) {
        let Self { side, ours, theirs } = self;
        let us = side.us;
        let occupied = side.placement.occupied();
        let safe = !(self.firmly_held() | side.own(Pawn) | side.own(King));

        for queen in side.enemy(Queen) {
            let table = QUEEN_HARASSED.row(side.has_the_move());
            let supported = safe & ours.twice;
            sink.each(us, table, attacks::knight(queen) & ours.by(Knight) & safe);
            sink.each(us, table.at(1_u8), attacks::bishop(queen, occupied) & ours.by(Bishop) & supported);
            sink.each(us, table.at(2_u8), attacks::rook(queen, occupied) & ours.by(Rook) & supported);
        }

        let uncontested = !(theirs.once | side.all_own());
        for rook in side.enemy(Rook) {
            let table = ROOK_HARASSED.row(side.has_the_move());
            sink.each(us, table, attacks::knight(rook) & ours.by(Knight) & uncontested);
            sink.each(us, table.at(1_u8), attacks::bishop(rook, occupied) & ours.by(Bishop) & uncontested);
        }
        let targets = side.enemy(Rook) | side.enemy(Queen) | (side.all_enemy() - side.enemy(King) - theirs.once);
        for check in attacks::knight(side.enemy_king()) & ours.by(Knight) & uncontested {
            sink.when(us, KNIGHT_FORK.row(side.has_the_move()), attacks::knight(check).intersects(targets));
        }
    }

    #[inline(always)]
    fn tied_queen(self, sink: &mut impl Sink) {
        let Self { side, ours, theirs } = self;
        let table = QUEEN_TIED.row(side.has_the_move());
        let tied = ours.once & (theirs.by(Queen) - theirs.twice);
        sink.each(side.us, table, tied & side.enemy(Pawn));
        sink.each(side.us, table.at(true), tied & side.enemy_pieces());
    }

    #[inline(always)]
    fn defence(self, sink: &mut impl Sink) {
        let Self { side, ours, .. } = self;
        let minors = side.own(Knight) | side.own(Bishop);
        for (index, pieces) in [side.own(Pawn), minors, side.own(Rook)].into_iter().enumerate() {
            sink.each(side.us, LOOSE.at(index), pieces - ours.once);
        }
        let anchored = ours.twice & ranks(side.us, 4, 7);
        sink.each(side.us, ANCHORED, anchored & side.own(Pawn));
        sink.each(side.us, ANCHORED.at(true), anchored & side.own_pieces());
    }
}

/// 0 for a pawn, then minor piece, rook, queen and king. The square must be attacked.
#[inline(always)]
const fn cheapest(attackers: Attackers) -> usize {
    (attackers.bits() >> 3 | 16).trailing_zeros() as usize
}
