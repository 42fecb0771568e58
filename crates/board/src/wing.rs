//! The two ways to castle.

use crate::{Square, SquareSet};

/// The side to which a king castles.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Wing {
    /// Towards the h-file: `O-O`.
    King,
    /// Towards the a-file: `O-O-O`.
    Queen,
}

impl Wing {
    /// The king's wing, then the queen's.
    pub const ALL: [Self; 2] = [Self::King, Self::Queen];

    #[inline]
    pub(crate) const fn of(king: Square, rook: Square) -> Self {
        if rook.index() > king.index() { Self::King } else { Self::Queen }
    }

    #[inline]
    pub(crate) const fn king_landing(self, rank: u8) -> Square {
        Square::at(if matches!(self, Self::King) { 6 } else { 2 }, rank)
    }

    #[inline]
    pub(crate) const fn rook_landing(self, rank: u8) -> Square {
        Square::at(if matches!(self, Self::King) { 5 } else { 3 }, rank)
    }

    /// Of these rooks on the king's rank, the one on this wing that is farthest from the king.
    pub(crate) fn outermost(self, king: Square, rooks: SquareSet) -> Option<Square> {
        let rooks = rooks & SquareSet::rank(king.rank());
        let rook = if self == Self::King { rooks.last() } else { rooks.first() };
        rook.filter(|&rook| Self::of(king, rook) == self)
    }
}
