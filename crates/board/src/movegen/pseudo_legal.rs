//! Moves that may leave the king in check.

use crate::{Move, MoveList, PieceKind, Position, Square, SquareSet, attacks};

impl Position {
    /// The moves that the pieces could make if their king did not mind being in check. Castling is among them only
    /// if it is legal. Ask [`is_legal`](Self::is_legal) before playing one.
    ///
    /// ```
    /// let pinned: gambol_board::Position = "4r2k/8/8/8/8/8/4N3/4K3 w".parse()?;
    /// assert_eq!((pinned.pseudo_legal_moves().len(), pinned.legal_moves().len()), (10, 4));
    /// # Ok::<(), gambol_board::FenError>(())
    /// ```
    pub fn pseudo_legal_moves(&self) -> MoveList {
        let side = self.side_to_move();
        let mut moves = MoveList::default();
        for (kind, to) in PieceKind::ALL.into_iter().flat_map(|kind| Square::ALL.map(|to| (kind, to))) {
            for from in self.origins(kind, to) {
                if kind == PieceKind::Pawn && SquareSet::END_RANKS.contains(to) {
                    for promotion in PieceKind::PROMOTIONS {
                        moves.push(Move::promote(from, to, promotion));
                    }
                } else {
                    moves.push(Move::plain(from, to));
                }
            }
        }
        if let Some(passed) = self.passed_square() {
            for pawn in attacks::pawn(!side, passed) & self.pieces(side, PieceKind::Pawn) {
                moves.push(Move::en_passant(pawn, passed));
            }
        }
        for mv in self.castling_rooks().into_iter().filter_map(|rook| self.castling_move(rook)) {
            moves.push(mv);
        }
        moves
    }
}
