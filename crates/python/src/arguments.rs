//! The numbers by which Python names squares, colours and kinds of piece.

use gambol::{Color, PieceKind, Square, SquareSet};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::PyInt;

use crate::errors::{RangeError, value_error};

/// 0 for a1 to 63 for h8.
#[derive(Clone, Copy)]
pub struct SquareArg(pub Square);

/// `True` for White.
#[derive(Clone, Copy)]
pub struct ColorArg(pub Color);

/// 1 for a pawn to 6 for a king.
#[derive(Clone, Copy)]
pub struct KindArg(pub PieceKind);

/// A bitboard, a `SquareSet`, or any iterable of squares.
#[derive(Clone, Copy)]
pub struct SquaresArg(pub SquareSet);

impl SquaresArg {
    pub const ALL: Self = Self(SquareSet::ALL);
}

pub const fn piece_type(kind: PieceKind) -> usize {
    kind.index() + 1
}

pub fn kind_of_type(piece_type: usize) -> Option<PieceKind> {
    PieceKind::ALL.get(piece_type.wrapping_sub(1)).copied()
}

impl FromPyObject<'_, '_> for SquareArg {
    type Error = PyErr;

    #[inline]
    fn extract(object: Borrowed<PyAny>) -> PyResult<Self> {
        let number: isize = object.extract()?;
        let square = Square::from_index(number as usize);
        square.map(Self).ok_or_else(|| RangeError::new_err(format!("a square is from 0 to 63, not {number}")))
    }
}

impl FromPyObject<'_, '_> for ColorArg {
    type Error = PyErr;

    #[inline]
    fn extract(object: Borrowed<PyAny>) -> PyResult<Self> {
        match object.extract::<bool>().map(i64::from).or_else(|_| object.extract()) {
            Ok(1) => Ok(Self(Color::White)),
            Ok(0) => Ok(Self(Color::Black)),
            Ok(number) => Err(value_error(format!("a colour is WHITE or BLACK, not {number}"))),
            Err(_) => Err(PyTypeError::new_err(format!("a colour is WHITE or BLACK, not {}", object.repr()?))),
        }
    }
}

impl FromPyObject<'_, '_> for KindArg {
    type Error = PyErr;

    #[inline]
    fn extract(object: Borrowed<PyAny>) -> PyResult<Self> {
        let number: isize = object.extract()?;
        let kind = kind_of_type(number as usize);
        kind.map(Self).ok_or_else(|| value_error(format!("a piece type is from 1 (PAWN) to 6 (KING), not {number}")))
    }
}

impl FromPyObject<'_, '_> for SquaresArg {
    type Error = PyErr;

    fn extract(object: Borrowed<PyAny>) -> PyResult<Self> {
        if let Ok(set) = object.cast::<crate::square_set::SquareSet>() {
            return Ok(Self(set.get().get()));
        }
        if !object.is_instance_of::<PyInt>()
            && let Ok(squares) = object.try_iter()
        {
            return squares.map(|square| Ok(square?.extract::<SquareArg>()?.0)).collect::<PyResult<_>>().map(Self);
        }
        // Python's `~` makes a bitboard negative.
        let bits = object.extract().or_else(|error: PyErr| object.bitand(u64::MAX).map_err(|_| error)?.extract())?;
        Ok(Self(SquareSet::from_bits(bits)))
    }
}
