//! Where the pieces stand, in a form that is quick to copy and to compare.

use gambol_board::PieceKind::{self, Bishop, King, Knight, Pawn, Queen, Rook};
use gambol_board::{Color, Placement, Position, Square, SquareSet};

use crate::inputs::Perspective;

/// Each square has a code of three bits, one in each plane: 0 if it is empty, or else 1 more than the kind's index.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Board {
    planes: [SquareSet; 3],
    black: SquareSet,
}

impl Board {
    /// From Black's pieces, and both sides' of each kind.
    #[inline(always)]
    pub fn new(black: SquareSet, by_kind: impl Fn(PieceKind) -> SquareSet) -> Self {
        let planes = [
            by_kind(Pawn) | by_kind(Bishop) | by_kind(Queen),
            by_kind(Knight) | by_kind(Bishop) | by_kind(King),
            by_kind(Rook) | by_kind(Queen) | by_kind(King),
        ];
        Self { planes, black }
    }

    #[inline(always)]
    pub(crate) fn occupied(&self) -> SquareSet {
        self.planes[0] | self.planes[1] | self.planes[2]
    }

    #[inline(always)]
    pub(crate) fn by_color(&self, side: Color) -> SquareSet {
        if side == Color::Black { self.black } else { self.occupied() - self.black }
    }

    #[inline(always)]
    pub(crate) fn by_kind(&self, kind: PieceKind) -> SquareSet {
        let plane = |bit: usize| if (kind.index() + 1) >> bit & 1 == 1 { self.planes[bit] } else { !self.planes[bit] };
        plane(0) & plane(1) & plane(2)
    }

    #[inline(always)]
    pub(crate) fn pieces(&self, side: Color, kind: PieceKind) -> SquareSet {
        self.by_color(side) & self.by_kind(kind)
    }

    #[inline(always)]
    pub(crate) fn king(&self, side: Color) -> Square {
        Square::ALL[self.pieces(side, King).bits().trailing_zeros() as usize % 64]
    }

    /// The squares on which the two boards differ.
    #[inline(always)]
    pub fn difference(&self, other: &Self) -> SquareSet {
        (0..3).fold(self.black ^ other.black, |set, bit| set | (self.planes[bit] ^ other.planes[bit]))
    }

    /// The squares of the pieces that this board has and the other has not.
    #[inline(always)]
    pub fn only_here(&self, other: &Self) -> SquareSet {
        self.difference(other) & self.occupied()
    }

    /// The indices of the colour and the kind of the piece on an occupied square.
    #[inline(always)]
    pub fn piece(&self, square: Square) -> (usize, usize) {
        let bit = |set: SquareSet| usize::from(set.contains(square));
        let code = bit(self.planes[0]) + 2 * bit(self.planes[1]) + 4 * bit(self.planes[2]);
        (bit(self.black), code - 1)
    }

    /// The input for the piece on an occupied square.
    #[inline(always)]
    pub fn input(&self, square: Square, perspective: Perspective) -> usize {
        let (color, kind) = self.piece(square);
        perspective.input(color, kind, square.index())
    }

    /// A hash of the board and the side to move.
    #[inline(always)]
    pub fn key(&self, mover: Color) -> u64 {
        let mix = |a: u64, b: u64| {
            let product = u128::from(a ^ 0x9e37_79b9_7f4a_7c15) * u128::from(b ^ 0xbf58_476d_1ce4_e5b9);
            product as u64 ^ (product >> 64) as u64
        };
        let [low, middle, high] = self.planes.map(SquareSet::bits);
        mix(mix(low, middle), mix(high, self.black.bits()) ^ mover.index() as u64)
    }

    pub(crate) fn without(&self, square: Square) -> Self {
        Self { planes: self.planes.map(|plane| plane - square), black: self.black - square }
    }
}

impl From<&Position> for Board {
    #[inline(always)]
    fn from(position: &Position) -> Self {
        Self::new(position.by_color(Color::Black), |kind| position.by_kind(kind))
    }
}

impl From<&Placement> for Board {
    #[inline(always)]
    fn from(placement: &Placement) -> Self {
        Self::new(placement.by_color(Color::Black), |kind| placement.by_kind(kind))
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use super::*;

    /// Only the high bits of a key tell the boards in a slot of the score cache apart.
    #[test]
    fn the_boards_of_a_search_differ_in_the_high_bits_of_their_keys() {
        fn visit(position: &Position, depth: u32, seen: &mut HashMap<u64, (Board, Color)>) {
            let board = Board::from(position);
            for mover in Color::ALL {
                assert_eq!(*seen.entry(board.key(mover) >> 16).or_insert((board, mover)), (board, mover));
            }
            if depth > 0 {
                position.legal_moves().into_iter().for_each(|mv| visit(&position.after(mv), depth - 1, seen));
            }
        }
        let mut seen = HashMap::new();
        visit(&Position::start(), 4, &mut seen);
        visit(&"8/8/3k4/3p4/8/2BK4/7P/8 w - -".parse().unwrap(), 5, &mut seen);
        assert!(seen.len() > 100_000, "{}", seen.len());
    }
}
