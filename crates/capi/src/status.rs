//! How failures and panics reach C.

use std::ffi::{CString, c_char, c_int};
use std::fmt::Display;
use std::panic::{AssertUnwindSafe, catch_unwind};

use gambol_search::panic_message;

use crate::text::c_string;

pub const OK: c_int = 0;
pub const BAD_ARGUMENT: c_int = 1;
pub const BAD_BOARD: c_int = 2;
pub const BAD_WEIGHTS: c_int = 3;
pub const BAD_MOVE: c_int = 4;
pub const BAD_TABLES: c_int = 5;
pub const NO_RESOURCES: c_int = 6;
pub const INTERNAL_ERROR: c_int = 7;

#[derive(Debug)]
pub struct Failure {
    status: c_int,
    cause: String,
}

impl Failure {
    #[cold]
    pub fn new(status: c_int, cause: impl Display) -> Self {
        Self { status, cause: cause.to_string() }
    }
}

/// What a pointer leads to, or a failure that names the argument.
#[inline(always)]
pub fn required<T>(argument: Option<T>, name: &str) -> Result<T, Failure> {
    argument.ok_or_else(|| Failure::new(BAD_ARGUMENT, format_args!("the argument `{name}` is null")))
}

/// The cause of an object's last failure.
#[derive(Debug, Default)]
pub struct LastError(CString);

impl LastError {
    /// Does some work, and gives its status. A panic is a failure too, since it must not unwind into C.
    #[inline(always)]
    pub fn watch(&mut self, work: impl FnOnce() -> Result<(), Failure>) -> c_int {
        match catch_unwind(AssertUnwindSafe(work)) {
            Ok(Ok(())) => OK,
            Ok(Err(failure)) => self.note(&failure),
            Err(panic) => {
                self.note(&Failure::new(INTERNAL_ERROR, format!("a fault in Gambol: {}", panic_message(&*panic))))
            }
        }
    }

    #[cold]
    fn note(&mut self, failure: &Failure) -> c_int {
        self.0 = c_string(&failure.cause);
        failure.status
    }

    pub fn as_ptr(&self) -> *const c_char {
        self.0.as_ptr()
    }
}

/// For a function that gives no status: null or zero in place of a panic.
pub fn or_default<T: Default>(work: impl FnOnce() -> T) -> T {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_becomes_a_status_with_its_message() {
        let mut last_error = LastError::default();
        assert_eq!(last_error.watch(|| panic!("no\0way")), INTERNAL_ERROR);
        assert_eq!(last_error.0.as_c_str(), c"a fault in Gambol: no way");
        assert_eq!(or_default::<Option<Box<u8>>>(|| panic!()), None);
    }
}
