//! Writing files so that a crash loses nothing.

use std::fs;
use std::io::{self, Write};
use std::path::Path;

/// Creates or replaces a file so that, whatever happens, it holds either its old contents or all of the new.
///
/// A symbolic link is followed, and an existing file keeps its permissions.
///
/// # Errors
/// If the folder cannot be written or the disk is full. The old file is then untouched.
pub fn replace_file(path: impl AsRef<Path>, contents: impl AsRef<[u8]>) -> io::Result<()> {
    let path = fs::canonicalize(&path).unwrap_or_else(|_| path.as_ref().to_owned());
    let existing = fs::metadata(&path).ok();
    if existing.as_ref().is_some_and(|existing| !existing.is_file()) {
        // A pipe or a device must be written to, not replaced.
        return fs::write(path, contents);
    }
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let mut draft = tempfile::Builder::new().make_in(folder, |name| fs::File::create_new(name))?;
    draft.as_file_mut().write_all(contents.as_ref())?;
    if let Some(existing) = existing {
        draft.as_file().set_permissions(existing.permissions())?;
    }
    draft.as_file().sync_all()?;
    draft.persist(path)?;
    Ok(())
}
