//! The squares that the opponent attacks.

use gambol_board::PieceKind::{self, Bishop, Knight, Pawn, Queen, Rook};
use gambol_board::{Position, Square, SquareSet, attacks};

#[derive(Clone, Copy)]
pub struct Threats {
    /// By kind: where such a piece would be attacked by a cheaper one.
    by_cheaper: [SquareSet; 6],
    pub all: SquareSet,
}

impl Threats {
    pub const NONE: Self = Self { by_cheaper: [SquareSet::EMPTY; 6], all: SquareSet::EMPTY };

    #[inline]
    pub fn new(position: &Position) -> Self {
        let enemy = !position.side_to_move();
        let occupied = position.occupied();
        let pieces = |kind| position.pieces(enemy, kind).into_iter();
        let pawns = attacks::pawns(enemy, position.pieces(enemy, Pawn));
        let knights = pieces(Knight).fold(pawns, |set, from| set | attacks::knight(from));
        let minors = pieces(Bishop).fold(knights, |set, from| set | attacks::bishop(from, occupied));
        let rooks = pieces(Rook).fold(minors, |set, from| set | attacks::rook(from, occupied));
        let queens = pieces(Queen).fold(rooks, |set, from| set | attacks::queen(from, occupied));
        Self {
            by_cheaper: [SquareSet::EMPTY, pawns, pawns, minors, rooks, SquareSet::EMPTY],
            all: queens | attacks::king(position.king(enemy)),
        }
    }

    #[inline]
    pub fn endanger(&self, kind: PieceKind, square: Square) -> bool {
        self.by_cheaper[kind.index()].contains(square)
    }

    /// Whether a piece of the mover's is attacked by a cheaper one.
    #[inline]
    pub fn win_material(&self, position: &Position) -> bool {
        let endangered = |kind: PieceKind| self.by_cheaper[kind.index()] & position.by_kind(kind);
        (endangered(Knight) | endangered(Bishop) | endangered(Rook) | endangered(Queen))
            .intersects(position.by_color(position.side_to_move()))
    }
}
