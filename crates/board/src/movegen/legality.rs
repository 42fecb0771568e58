//! The legality of one move, without generating the others.

use crate::{Color, Move, Piece, PieceKind, Position, Square, SquareSet, attacks};

impl Position {
    /// Whether any 16 bits, such as a move from a table, are a legal move here.
    #[inline]
    pub fn is_legal(&self, mv: Move) -> bool {
        let side = self.side_to_move();
        let (from, to) = (mv.from(), mv.to());
        if !self.by_color(side).contains(from) {
            return false;
        }
        if mv.is_castling() {
            return self.castling_move(to) == Some(mv);
        }
        if mv.is_en_passant() {
            return self.en_passant() == Some(to) && self.en_passant_capturers().contains(from);
        }
        let kind = self.moved_kind(mv);
        let is_well_formed = if kind == PieceKind::Pawn && SquareSet::END_RANKS.contains(to) {
            mv.promotion().is_some_and(|kind| mv == Move::promote(from, to, kind))
        } else {
            mv.is_plain()
        };
        is_well_formed && self.origins(kind, to).contains(from) && self.keeps_king_safe(from, to)
    }

    /// The legal move between two squares. Castling may name the rook's square, or the king's landing square if
    /// that is two or more files away.
    ///
    /// ```
    /// use gambol_board::{Position, Square};
    ///
    /// assert!(Position::start().find_move(Square::E2, Square::E4, None).is_some());
    /// assert!(Position::start().find_move(Square::E2, Square::E5, None).is_none());
    /// ```
    #[inline]
    pub fn find_move(&self, from: Square, to: Square, promotion: Option<PieceKind>) -> Option<Move> {
        let candidate = match (self.piece_at(from)?.kind, promotion) {
            (_, Some(PieceKind::Pawn | PieceKind::King)) => return None,
            (_, Some(kind)) => Move::promote(from, to, kind),
            (PieceKind::Pawn, None) if self.en_passant() == Some(to) => Move::en_passant(from, to),
            (PieceKind::King, None) => self.castling_named_by(from, to).unwrap_or(Move::plain(from, to)),
            (_, None) => Move::plain(from, to),
        };
        self.is_legal(candidate).then_some(candidate)
    }

    fn castling_named_by(&self, king: Square, to: Square) -> Option<Move> {
        let rooks = self.castling_rooks() & self.by_color(self.side_to_move());
        let is_named = |mv: &Move| mv.to() == to || (mv.landing() == to && king.distance(to) > 1);
        rooks.into_iter().map(|rook| Move::castle(king, rook)).find(is_named)
    }

    /// The mover's pieces of this kind that can go to `to`, leaving aside checks, castling and en passant.
    #[inline(always)]
    pub(crate) fn origins(&self, kind: PieceKind, to: Square) -> SquareSet {
        let side = self.side_to_move();
        let reaching = if self.by_color(side).contains(to) {
            SquareSet::EMPTY
        } else if kind == PieceKind::Pawn && !self.by_color(!side).contains(to) {
            let single_push = to.to_set().forward(!side);
            let double_push = (single_push - self.occupied()).forward(!side) & SquareSet::rank(1).relative_to(side);
            single_push | double_push
        } else {
            attacks::piece(Piece::new(!side, kind), to, self.occupied())
        };
        reaching & self.pieces(side, kind)
    }

    /// Whether a move from [`origins`](Self::origins) leaves the mover's king out of check.
    #[inline(always)]
    pub(crate) fn keeps_king_safe(&self, from: Square, to: Square) -> bool {
        let side = self.side_to_move();
        let king = self.king(side);
        if from == king {
            return !self.attackers(to, self.occupied() ^ king).intersects(self.by_color(!side));
        }
        !self.checkers().has_several()
            && self.check_mask(king).contains(to)
            && (!self.pinned().contains(from) || attacks::ray(king, from).contains(to))
    }

    /// Where a piece other than the king may land, with at most one checker.
    #[inline(always)]
    pub(super) fn check_mask(&self, king: Square) -> SquareSet {
        self.checkers().first().map_or(SquareSet::ALL, |checker| attacks::between(king, checker) | checker)
    }

    /// In Chess960 a rook may be all that shields the king's landing square; it is then pinned.
    #[inline(always)]
    pub(crate) fn unpinned_castling_rooks(&self, side: Color) -> SquareSet {
        (self.castling_rooks() & self.by_color(side)) - self.pinned()
    }
}
