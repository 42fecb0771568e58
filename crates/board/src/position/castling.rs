//! Castling rights, which name their rooks so that Chess960 needs no special case.

use crate::{Color, Move, PieceKind, Position, Square, SquareSet, Wing, zobrist};

#[inline]
pub(super) fn home_rank(side: Color) -> SquareSet {
    SquareSet::rank(0).relative_to(side)
}

/// The files that castling needs, as bits.
#[derive(Clone, Copy)]
struct Path {
    /// Or lands on.
    king_crosses: u8,
    must_be_empty: u8,
}

/// By the files of the king and the rook.
static PATHS: [[Path; 8]; 8] = {
    /// From one file, which is left out unless it is the other too, to the other.
    const fn span(from: u8, to: u8) -> u8 {
        (1_u8 << from).abs_diff(1 << to) & !(1 << from) | 1 << to
    }
    let mut paths = [[Path { king_crosses: 0, must_be_empty: 0 }; 8]; 8];
    let mut index = 0;
    while index < 64 {
        let (king, rook) = (Square::at(index / 8, 0), Square::at(index % 8, 0));
        let wing = Wing::of(king, rook);
        let king_crosses = span(king.file(), wing.king_landing(0).file());
        let crossed = king_crosses | span(rook.file(), wing.rook_landing(0).file());
        let must_be_empty = crossed & !(1 << king.file() | 1 << rook.file());
        paths[king.index()][rook.index()] = Path { king_crosses, must_be_empty };
        index += 1;
    }
    paths
};

impl Position {
    /// The rooks, of both sides, that still have the right to castle.
    #[inline]
    pub const fn castling_rooks(&self) -> SquareSet {
        self.state.castling_rooks
    }

    /// The rook with which `side` still has the right to castle on this wing.
    pub fn castling_rook(&self, side: Color, wing: Wing) -> Option<Square> {
        wing.outermost(self.king(side), self.castling_rooks() & self.by_color(side))
    }

    /// Whether a castling right belongs to a king or rook that standard chess does not start there.
    pub fn has_chess960_castling(&self) -> bool {
        Color::ALL.into_iter().any(|side| {
            let rooks = self.castling_rooks() & self.by_color(side);
            rooks.into_iter().any(|rook| self.king(side).file() != 4 || !matches!(rook.file(), 0 | 7))
        })
    }

    /// Keeps at most one right a wing, and only for a rook that shares the home rank with its king.
    pub(super) fn grant_castling(&mut self, claimed: SquareSet) {
        for side in Color::ALL {
            let rooks = claimed & self.pieces(side, PieceKind::Rook) & home_rank(side);
            for wing in Wing::ALL {
                if let Some(rook) = wing.outermost(self.king(side), rooks) {
                    self.state.castling_rooks |= rook;
                    self.state.key ^= zobrist::castling(rook);
                }
            }
        }
    }

    #[inline]
    pub(super) fn revoke_castling(&mut self, rooks: SquareSet) {
        for rook in rooks & self.castling_rooks() {
            self.state.castling_rooks ^= rook;
            self.state.key ^= zobrist::castling(rook);
        }
    }

    /// The squares that the king crosses or lands on, if nothing stands in its way or the rook's.
    #[inline]
    pub(crate) fn clear_castling_path(&self, king: Square, rook: Square) -> Option<SquareSet> {
        let Path { king_crosses, must_be_empty } = PATHS[usize::from(king.file())][usize::from(rook.file())];
        let on_rank = |files: u8| SquareSet::from_bits(u64::from(files) << (8 * king.rank()));
        if on_rank(must_be_empty).intersects(self.occupied()) { None } else { Some(on_rank(king_crosses)) }
    }

    /// The castling move with this rook, if it is legal now.
    #[inline]
    pub(crate) fn castling_move(&self, rook: Square) -> Option<Move> {
        let side = self.side_to_move();
        let king = self.king(side);
        let is_legal = self.unpinned_castling_rooks(side).contains(rook)
            && !self.is_check()
            && self.clear_castling_path(king, rook)?.into_iter().all(|square| !self.is_attacked(square, !side));
        is_legal.then_some(Move::castle(king, rook))
    }
}
