//! Keeping two programs from working on one file.

use std::ffi::OsString;
use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};

use same_file::Handle;

use crate::destination::resolved;
use crate::error::{Cause, Error};

/// The sole right to a file's name, until it is dropped or the program ends in any way.
///
/// The file itself may be replaced meanwhile, so the lock is held on an empty file beside it, `.NAME.lock`. One that a
/// killed program leaves behind is in nobody's way, and the next lock removes it.
#[derive(Debug)]
pub struct Lock {
    path: PathBuf,
    _handle: Handle,
}

impl Lock {
    /// Takes the lock without waiting. The file need not exist. Read it only afterwards.
    ///
    /// # Errors
    /// With [`ErrorKind::Busy`](crate::ErrorKind::Busy) if someone has it, or else if it cannot be taken.
    pub fn take(path: impl AsRef<Path>) -> Result<Self, Error> {
        Self::beside(&resolved(path.as_ref())).map_err(|cause| Error::new(path.as_ref(), cause))
    }

    fn beside(guarded: &Path) -> Result<Self, Cause> {
        let mut name = OsString::from(".");
        name.push(guarded.file_name().unwrap_or_default());
        name.push(".lock");
        let path = guarded.with_file_name(name);
        loop {
            let file = File::options().write(true).create(true).truncate(false).open(&path).map_err(Cause::Lock)?;
            match file.try_lock() {
                Ok(()) => {}
                Err(TryLockError::WouldBlock) => return Err(Cause::Busy),
                Err(TryLockError::Error(error)) => return Err(Cause::Lock(error)),
            }
            // The last holder may have removed the file between our opening and our locking.
            let handle = Handle::from_file(file).map_err(Cause::Lock)?;
            match Handle::from_path(&path) {
                Ok(named) if named == handle => return Ok(Self { path, _handle: handle }),
                Err(error) if error.kind() != std::io::ErrorKind::NotFound => return Err(Cause::Lock(error)),
                _ => {}
            }
        }
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        if fs::metadata(&self.path).is_ok_and(|file| file.len() == 0) {
            let _ = fs::remove_file(&self.path);
        }
    }
}
