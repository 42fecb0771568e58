//! Where the pieces stand, and what they attack. None of this needs a valid position.

use gambol::{Color, PieceKind, Square, Wing, attacks};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use super::Board;
use crate::arguments::{ColorArg, KindArg, SquareArg, SquaresArg, piece_type};
use crate::piece::{self, Piece};
use crate::square_set::SquareSet;

impl Board {
    fn of_kind(&self, kind: PieceKind) -> u64 {
        self.0.position().by_kind(kind).bits()
    }

    fn find_attackers(&self, side: Color, target: Square, occupied: Option<SquaresArg>) -> gambol::SquareSet {
        let position = self.0.position();
        position.attackers(target, occupied.map_or(position.occupied(), |squares| squares.0)) & position.by_color(side)
    }
}

#[pymethods]
impl Board {
    /// The piece on a square, or `None`.
    fn piece_at(&self, py: Python, square: SquareArg) -> PyResult<Option<Py<Piece>>> {
        self.0.position().piece_at(square.0).map(|found| piece::shared(py, found)).transpose()
    }

    /// The type of the piece on a square, or `None`.
    fn piece_type_at(&self, square: SquareArg) -> Option<usize> {
        self.0.position().piece_at(square.0).map(|piece| piece_type(piece.kind))
    }

    /// The colour of the piece on a square, or `None`.
    fn color_at(&self, square: SquareArg) -> Option<bool> {
        self.0.position().piece_at(square.0).map(|piece| piece.color == Color::White)
    }

    /// The pieces by square, from h8 down to a1.
    #[pyo3(signature = (*, mask=SquaresArg::ALL))]
    fn piece_map<'py>(&self, py: Python<'py>, mask: SquaresArg) -> PyResult<Bound<'py, PyDict>> {
        let pieces = PyDict::new(py);
        for square in (self.0.position().occupied() & mask.0).into_iter().rev() {
            pieces.set_item(square.index(), self.piece_at(py, SquareArg(square))?)?;
        }
        Ok(pieces)
    }

    /// Where the pieces of one type and colour stand.
    fn pieces(&self, piece_type: KindArg, color: ColorArg) -> SquareSet {
        self.0.position().pieces(color.0, piece_type.0).into()
    }

    /// `pieces` as a bitboard.
    fn pieces_mask(&self, piece_type: KindArg, color: ColorArg) -> u64 {
        self.0.position().pieces(color.0, piece_type.0).bits()
    }

    /// The square of a side's king, or `None` unless it has just one.
    fn king(&self, color: ColorArg) -> Option<usize> {
        self.0.position().pieces(color.0, PieceKind::King).only().map(Square::index)
    }

    /// The bitboard of all pieces.
    #[getter]
    fn occupied(&self) -> u64 {
        self.0.position().occupied().bits()
    }

    /// The bitboards of each side's pieces, to be indexed by colour.
    #[getter]
    fn occupied_co(&self) -> [u64; 2] {
        [Color::Black, Color::White].map(|side| self.0.position().by_color(side).bits())
    }

    /// The bitboard of both sides' pawns.
    #[getter]
    fn pawns(&self) -> u64 {
        self.of_kind(PieceKind::Pawn)
    }

    /// The bitboard of both sides' knights.
    #[getter]
    fn knights(&self) -> u64 {
        self.of_kind(PieceKind::Knight)
    }

    /// The bitboard of both sides' bishops.
    #[getter]
    fn bishops(&self) -> u64 {
        self.of_kind(PieceKind::Bishop)
    }

    /// The bitboard of both sides' rooks.
    #[getter]
    fn rooks(&self) -> u64 {
        self.of_kind(PieceKind::Rook)
    }

    /// The bitboard of both sides' queens.
    #[getter]
    fn queens(&self) -> u64 {
        self.of_kind(PieceKind::Queen)
    }

    /// The bitboard of both kings.
    #[getter]
    fn kings(&self) -> u64 {
        self.of_kind(PieceKind::King)
    }

    /// The squares that the piece on a square attacks or defends, even if it is pinned.
    fn attacks(&self, square: SquareArg) -> SquareSet {
        let position = self.0.position();
        let attacked = position.piece_at(square.0).map(|piece| attacks::piece(piece, square.0, position.occupied()));
        attacked.unwrap_or_default().into()
    }

    /// A side's pieces that attack a square, pinned ones too. Sliders are blocked by `occupied`, if that is given.
    #[pyo3(signature = (color, square, occupied=None))]
    fn attackers(&self, color: ColorArg, square: SquareArg, occupied: Option<SquaresArg>) -> SquareSet {
        self.find_attackers(color.0, square.0, occupied).into()
    }

    /// Whether there are any `attackers`.
    #[pyo3(signature = (color, square, occupied=None))]
    fn is_attacked_by(&self, color: ColorArg, square: SquareArg, occupied: Option<SquaresArg>) -> bool {
        !self.find_attackers(color.0, square.0, occupied).is_empty()
    }

    /// The pieces that give check.
    fn checkers(&self) -> SquareSet {
        let side = self.0.position().side_to_move();
        let king = self.0.position().pieces(side, PieceKind::King).only();
        king.map(|king| self.find_attackers(!side, king, None)).unwrap_or_default().into()
    }

    /// Whether the side to move is in check.
    fn is_check(&self) -> bool {
        self.0.game().map_or_else(|_| !self.checkers().get().is_empty(), |game| game.position().is_check())
    }

    /// Whether a square is all that shields a side's king from an enemy slider.
    fn is_pinned(&self, color: ColorArg, square: SquareArg) -> bool {
        let Some(king) = self.0.position().pieces(color.0, PieceKind::King).only() else { return false };
        let attackers = |occupied| self.find_attackers(!color.0, king, Some(SquaresArg(occupied)));
        let occupied = self.0.position().occupied();
        attackers(occupied - square.0) != attackers(occupied | square.0)
    }

    /// The bitboard of the castling rights whose king and rook stand where they must.
    fn clean_castling_rights(&self) -> u64 {
        self.0.position().castling_rooks().bits()
    }

    /// Whether a side has a right to castle.
    fn has_castling_rights(&self, color: ColorArg) -> bool {
        self.has_kingside_castling_rights(color) || self.has_queenside_castling_rights(color)
    }

    /// Whether a side has the right to castle towards the h-file.
    fn has_kingside_castling_rights(&self, color: ColorArg) -> bool {
        self.0.position().castling_rook(color.0, Wing::King).is_some()
    }

    /// Whether a side has the right to castle towards the a-file.
    fn has_queenside_castling_rights(&self, color: ColorArg) -> bool {
        self.0.position().castling_rook(color.0, Wing::Queen).is_some()
    }

    /// Whether there is a right to castle that only Chess960 allows.
    fn has_chess960_castling_rights(&self) -> bool {
        super::history::Stage::new(self.0.setup(), true).game.position().has_chess960_castling()
    }

    /// Whether a pawn can be taken en passant.
    fn has_legal_en_passant(&self) -> bool {
        self.0.position().en_passant().is_some()
    }

    /// Whether a pawn stands ready to take en passant, even if it is pinned.
    pub(super) fn has_pseudo_legal_en_passant(&self) -> bool {
        let position = self.0.position();
        let side = position.side_to_move();
        self.0.passed_square().is_some_and(|passed| {
            passed.relative_to(side).rank() == 5
                && !position.occupied().contains(passed)
                && attacks::pawn(!side, passed).intersects(position.pieces(side, PieceKind::Pawn))
        })
    }
}
