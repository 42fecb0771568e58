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
        let (side, mut moves) = (self.side_to_move(), MoveList::default());
        for (kind, to) in PieceKind::ALL.into_iter().flat_map(|kind| Square::ALL.map(|to| (kind, to))) {
            for from in self.origins(kind, to) {
                if kind == PieceKind::Pawn && SquareSet::END_RANKS.contains(to) {
                    PieceKind::ALL[1..5].iter().for_each(|&kind| moves.push(Move::promote(from, to, kind)));
                } else {
                    moves.push(Move::plain(from, to));
                }
            }
        }
        if let Some(passed) = self.passed_square() {
            let pawns = attacks::pawn(!side, passed) & self.pieces(side, PieceKind::Pawn);
            pawns.into_iter().for_each(|pawn| moves.push(Move::en_passant(pawn, passed)));
        }
        self.castling_rooks().into_iter().filter_map(|rook| self.castling_move(rook)).for_each(|mv| moves.push(mv));
        moves
    }
}
