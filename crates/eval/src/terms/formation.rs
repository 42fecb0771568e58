//! The pawns as a whole: file beside file, and wing by wing.

use gambol_board::PieceKind::Pawn;
use gambol_board::{Square, SquareSet};

use super::Side;
use crate::geometry::files;
use crate::sink::Sink;
use crate::weights::table::*;

impl Side<'_> {
    #[inline(always)]
    pub(super) fn formation(self, sink: &mut impl Sink) {
        let us = self.us;
        let king = self.own_king();
        let own = self.own(Pawn);
        let enemy = self.enemy(Pawn);
        let own_ranks = self.nearest_ranks(own);
        let enemy_ranks = self.nearest_ranks(enemy);
        for file in 0..7 {
            let row = 7 * file + own_ranks[file];
            sink.once(us, NEIGHBOUR.row(row).at(own_ranks[file + 1]));
            sink.once(us, OPPONENT.row(row).at(enemy_ranks[file + 1]));
        }

        sink.once(us, PAWN_COUNTS.row(own.len() as usize).at(enemy.len() as usize));
        let home = if king.file() < 4 { files(0, 3) } else { files(4, 7) };
        for (index, wing) in [home, !home].into_iter().enumerate() {
            let count = |pawns: SquareSet| (pawns & wing).len().min(4) as usize;
            sink.once(us, WING.row(5 * index + count(own)).at(count(enemy)));
        }
        for (row, pawns) in [own, enemy].into_iter().enumerate() {
            let steps = pawns.into_iter().map(|pawn| pawn.distance(king)).min();
            sink.once(us, NEAREST_PAWN.row(row).at(steps.unwrap_or(0)));
        }
    }

    /// The lowest rank of these pawns on each file, or 0. The files run towards the king's wing.
    #[inline(always)]
    fn nearest_ranks(self, pawns: SquareSet) -> [usize; 8] {
        let pawns = pawns.relative_to(self.us);
        let mirror = 7 * u8::from(self.own_king().file() < 4);
        core::array::from_fn(|file| {
            (pawns & SquareSet::file(file as u8 ^ mirror)).first().map_or(0, Square::rank).into()
        })
    }
}
