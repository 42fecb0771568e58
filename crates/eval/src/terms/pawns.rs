//! Pawn structure.

use gambol_board::PieceKind::Pawn;
use gambol_board::{Square, SquareSet, attacks};

use super::{Side, Structure};
use crate::geometry::{ahead, beside, from_edge, isolated, passed, path, rank};
use crate::sink::Sink;
use crate::weights::Weight;
use crate::weights::table::*;

impl Side<'_> {
    #[inline(always)]
    pub(super) fn pawns(self, structure: &mut Structure, sink: &mut impl Sink) {
        let us = self.us;
        let own = self.own(Pawn);
        let enemy = self.enemy(Pawn);
        let side_by_side = own & beside(own);
        let defended = own & attacks::pawns(us, own);
        let front = ahead(us, own);
        let enemy_front = ahead(!us, enemy);
        let isolated = isolated(own);
        // No pawn can come to its side, and it cannot advance to meet one.
        let backward = (own - isolated - beside(front | own)) & (enemy | attacks::pawns(!us, enemy)).forward(!us);
        let weak = own - side_by_side - defended;
        let doubled = own & ahead(!us, own);
        let passed = passed(us, own, enemy) - doubled;

        sink.each(us, PAWN, own);
        for pawn in own {
            let rank = rank(us, pawn);
            let file = from_edge(pawn.file());
            let is_open = !enemy_front.contains(pawn);
            sink.once(us, PAWN_SQUARE.at(self.table_entry(pawn)));
            sink.once(us, self.by_king(PAWN_BY_OWN_KING, pawn, self.own_king()));
            sink.once(us, self.by_king(PAWN_BY_ENEMY_KING, pawn, self.enemy_king()));
            sink.when(us, SIDE_BY_SIDE.row(is_open).at(rank), side_by_side.contains(pawn));
            sink.when(us, DEFENDED.row(is_open).at(rank), defended.contains(pawn));
            sink.when(us, ISOLATED.row(is_open).at(file), isolated.contains(pawn));
        }
        for pawn in backward {
            sink.once(us, BACKWARD.row(!enemy_front.contains(pawn)).at(rank(us, pawn)));
        }
        for pawn in doubled {
            sink.once(us, DOUBLED.row(isolated.contains(pawn)).at(from_edge(pawn.file())));
        }
        for pawn in own & enemy.forward(!us) {
            sink.once(us, BLOCKED.at(rank(us, pawn)));
        }
        for pawn in own & attacks::pawns(!us, enemy) {
            sink.once(us, LEVER.at(rank(us, pawn)));
        }
        sink.each(us, WEAK, (weak - isolated - backward) & enemy_front);
        sink.each(us, WEAK.at(true), weak - isolated - backward - enemy_front);
        for pawn in own - enemy_front - passed - doubled {
            sink.when(us, CANDIDATE.row(defended.contains(pawn)).at(rank(us, pawn)), self.is_candidate(pawn));
        }
        for pawn in passed {
            self.passed_pawn(pawn, side_by_side | defended, sink);
        }
        structure.passed |= passed;
        structure.weak |= weak;
    }

    #[inline(always)]
    fn by_king(self, table: Weight, pawn: Square, king: Square) -> Weight {
        table.row(7 + rank(self.us, pawn) - rank(self.us, king)).at(pawn.file().abs_diff(king.file()))
    }

    /// Whether a pawn on a half-open file has as many helpers as there are pawns to stop it.
    #[inline(always)]
    fn is_candidate(self, pawn: Square) -> bool {
        let sentries = beside(path(self.us, pawn)) & self.enemy(Pawn);
        let helpers = beside(path(!self.us, pawn) | pawn) & self.own(Pawn);
        helpers.len() >= sentries.len()
    }

    /// A passed pawn gains from its neighbours, its own king's nearness and the other's distance.
    #[inline(always)]
    fn passed_pawn(self, pawn: Square, connected: SquareSet, sink: &mut impl Sink) {
        let us = self.us;
        let rank = rank(self.us, pawn);
        let stop = pawn.to_set().forward(us).first().unwrap_or(pawn);
        sink.once(us, PASSED.row(from_edge(pawn.file())).at(rank));
        sink.when(us, CONNECTED_PASSER.at(rank), connected.contains(pawn));
        sink.once(us, PASSER_OWN_KING.row(rank).at(stop.distance(self.own_king())));
        sink.once(us, PASSER_ENEMY_KING.row(rank).at(stop.distance(self.enemy_king())));
    }
}
