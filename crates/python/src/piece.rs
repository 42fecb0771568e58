//! `Piece`.

use gambol::internal::excerpt;
use gambol::{Color, PieceKind};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::PyTuple;

use crate::arguments::{ColorArg, KindArg, piece_type};
use crate::errors::value_error;

/// A piece type with a colour.
#[pyclass(module = "gambol", frozen, eq)]
#[derive(PartialEq)]
pub struct Piece(pub gambol::Piece);

/// There are only twelve objects.
pub fn shared(py: Python, piece: gambol::Piece) -> PyResult<Py<Piece>> {
    static SHARED: [[PyOnceLock<Py<Piece>>; PieceKind::ALL.len()]; 2] = [const { [const { PyOnceLock::new() }; 6] }; 2];
    let cell = &SHARED[piece.color.index()][piece.kind.index()];
    Ok(cell.get_or_try_init(py, || Py::new(py, Piece(piece)))?.clone_ref(py))
}

#[pymethods]
impl Piece {
    #[new]
    fn new(py: Python, piece_type: KindArg, color: ColorArg) -> PyResult<Py<Self>> {
        shared(py, gambol::Piece::new(color.0, piece_type.0))
    }

    /// Reads a FEN letter: `P` is a white pawn, and `k` the black king.
    #[staticmethod]
    fn from_symbol(py: Python, symbol: &str) -> PyResult<Py<Self>> {
        let piece = symbol.parse().ok().and_then(gambol::Piece::from_letter);
        shared(py, piece.ok_or_else(|| value_error(format!("`{}` is not a piece letter", excerpt(symbol))))?)
    }

    /// From `PAWN` to `KING`.
    #[getter]
    fn piece_type(&self) -> usize {
        piece_type(self.0.kind)
    }

    /// `WHITE` or `BLACK`.
    #[getter]
    fn color(&self) -> bool {
        self.0.color == Color::White
    }

    /// Its FEN letter.
    fn symbol(&self) -> char {
        self.0.letter()
    }

    /// Its figurine. On a dark terminal the other colour's looks right.
    #[pyo3(signature = (*, invert_color=false))]
    fn unicode_symbol(&self, invert_color: bool) -> char {
        gambol::Piece::new(if invert_color { !self.0.color } else { self.0.color }, self.0.kind).figurine()
    }

    #[classattr]
    fn __match_args__() -> (&'static str, &'static str) {
        ("piece_type", "color")
    }

    /// Scripts use python-chess's value, from 0 to 11, as an index.
    fn __hash__(&self) -> usize {
        6 * self.0.color.index() + self.0.kind.index()
    }

    fn __str__(&self) -> char {
        self.symbol()
    }

    fn __repr__(&self) -> String {
        format!("Piece.from_symbol('{}')", self.0)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        (py.get_type::<Self>(), (self.piece_type(), self.color())).into_pyobject(py)
    }
}

/// The SVG element for a piece in the square with this top left corner and side. It refers to `SVG_PIECES`.
#[pyfunction]
pub fn svg_piece(piece: &Piece, x: f64, y: f64, side: f64) -> String {
    gambol::analysis::svg::piece((x, y), side, piece.0)
}
