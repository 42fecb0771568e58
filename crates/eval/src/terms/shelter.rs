//! The kings' squares, and the pawns in front of them.

use gambol_board::PieceKind::Pawn;
use gambol_board::SquareSet;

use super::Side;
use crate::geometry::{from_edge, rank};
use crate::sink::Sink;
use crate::weights::table::*;

impl Side<'_> {
    /// Our king's square, and what the pawns around it do for the enemy's attack.
    #[inline(always)]
    pub(super) fn shelter(self, sink: &mut impl Sink) {
        let us = self.us;
        let king = self.own_king();
        let king_rank = rank(us, king);
        let king_file = from_edge(king.file());
        sink.once(us, KING_SQUARE.row(king_rank).at(king_file));
        sink.once(!us, ATTACK_KING_SQUARE.row(king_rank).at(king_file));

        let not_behind = SquareSet::from_bits(!0 << (8 * king_rank));
        let middle = king.file().clamp(1, 6);
        for file in [middle - 1, middle, middle + 1] {
            let nearest = |pawns: SquareSet| {
                (pawns.relative_to(us) & not_behind & SquareSet::file(file))
                    .first()
                    .map_or(0, gambol_board::Square::rank)
            };
            let shield = nearest(self.own(Pawn));
            let storm = nearest(self.enemy(Pawn));
            let is_blocked = shield > 0 && storm == shield + 1;
            sink.once(!us, PAWN_SHIELD.row(4 * usize::from(file != king.file()) + from_edge(file)).at(shield));
            sink.once(!us, PAWN_STORM.row(4 * usize::from(is_blocked) + from_edge(file)).at(storm));

            let outermost = if middle < 4 { middle - 1 } else { middle + 1 };
            let row = 3 * king_file + usize::from(file.abs_diff(outermost));
            sink.once(us, SHELTER.row(row).at(shield));
            sink.once(us, SHELTER.row(12 + row).at(storm));
        }
    }
}
