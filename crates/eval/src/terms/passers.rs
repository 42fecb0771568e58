//! What the pieces do for and against passed pawns, and races in pawn endings.

use gambol_board::PieceKind::{Bishop, Pawn, Rook};
use gambol_board::{Square, SquareSet, attacks};

use super::{Side, SideView};
use crate::geometry::{foremost, path, queening_square, rank, same_color};
use crate::sink::Sink;
use crate::weights::table::*;

impl SideView<'_> {
    #[inline(always)]
    pub(super) fn passers(self, passed: SquareSet, sink: &mut impl Sink) {
        let side = self.side;
        for pawn in passed & side.all_own() {
            self.passer(pawn, sink);
            side.passer_among_pieces(pawn, sink);
        }
        let own = foremost(side.us, passed & side.all_own());
        let enemy = foremost(!side.us, passed & side.all_enemy());
        sink.when(side.us, PASSER_RACE.row(own).at(enemy), side.has_the_move());
        if side.enemy_pieces().is_empty() {
            side.race(passed, sink);
        }
    }

    #[inline(always)]
    fn passer(self, pawn: Square, sink: &mut impl Sink) {
        let Self { side, ours, theirs } = self;
        let us = side.us;
        let rank = rank(side.us, pawn);
        let path = path(side.us, pawn);
        let stop = pawn.to_set().forward(side.us);
        let behind = attacks::rook(pawn, side.placement.occupied()) & (SquareSet::file(pawn.file()) - path);
        let pushed = behind.intersects(side.own(Rook));
        let pulled = behind.intersects(side.enemy(Rook));
        sink.when(us, ROOK_BEHIND_PASSER.at(rank), pushed);
        sink.when(us, ROOK_BEHIND_PASSER.row(true).at(rank), pulled);

        // A rook behind the pawn follows it all the way.
        let guarded = if pushed { SquareSet::ALL } else { ours.once };
        let watched = if pulled { SquareSet::ALL } else { theirs.once };
        let barred = side.all_enemy() | (watched - guarded) | (theirs.twice - ours.twice);
        let state = if stop.intersects(side.placement.occupied()) {
            usize::from(stop.intersects(side.all_enemy()))
        } else {
            2 + usize::from(!stop.intersects(barred)) + usize::from(!path.intersects(barred))
        };
        sink.once(us, PASSER_PATH.row(state).at(rank));
        let escort = [stop.intersects(ours.once), ours.once.contains(pawn), theirs.once.contains(pawn)];
        for (row, holds) in escort.into_iter().enumerate() {
            sink.when(us, PASSER_ESCORT.row(row).at(rank), holds);
        }
        let is_free = !stop.intersects(side.placement.occupied() | (theirs.once - ours.once));
        sink.when(us, FREE_PASSER.row(side.has_the_move()).at(rank), is_free);
    }
}

impl Side<'_> {
    /// What is on the board to stop a passed pawn, or to help it, wherever that stands.
    #[inline(always)]
    fn passer_among_pieces(self, pawn: Square, sink: &mut impl Sink) {
        let us = self.us;
        let rank = rank(self.us, pawn);
        let goal = queening_square(self.us, pawn);
        let pieces = self.enemy_pieces();
        sink.once(us, PASSER_BY_PIECES.row(pieces.len().min(7) as usize).at(rank));
        if let Some(piece) = pieces.only() {
            sink.once(us, PASSER_AGAINST_PIECE.row(self.placement.kind_index(piece) - 1).at(rank));
        }
        for (row, bishops) in [(0_u8, self.own(Bishop)), (2, self.enemy(Bishop))] {
            sink.each(us, PASSER_BISHOP.row(row).at(rank), bishops - same_color(goal));
            sink.each(us, PASSER_BISHOP.row(row + 1).at(rank), bishops & same_color(goal));
        }
        let king_steps = usize::from(self.enemy_king().distance(goal)) + usize::from(self.has_the_move());
        sink.when(us, KING_OUTRUN.row(pieces.has_several()).at(rank), king_steps > 8 - rank);
    }

    /// Against a king and pawns, the best runner counts, and counts again if no enemy pawn can keep up with it.
    #[inline(always)]
    fn race(self, passed: SquareSet, sink: &mut impl Sink) {
        let runners = (passed & self.all_own()).into_iter().filter(|&pawn| self.is_unstoppable(pawn));
        if let Some(plies) = runners.map(|pawn| self.plies_to_queen(pawn)).min() {
            let enemy = Side::new(self.placement, !self.us);
            // A pawn that is not passed needs at least one more move to break through.
            let delay = |pawn| if passed.contains(pawn) { 0 } else { 2 };
            let is_first = enemy.own(Pawn).into_iter().all(|pawn| enemy.plies_to_queen(pawn) + delay(pawn) > plies + 1);
            sink.once(self.us, UNSTOPPABLE);
            sink.when(self.us, RACE_WON, is_first);
        }
    }

    /// The moves of the pawn and of the pieces that must leave its path.
    fn moves_to_queen(self, pawn: Square) -> u32 {
        (7 - rank(self.us, pawn) as u32).min(5) + (path(self.us, pawn) & self.all_own()).len()
    }

    fn plies_to_queen(self, pawn: Square) -> u32 {
        2 * self.moves_to_queen(pawn) - u32::from(self.has_the_move())
    }

    /// By the rule of the square, or because its king guards the whole path.
    fn is_unstoppable(self, pawn: Square) -> bool {
        let path = path(self.us, pawn);
        let goal = queening_square(self.us, pawn);
        let head_start = u32::from(!self.has_the_move());
        u32::from(self.enemy_king().distance(goal)) > self.moves_to_queen(pawn) + head_start
            || ((path | pawn) - attacks::king(self.own_king())).is_empty()
    }
}
