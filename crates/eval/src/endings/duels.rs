//! One piece against another. The enemy pawn runs down the board.

use gambol_board::PieceKind::{Pawn, Queen};
use gambol_board::{Square, SquareSet};

use super::{Ending, View, on_rank, steps};

impl View<'_> {
    /// The queen wins, except against a supported rook or bishop pawn on its seventh rank with our king far away.
    pub(super) fn queen_against_pawn(self) -> Option<Ending> {
        let pawn = self.enemy(Pawn).first()?;
        let approach = 7 - steps(self.own_king(), pawn);
        let blocks = self.own(Queen).intersects(path(pawn));
        let has_stalemate_defence =
            pawn.rank() == 1 && matches!(pawn.file(), 0 | 2 | 5 | 7) && steps(self.enemy_king(), pawn) == 1;
        let is_too_far = steps(self.own_king(), pawn) > 2 + i32::from(self.has_the_move());
        let score = if has_stalemate_defence && is_too_far && !blocks {
            10 * approach
        } else {
            1_000 + 25 * approach + 100 * i32::from(blocks)
        };
        Some(self.worth("queen against pawn", score))
    }

    /// The queen wins by driving the king to the edge, where the rook must leave it.
    pub(super) fn queen_against_rook(self) -> Ending {
        self.worth("queen against rook", 500 + self.drive_to_edge())
    }

    /// A race: the rook wins if our king reaches the pawn before it can be escorted home.
    pub(super) fn rook_against_pawn(self) -> Option<Ending> {
        let pawn = self.enemy(Pawn).first()?;
        let goal = on_rank(pawn, 0);
        let escorting = i32::from(pawn.rank()) + (steps(self.enemy_king(), goal) - 1).max(0);
        let lead = escorting - steps(self.own_king(), goal) + i32::from(self.has_the_move());
        let is_deserted = steps(self.enemy_king(), pawn) + i32::from(self.has_the_move()) > 3;
        let approach = 7 - steps(self.own_king(), pawn);
        let score = match lead {
            _ if is_deserted || path(pawn).contains(self.own_king()) => 500,
            2.. => 500,
            1 => 300,
            0 => 100,
            _ => 10,
        };
        Some(self.worth("rook against pawn", score + 8 * approach))
    }
}

/// The squares that an enemy pawn has yet to cross.
fn path(pawn: Square) -> SquareSet {
    SquareSet::file(pawn.file()) & SquareSet::from_bits(pawn.to_set().bits() - 1)
}
