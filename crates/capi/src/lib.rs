//! Gambol as a C library. `include/gambol.h` is its documentation, and says what each pointer must be.

#![allow(unsafe_code, missing_docs, clippy::missing_safety_doc)]

pub mod evaluator;
pub mod game;

use std::ffi::{CStr, CString, c_char, c_int};
use std::fmt::Display;

const OK: c_int = 0;
const BAD_ARGUMENT: c_int = 1;
const BAD_BOARD: c_int = 2;
const BAD_WEIGHTS: c_int = 3;
const BAD_MOVE: c_int = 4;

#[derive(Debug, Default)]
struct LastError(CString);

impl LastError {
    /// Notes the cause, and gives the status back.
    fn set(&mut self, status: c_int, cause: impl Display) -> c_int {
        self.0 = CString::new(cause.to_string().replace('\0', " ")).unwrap_or_default();
        status
    }
}

/// # Safety
/// The pointer must be null or lead to a string that ends with a zero.
unsafe fn text<'a>(pointer: *const c_char) -> Option<std::borrow::Cow<'a, str>> {
    // SAFETY: the caller's promise.
    (!pointer.is_null()).then(|| unsafe { CStr::from_ptr(pointer) }.to_string_lossy())
}
