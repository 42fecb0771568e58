//! Strings, on their way from C and to it.

use std::borrow::Cow;
use std::ffi::{CStr, CString, c_char};
use std::path::PathBuf;

use gambol_board::{Move, Notation, Position};

/// A move in coordinates, ended by a zero.
pub type MoveText = [c_char; 6];

/// # Safety
/// The pointer must be null or lead to a string that ends with a zero.
pub unsafe fn read<'a>(pointer: *const c_char) -> Option<Cow<'a, str>> {
    // SAFETY: the caller's promise.
    (!pointer.is_null()).then(|| unsafe { CStr::from_ptr(pointer) }.to_string_lossy())
}

/// On Unix, a path need not be UTF-8.
///
/// # Safety
/// As for [`read`].
pub unsafe fn read_path(pointer: *const c_char) -> Option<PathBuf> {
    // SAFETY: the caller's promise.
    let text = (!pointer.is_null()).then(|| unsafe { CStr::from_ptr(pointer) })?;
    #[cfg(unix)]
    let path = <std::ffi::OsStr as std::os::unix::ffi::OsStrExt>::from_bytes(text.to_bytes());
    #[cfg(not(unix))]
    let path = text.to_string_lossy().into_owned();
    Some(path.into())
}

pub fn c_string(text: &str) -> CString {
    CString::new(text.replace('\0', " ")).unwrap_or_default()
}

/// The text in an array, whose last place is always zero.
pub fn c_array<const N: usize>(text: &str) -> [c_char; N] {
    let mut array = [0; N];
    for (place, byte) in array[..N - 1].iter_mut().zip(text.bytes()) {
        *place = byte as c_char;
    }
    array
}

/// Castling is the king's two steps, unless only Chess960's way can tell it.
pub fn coordinates(position: &Position, mv: Move) -> MoveText {
    c_array(&position.write_move(mv, Notation::Coordinate))
}
