//! How a game ends by the rules.

use core::fmt;

use crate::PieceKind::{Bishop, King, Knight, Pawn, Queen};
use crate::{Color, Position, SquareSet};

/// The rule that ends a game, or that lets a player claim a draw.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Reason {
    /// The side to move is in check and has no move.
    Checkmate,
    /// The side to move has no move and is not in check.
    Stalemate,
    /// Neither side has the material to mate.
    InsufficientMaterial,
    /// The position has stood five times.
    FivefoldRepetition,
    /// Each side has made 75 moves without a capture or a pawn move.
    SeventyFiveMoves,
    /// The position has stood three times; the draw must be claimed.
    ThreefoldRepetition,
    /// Each side has made 50 moves without a capture or a pawn move; the draw must be claimed.
    FiftyMoves,
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Checkmate => "checkmate",
            Self::Stalemate => "stalemate",
            Self::InsufficientMaterial => "insufficient material",
            Self::FivefoldRepetition => "fivefold repetition",
            Self::SeventyFiveMoves => "the seventy-five-move rule",
            Self::ThreefoldRepetition => "threefold repetition",
            Self::FiftyMoves => "the fifty-move rule",
        })
    }
}

/// The end of a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Outcome {
    /// Who won; nobody in a draw.
    pub winner: Option<Color>,
    /// By which rule.
    pub reason: Reason,
}

impl Position {
    /// Whether the side to move is mated.
    pub fn is_checkmate(&self) -> bool {
        self.is_check() && self.count_moves() == 0
    }

    /// Whether the side to move is stalemated.
    pub fn is_stalemate(&self) -> bool {
        !self.is_check() && self.count_moves() == 0
    }

    /// Whether no series of moves can mate with the material left: bare kings, one knight, or only bishops that
    /// all stand on one colour. Two knights, or a minor piece each, can still mate.
    #[inline]
    pub fn is_insufficient_material(&self) -> bool {
        let pieces = self.occupied() - self.by_kind(King);
        (pieces == self.by_kind(Knight) && !pieces.has_several())
            || (pieces == self.by_kind(Bishop) && on_one_color(pieces))
    }

    /// Whether `side` has the material to mate if its opponent helps. If not, the opponent's fallen flag is a draw.
    pub fn has_mating_material(&self, side: Color) -> bool {
        let pieces = self.by_color(side) - self.by_kind(King);
        if pieces.is_empty() {
            false
        } else if pieces == self.pieces(side, Knight) && !pieces.has_several() {
            // The king must be hemmed in by a piece of its own, and a queen could always take the knight.
            !(self.by_color(!side) - self.by_kind(King) - self.by_kind(Queen)).is_empty()
        } else if pieces == self.pieces(side, Bishop) {
            !on_one_color(self.by_kind(Bishop)) || !(self.by_kind(Pawn) | self.by_kind(Knight)).is_empty()
        } else {
            true
        }
    }
}

#[inline]
fn on_one_color(squares: SquareSet) -> bool {
    !squares.intersects(SquareSet::DARK) || !squares.intersects(SquareSet::LIGHT)
}
