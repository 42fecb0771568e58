//! The phases of a game.

use std::fmt;

use gambol_board::{PieceKind, Position};

const LAST_OPENING_MOVE: u32 = 12;
/// Of both sides together, without kings and pawns.
const MOST_ENDGAME_PIECES: u32 = 6;

/// A phase of a game. It displays as a word in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Phase {
    /// The first twelve moves.
    Opening,
    /// What lies between the others.
    Middlegame,
    /// At most six pieces are left, beside kings and pawns.
    Endgame,
}

impl Phase {
    /// In the order of a game.
    pub const ALL: [Self; 3] = [Self::Opening, Self::Middlegame, Self::Endgame];

    /// The phase that a position is in.
    pub fn of(position: &Position) -> Self {
        let pieces = position.occupied().len() - position.by_kind(PieceKind::Pawn).len() - 2;
        if pieces <= MOST_ENDGAME_PIECES {
            Self::Endgame
        } else if position.move_number() <= LAST_OPENING_MOVE {
            Self::Opening
        } else {
            Self::Middlegame
        }
    }
}

impl fmt::Display for Phase {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["opening", "middlegame", "endgame"][*self as usize])
    }
}
