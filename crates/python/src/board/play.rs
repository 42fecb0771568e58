//! Playing moves, and asking about them.

use gambol::{PieceKind, Position};
use pyo3::prelude::*;
use pyo3::types::PyList;

use super::Board;
use crate::arguments::{KindArg, SquareArg};
use crate::errors::{IllegalMoveError, RangeError};
use crate::moves::{self, Fields, Move};

/// The legal move or the pass that a Python move names.
#[inline]
pub fn playable(position: &Position, fields: Fields) -> Option<gambol::Move> {
    if fields.is_null() { (!position.is_check()).then_some(gambol::Move::NULL) } else { fields.find_in(position) }
}

#[cold]
pub fn illegal(position: &Position, fields: Fields) -> PyErr {
    let cause = match position.parse_move(fields.to_string()) {
        _ if fields.is_null() => "the side to move is in check and cannot pass".to_owned(),
        Err(error) => error.reason().to_string(),
        Ok(_) => "it is written in another way".to_owned(),
    };
    IllegalMoveError::new_err(format!("illegal move {fields} in {position}: {cause}"))
}

impl Board {
    #[inline]
    pub fn resolve(&self, fields: Fields) -> PyResult<gambol::Move> {
        let position = self.valid_position()?;
        playable(position, fields).ok_or_else(|| illegal(position, fields))
    }

    #[inline]
    pub fn play(&mut self, fields: Fields) -> PyResult<()> {
        let mv = self.resolve(fields)?;
        self.0.push(mv);
        Ok(())
    }

    #[inline]
    pub(super) fn object<'py>(&self, py: Python<'py>, mv: gambol::Move) -> Bound<'py, Move> {
        moves::shared(py, Fields::of(mv, self.0.chess960))
    }

    /// Chess960 has only one way to write castling.
    pub(super) fn is_written_as(&self, mv: gambol::Move, fields: Fields) -> bool {
        fields == Fields::of(mv, true) || fields == Fields::of(mv, self.0.chess960)
    }

    fn is_on(&self, kind: PieceKind, square: gambol::Square) -> bool {
        self.0.position().by_kind(kind).contains(square)
    }
}

fn empty_stack() -> PyErr {
    RangeError::new_err("the move stack is empty")
}

#[pymethods]
impl Board {
    /// Plays a legal move or the null move. Any other raises `IllegalMoveError`.
    fn push(&mut self, r#move: &Move) -> PyResult<()> {
        self.play(r#move.fields())
    }

    /// Takes back the last move and returns it. Without one it raises `IndexError`.
    fn pop<'py>(&mut self, py: Python<'py>) -> PyResult<Bound<'py, Move>> {
        let mv = self.0.pop().ok_or_else(empty_stack)?;
        Ok(self.object(py, mv))
    }

    /// The last move. Without one it raises `IndexError`.
    fn peek<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, Move>> {
        Ok(self.object(py, self.0.moves().next_back().ok_or_else(empty_stack)?))
    }

    /// A new list of the moves played.
    #[getter]
    fn move_stack<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        moves::shared_list(py, self.0.moves().collect::<Vec<_>>(), self.0.chess960)
    }

    /// The legal move between two squares, or `IllegalMoveError`. A pawn promotes to a queen unless told otherwise.
    #[pyo3(signature = (from_square, to_square, promotion=None))]
    fn find_move<'py>(
        &self,
        py: Python<'py>,
        from_square: SquareArg,
        to_square: SquareArg,
        promotion: Option<KindArg>,
    ) -> PyResult<Bound<'py, Move>> {
        let position = self.valid_position()?;
        let (from, to) = (from_square.0, to_square.0);
        let promotes = self.is_on(PieceKind::Pawn, from) && matches!(to.rank(), 0 | 7);
        let promotion = promotion.map(|kind| kind.0).or(promotes.then_some(PieceKind::Queen));
        let none = || IllegalMoveError::new_err(format!("no legal move goes from {from} to {to} in {position}"));
        Ok(self.object(py, position.find_move(from, to, promotion).ok_or_else(none)?))
    }

    /// Whether a move is legal. The null move is not.
    pub(super) fn is_legal(&self, r#move: Option<&Move>) -> PyResult<bool> {
        let position = self.valid_position()?;
        let Some(fields) = r#move.map(Move::fields) else { return Ok(false) };
        Ok(fields.find_in(position).is_some_and(|mv| self.is_written_as(mv, fields)))
    }

    /// Whether a move captures, en passant too.
    fn is_capture(&self, r#move: &Move) -> bool {
        let position = self.0.position();
        position.by_color(!position.side_to_move()).intersects(r#move.fields().squares()) || self.is_en_passant(r#move)
    }

    /// Whether a move captures en passant.
    fn is_en_passant(&self, r#move: &Move) -> bool {
        let fields = r#move.fields();
        self.is_on(PieceKind::Pawn, fields.from())
            && matches!(fields.from().index().abs_diff(fields.to().index()), 7 | 9)
            && !self.0.position().occupied().contains(fields.to())
            && self.0.passed_square() == Some(fields.to())
    }

    /// Whether a move castles.
    fn is_castling(&self, r#move: &Move) -> bool {
        let position = self.0.position();
        let fields = r#move.fields();
        let takes_own_rook = position.pieces(position.side_to_move(), PieceKind::Rook).contains(fields.to());
        self.is_on(PieceKind::King, fields.from())
            && (fields.from().file().abs_diff(fields.to().file()) > 1 || takes_own_rook)
    }

    /// Whether a move captures or moves a pawn, and so resets `halfmove_clock`.
    fn is_zeroing(&self, r#move: &Move) -> bool {
        self.is_capture(r#move) || self.0.position().by_kind(PieceKind::Pawn).intersects(r#move.fields().squares())
    }

    /// Whether a legal move gives check.
    fn gives_check(&self, r#move: &Move) -> PyResult<bool> {
        if r#move.fields().is_null() {
            return Ok(false);
        }
        Ok(self.0.position().gives_check(self.resolve(r#move.fields())?))
    }

    /// Whether a legal move mates.
    fn gives_checkmate(&self, r#move: &Move) -> PyResult<bool> {
        Ok(self.gives_check(r#move)? && self.0.position().after(self.resolve(r#move.fields())?).is_checkmate())
    }
}
