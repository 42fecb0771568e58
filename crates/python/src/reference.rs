//! Taking a new reference to an object without a call into the interpreter, which costs as much as listing a move.

#![allow(unsafe_code, reason = "it writes to the object's header")]

use pyo3::prelude::*;

/// Counts the reference in place, as C extensions for the stable ABI of Python 3.10 do. Later Pythons allow for that.
#[cfg(all(Py_LIMITED_API, not(Py_GIL_DISABLED)))]
#[inline(always)]
pub fn new_reference<'py, T>(object: Borrowed<'_, 'py, T>) -> Bound<'py, T> {
    let pointer = object.as_ptr();
    // SAFETY: in this ABI an object starts with its count, which the lock that this thread holds guards.
    unsafe {
        *pointer.cast::<pyo3::ffi::Py_ssize_t>() += 1;
        Bound::from_owned_ptr(object.py(), pointer).cast_into_unchecked()
    }
}

#[cfg(not(all(Py_LIMITED_API, not(Py_GIL_DISABLED))))]
#[inline(always)]
pub fn new_reference<'py, T>(object: Borrowed<'_, 'py, T>) -> Bound<'py, T> {
    object.to_owned()
}
