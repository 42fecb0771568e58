//! Listing moves.

use gambol::Selection;
use pyo3::prelude::*;
use pyo3::types::{PyIterator, PyList};
use pyo3::{PyTraverseError, PyVisit};

use super::Board;
use super::order::MoveSets;
use crate::arguments::SquaresArg;
use crate::moves::{self, Move};

impl Board {
    fn list_legal<'py>(&self, py: Python<'py>, keep: impl Fn(gambol::Move) -> bool) -> PyResult<Bound<'py, PyList>> {
        let position = self.valid_position()?;
        let mut sets = MoveSets::new();
        position.for_each_move(Selection::All, |mv| {
            if keep(mv) {
                sets.add(mv);
            }
        });
        let moves = sets.in_order(position, self.0.chess960);
        let object = |fields| {
            let mv = moves::shared(py, fields);
            if sets.is_plain(fields) {
                mv.get().note_legal_in(position);
            }
            mv
        };
        PyList::new(py, moves.into_iter().map(object))
    }
}

#[pymethods]
impl Board {
    /// The legal moves, as a container that follows the board.
    #[getter]
    fn legal_moves(slf: Py<Self>) -> LegalMoveGenerator {
        LegalMoveGenerator(slf)
    }

    /// The legal moves from and to the squares of two bitboards. Castling goes to its rook.
    #[pyo3(signature = (from_mask=SquaresArg::ALL, to_mask=SquaresArg::ALL))]
    fn generate_legal_moves<'py>(
        &self,
        py: Python<'py>,
        from_mask: SquaresArg,
        to_mask: SquaresArg,
    ) -> PyResult<Bound<'py, PyIterator>> {
        self.list_legal(py, |mv| from_mask.0.contains(mv.from()) && to_mask.0.contains(mv.to()))?.try_iter()
    }

    /// The captures among `generate_legal_moves`.
    #[pyo3(signature = (from_mask=SquaresArg::ALL, to_mask=SquaresArg::ALL))]
    fn generate_legal_captures<'py>(
        &self,
        py: Python<'py>,
        from_mask: SquaresArg,
        to_mask: SquaresArg,
    ) -> PyResult<Bound<'py, PyIterator>> {
        let is_within = |mv: gambol::Move| from_mask.0.contains(mv.from()) && to_mask.0.contains(mv.to());
        self.list_legal(py, |mv| self.0.position().is_capture(mv) && is_within(mv))?.try_iter()
    }

    fn _pseudo_legal_moves<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        let mut sets = MoveSets::new();
        self.valid_position()?.pseudo_legal_moves().into_iter().for_each(|mv| sets.add(mv));
        let moves = sets.in_order(self.0.position(), self.0.chess960);
        PyList::new(py, moves.into_iter().map(|fields| moves::shared(py, fields)))
    }
}

/// The legal moves of a board as it stands when they are asked for. A loop goes over those that there were at its start.
#[pyclass(module = "gambol", frozen)]
pub struct LegalMoveGenerator(Py<Board>);

#[pymethods]
impl LegalMoveGenerator {
    #[new]
    fn new(board: Py<Board>) -> Self {
        Self(board)
    }

    /// The board.
    #[getter]
    fn board(&self) -> &Py<Board> {
        &self.0
    }

    /// How many there are, found without listing them.
    fn count(&self, py: Python) -> PyResult<usize> {
        Ok(self.0.try_borrow(py)?.valid_position()?.count_moves())
    }

    fn __len__(&self, py: Python) -> PyResult<usize> {
        self.count(py)
    }

    fn __iter__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyIterator>> {
        self.0.try_borrow(py)?.list_legal(py, |_| true)?.try_iter()
    }

    fn __contains__(&self, py: Python, r#move: Option<&Move>) -> PyResult<bool> {
        self.0.try_borrow(py)?.is_legal(r#move)
    }

    fn __repr__(slf: &Bound<Self>) -> PyResult<String> {
        let board = slf.get().0.bind(slf.py());
        let san = |mv: PyResult<Bound<PyAny>>| board.call_method1("san", (mv?,))?.extract::<String>();
        let moves = slf.try_iter()?.map(san).collect::<PyResult<Vec<_>>>()?;
        Ok(format!("<LegalMoveGenerator at {:p} ({})>", slf.as_ptr(), moves.join(", ")))
    }

    fn __traverse__(&self, visit: PyVisit) -> Result<(), PyTraverseError> {
        visit.call(&self.0)
    }
}
