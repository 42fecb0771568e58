//! `push` and `pop` as plain C methods, since a call through `PyO3` costs more than the move does.
//!
//! They take only the case that succeeds, and pass any other to the method that they replace.

#![allow(unsafe_code, reason = "the interpreter calls these directly")]

use std::ffi::{CStr, CString, c_int};
use std::ptr;
use std::sync::OnceLock;

use pyo3::PyClassGuardMut;
use pyo3::ffi::{self, PyMethodDefPointer, PyObject};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyNone, PyTuple};

use super::Board;
use super::play::playable;
use crate::moves::Move;
use crate::reference::new_reference;

static FULL_PUSH: OnceLock<Py<PyAny>> = OnceLock::new();
static FULL_POP: OnceLock<Py<PyAny>> = OnceLock::new();

pub fn add_shortcuts(py: Python) -> PyResult<()> {
    let push = PyMethodDefPointer { PyCFunctionFastWithKeywords: push };
    replace(py, c"push", push, ffi::METH_FASTCALL | ffi::METH_KEYWORDS, &FULL_PUSH)?;
    replace(py, c"pop", PyMethodDefPointer { PyCFunction: pop }, ffi::METH_NOARGS, &FULL_POP)
}

fn replace(
    py: Python,
    name: &'static CStr,
    function: PyMethodDefPointer,
    flags: c_int,
    full: &OnceLock<Py<PyAny>>,
) -> PyResult<()> {
    let class = py.get_type::<Board>();
    let text = name.to_string_lossy();
    let old = class.getattr(&*text)?;
    let doc = format!("{text}{}\n--\n\n{}", old.getattr("__text_signature__")?, old.getattr("__doc__")?);
    let ml_doc = CString::new(doc)?.into_raw();
    let definition = Box::new(ffi::PyMethodDef { ml_name: name.as_ptr(), ml_meth: function, ml_flags: flags, ml_doc });
    full.get_or_init(|| old.unbind());
    // SAFETY: the definition and its texts are never freed, and its flags fit its function.
    let method = unsafe {
        Bound::from_owned_ptr_or_err(py, ffi::PyDescr_NewMethod(class.as_type_ptr(), Box::into_raw(definition)))
    };
    class.setattr(&*text, method?)
}

/// # Safety
/// The interpreter is attached, and `slf` is a `Board`, as a method's descriptor ensures.
#[inline(always)]
unsafe fn board<'py>(slf: *mut PyObject) -> Borrowed<'py, 'py, Board> {
    // SAFETY: see above.
    unsafe { Borrowed::from_ptr(Python::assume_attached(), slf).cast_unchecked() }
}

unsafe extern "C" fn push(
    slf: *mut PyObject,
    args: *const *mut PyObject,
    count: ffi::Py_ssize_t,
    names: *mut PyObject,
) -> *mut PyObject {
    // SAFETY: the interpreter calls this as a method of `Board`.
    let slf = unsafe { board(slf) };
    let py = slf.py();
    // SAFETY: it is asked only for the `count` positional arguments, and then for one for each of the `names`.
    let argument = |index: usize| unsafe { Borrowed::from_ptr(py, *args.add(index)) };
    if count == 1
        && names.is_null()
        && let Ok(mv) = argument(0).cast_exact::<Move>()
        && let Ok(mut board) = slf.extract::<PyClassGuardMut<Board>>()
        && let Ok(game) = board.0.game()
        && let Some(mv) = mv.get().known_in(game.position()).or_else(|| playable(game.position(), mv.get().fields()))
    {
        board.0.push(mv);
        return new_reference(PyNone::get(py)).into_ptr();
    }
    in_full(&FULL_PUSH, |full| {
        let keywords = PyDict::new(py);
        // SAFETY: `names` is null or a tuple.
        if let Some(names) = unsafe { Borrowed::from_ptr_or_opt(py, names) } {
            for (index, name) in (count as usize..).zip(names.try_iter()?) {
                keywords.set_item(name?, argument(index))?;
            }
        }
        let positional: Vec<_> =
            [slf.as_any().as_borrowed()].into_iter().chain((0..count as usize).map(argument)).collect();
        full.call(py, PyTuple::new(py, positional)?, Some(&keywords))
    })
}

unsafe extern "C" fn pop(slf: *mut PyObject, _: *mut PyObject) -> *mut PyObject {
    // SAFETY: the interpreter calls this as a method of `Board`.
    let slf = unsafe { board(slf) };
    if let Ok(mut board) = slf.extract::<PyClassGuardMut<Board>>()
        && let Some(mv) = board.0.pop()
    {
        return board.object(slf.py(), mv).into_ptr();
    }
    in_full(&FULL_POP, |full| full.call1(slf.py(), (slf,)))
}

#[cold]
fn in_full(full: &OnceLock<Py<PyAny>>, call: impl FnOnce(&Py<PyAny>) -> PyResult<Py<PyAny>>) -> *mut PyObject {
    Python::attach(|py| match call(full.wait()) {
        Ok(result) => result.into_ptr(),
        Err(error) => {
            error.restore(py);
            ptr::null_mut()
        }
    })
}
