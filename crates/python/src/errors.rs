//! The exceptions, which `gambol/_errors.py` defines.

use std::fmt::Display;

use gambol::MoveErrorKind;
use pyo3::exceptions::PyValueError;
use pyo3::{PyErr, import_exception};

import_exception!(gambol._errors, InvalidMoveError);
import_exception!(gambol._errors, IllegalMoveError);
import_exception!(gambol._errors, AmbiguousMoveError);
import_exception!(gambol._errors, RangeError);

#[cold]
pub fn value_error(cause: impl Display) -> PyErr {
    PyValueError::new_err(cause.to_string())
}

#[cold]
pub fn move_error(kind: MoveErrorKind, message: String) -> PyErr {
    match kind {
        MoveErrorKind::Unreadable => InvalidMoveError::new_err(message),
        MoveErrorKind::Ambiguous => AmbiguousMoveError::new_err(message),
        _ => IllegalMoveError::new_err(message),
    }
}
