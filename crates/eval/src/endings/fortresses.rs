//! Endings that a well-placed defending king draws, whatever the material says.

use gambol_board::PieceKind::{Bishop, King, Pawn};
use gambol_board::{Square, SquareSet};

use super::{DRAW, Ending, View, has_both_colors, on_rank, steps};

impl View<'_> {
    /// Pawns on one rook file cannot dislodge a king from the corner, unless a bishop covers that square.
    pub(super) fn rook_pawn_fortress(self) -> Option<Ending> {
        let pawns = self.own(Pawn);
        let bishops = self.own(Bishop);
        let king = self.enemy_king();
        let leader = pawns.last().filter(|pawn| matches!(pawn.file(), 0 | 7))?;
        let corner = on_rank(leader, 7);
        let pieces = (self.placement.by_color(self.strong) - self.placement.by_kind(King)).relative_to(self.strong);
        let only_these = pieces == bishops | (pawns & SquareSet::file(leader.file()));
        let covers_corner = !bishops.is_empty() && !has_both_colors(bishops | corner) || has_both_colors(bishops);
        let holds = if bishops.is_empty() { is_ahead(king, leader) } else { steps(king, corner) <= 1 };
        if !only_these || covers_corner || !holds {
            return None;
        }
        let name = if bishops.is_empty() { "rook pawns" } else { "wrong bishop" };
        match self.placement.by_color(!self.strong).len() - 1 {
            0 => Some(Ending { name, verdict: DRAW }),
            // The defender's own pawns may be forced forward and let the rook pawn change files.
            defenders if defenders < pieces.len() || !bishops.is_empty() => Some(self.scaled(name, 4)),
            _ => None,
        }
    }

    /// A rook pawn on the seventh leaves the knight no way to evict the king without stalemate.
    pub(super) fn knight_and_rook_pawn(self) -> Option<Ending> {
        let pawn = self.own(Pawn).first().filter(|&pawn| pawn == Square::A7 || pawn == Square::H7)?;
        let is_only_knight = self.placement.occupied().len() == 4 && self.placement.by_kind(Pawn).len() == 1;
        let holds = is_only_knight && self.own(Bishop).is_empty() && steps(self.enemy_king(), on_rank(pawn, 7)) <= 1;
        holds.then(|| self.scaled("knight and rook pawn", 2))
    }

    /// A king in the pawn's path draws, and one beside the path mostly does.
    pub(super) fn rook_and_pawn_against_rook(self) -> Option<Ending> {
        let pawn = self.own(Pawn).first()?;
        let king = self.enemy_king();
        let share = if king.file() == pawn.file() { 8 } else { 16 };
        // Once the attacker's king is on the sixth rank, it is too late for Philidor's defence.
        let has_broken_in = self.own_king().rank() >= 5 && pawn.rank() >= 4 && !matches!(pawn.file(), 0 | 7);
        is_ahead(king, pawn).then(|| self.scaled("rook and pawn against rook", share << u8::from(has_broken_in)))
    }
}

/// Whether the king stands further up than the pawn, on its file or the next.
fn is_ahead(king: Square, pawn: Square) -> bool {
    king.rank() > pawn.rank() && king.file().abs_diff(pawn.file()) <= 1
}
