//! `SquareSet`: what loops use. `gambol/_square_set.py` adds the rest of a set's methods.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use gambol::{Square, attacks};
use pyo3::prelude::*;
use pyo3::types::{PyIterator, PyList};

use crate::arguments::{SquareArg, SquaresArg};

/// A mutable set of squares, made from a bitboard or from an iterable of squares.
#[pyclass(module = "gambol", frozen)]
pub struct SquareSet(AtomicU64);

impl From<gambol::SquareSet> for SquareSet {
    fn from(squares: gambol::SquareSet) -> Self {
        Self(squares.bits().into())
    }
}

impl SquareSet {
    pub fn get(&self) -> gambol::SquareSet {
        gambol::SquareSet::from_bits(self.mask())
    }
}

#[pymethods]
impl SquareSet {
    #[new]
    #[pyo3(signature = (squares=SquaresArg(gambol::SquareSet::EMPTY)), text_signature = "(squares=0)")]
    fn new(squares: SquaresArg) -> Self {
        squares.0.into()
    }

    /// The bitboard, with a1 in bit 0.
    #[getter]
    fn mask(&self) -> u64 {
        self.0.load(Relaxed)
    }

    #[setter]
    fn set_mask(&self, squares: SquaresArg) {
        self.0.store(squares.0.bits(), Relaxed);
    }

    fn __contains__(&self, square: &Bound<PyAny>) -> bool {
        square.extract().is_ok_and(|SquareArg(square)| self.get().contains(square))
    }

    fn __iter__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyIterator>> {
        PyList::new(py, self.get().into_iter().map(Square::index))?.try_iter()
    }

    fn __len__(&self) -> usize {
        self.get().len() as usize
    }

    fn __index__(&self) -> u64 {
        self.mask()
    }

    fn __eq__(&self, other: SquaresArg) -> bool {
        self.get() == other.0
    }

    fn __and__(&self, other: SquaresArg) -> Self {
        (self.get() & other.0).into()
    }

    fn __or__(&self, other: SquaresArg) -> Self {
        (self.get() | other.0).into()
    }

    fn __xor__(&self, other: SquaresArg) -> Self {
        (self.get() ^ other.0).into()
    }

    fn __sub__(&self, other: SquaresArg) -> Self {
        (self.get() - other.0).into()
    }

    fn __iand__(&self, other: SquaresArg) {
        self.set_mask(SquaresArg(self.get() & other.0));
    }

    fn __ior__(&self, other: SquaresArg) {
        self.set_mask(SquaresArg(self.get() | other.0));
    }

    fn __ixor__(&self, other: SquaresArg) {
        self.set_mask(SquaresArg(self.get() ^ other.0));
    }

    fn __isub__(&self, other: SquaresArg) {
        self.set_mask(SquaresArg(self.get() - other.0));
    }

    fn __invert__(&self) -> Self {
        (!self.get()).into()
    }
}

/// The bitboard of the squares strictly between two that share a rank, a file or a diagonal.
#[pyfunction]
pub fn between(a: SquareArg, b: SquareArg) -> u64 {
    attacks::between(a.0, b.0).bits()
}

/// The bitboard of the whole rank, file or diagonal that two squares share, or 0.
#[pyfunction]
pub fn ray(a: SquareArg, b: SquareArg) -> u64 {
    (attacks::ray(a.0, b.0) | attacks::ray(b.0, a.0)).bits()
}
