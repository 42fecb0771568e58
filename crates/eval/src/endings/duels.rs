//! One piece against another. Our pawn runs up the board, and the enemy's down.

use gambol_board::PieceKind::{self, Pawn, Queen, Rook};
use gambol_board::{Square, SquareSet};

use super::{Ending, Verdict, View, on_rank, steps};

/// The least score of a duel that is won.
const WON: i32 = 500;

impl View<'_> {
    /// The name and the centipawns of our piece against theirs, if that is a known ending.
    pub(super) fn duel(self, own: PieceKind, enemy: PieceKind) -> Option<(&'static str, i32)> {
        match (own, enemy) {
            (Queen, Pawn) => Some(("queen against pawn", self.queen_against_pawn()?)),
            // The queen wins by driving the king to the edge, where the rook must leave it.
            (Queen, Rook) => Some(("queen against rook", WON + self.drive_to_edge())),
            (Rook, Pawn) => Some(("rook against pawn", self.rook_against_pawn()?)),
            _ => None,
        }
    }

    /// A duel that our best piece wins alone, plus the rest of our material.
    pub(super) fn duel_with_help(self, enemy: PieceKind) -> Option<Ending> {
        let best = [Queen, Rook].into_iter().find(|&kind| !self.own(kind).is_empty())?;
        let (name, alone) = self.duel(best, enemy)?;
        let material: i32 =
            PieceKind::ALL.iter().map(|&kind| kind.exchange_value() * self.own(kind).len() as i32).sum();
        let centipawns = alone + material - best.exchange_value() + self.pawn_advance();
        (alone >= WON).then(|| Ending { name, verdict: Verdict::AtLeast(self.for_white(centipawns)) })
    }

    /// The queen wins, except against a supported rook or bishop pawn on its seventh rank with our king far away.
    fn queen_against_pawn(self) -> Option<i32> {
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
        Some(score)
    }

    /// A race: the rook wins if our king reaches the pawn before it can be escorted home.
    fn rook_against_pawn(self) -> Option<i32> {
        let pawn = self.enemy(Pawn).first()?;
        let goal = on_rank(pawn, 0);
        let escorting = i32::from(pawn.rank()) + (steps(self.enemy_king(), goal) - 1).max(0);
        let lead = escorting - steps(self.own_king(), goal) + i32::from(self.has_the_move());
        let is_deserted = steps(self.enemy_king(), pawn) + i32::from(self.has_the_move()) > 3;
        let approach = 7 - steps(self.own_king(), pawn);
        let score = match lead {
            _ if is_deserted || path(pawn).contains(self.own_king()) => WON,
            2.. => WON,
            1 => 300,
            0 => 100,
            _ => 10,
        };
        Some(score + 8 * approach)
    }

    /// A king in the pawn's path draws, and one beside the path mostly does.
    pub(super) fn rook_and_pawn_against_rook(self) -> Option<Ending> {
        let pawn = self.own(Pawn).first()?;
        let king = self.enemy_king();
        if king.rank() <= pawn.rank() || king.file().abs_diff(pawn.file()) > 1 {
            return None;
        }
        let share = if king.file() == pawn.file() { 8 } else { 16 };
        // Once the attacker's king is on the sixth rank, it is too late for Philidor's defence.
        let has_broken_in = self.own_king().rank() >= 5 && pawn.rank() >= 4 && !matches!(pawn.file(), 0 | 7);
        Some(self.scaled("rook and pawn against rook", if has_broken_in { 2 * share } else { share }))
    }
}

/// The squares that an enemy pawn has yet to cross.
fn path(pawn: Square) -> SquareSet {
    SquareSet::file(pawn.file()) & SquareSet::from_bits(pawn.to_set().bits() - 1)
}
