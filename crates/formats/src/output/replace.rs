//! Replacing a file at one stroke.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::Path;

/// Creates or replaces a file so that, whatever happens, it holds either its old contents or all of the new. It does
/// not ask what the file holds: [`Output`](super::Output) does.
///
/// A symbolic link is followed, and an existing file keeps its permissions.
///
/// # Errors
/// If the folder cannot be written or the disk is full. The old file is then untouched.
pub fn replace_file(path: impl AsRef<Path>, contents: impl AsRef<[u8]>) -> io::Result<()> {
    replace_with(path.as_ref(), |file| file.write_all(contents.as_ref()))
}

pub(super) fn replace_with(path: &Path, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let existing = fs::metadata(&path).ok();
    let write = |file: &File| {
        let mut buffered = BufWriter::new(file);
        fill(&mut buffered).and_then(|()| buffered.flush())
    };
    if existing.as_ref().is_some_and(|existing| !existing.is_file()) {
        // A pipe or a device must be written to, not replaced.
        return write(&File::create(path)?);
    }
    let complete = |draft: &File| {
        write(draft)?;
        existing.map_or(Ok(()), |existing| draft.set_permissions(existing.permissions()))?;
        draft.sync_all()
    };
    let (folder, names) = (folder_of(&path), tempfile::Builder::new());

    #[cfg(target_os = "linux")]
    if let Some(draft) = nameless::create(folder) {
        complete(&draft)?;
        if nameless::link(&draft, &path).is_err() {
            names.make_in(folder, |name| nameless::link(&draft, name))?.persist(&path)?;
        }
        return Ok(());
    }
    let draft = names.make_in(folder, |name| File::create_new(name))?;
    complete(draft.as_file())?;
    draft.persist(&path)?;
    Ok(())
}

pub(super) fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// A draft that has no name until it is complete leaves nothing behind if the program is killed.
#[cfg(target_os = "linux")]
mod nameless {
    use std::fs::File;
    use std::io;
    use std::os::fd::AsRawFd;
    use std::path::Path;

    use rustix::fs::{AtFlags, CWD, Mode, OFlags, linkat, open};

    const OPEN_FILES: &str = "/proc/self/fd";

    pub fn create(folder: &Path) -> Option<File> {
        let draft = open(folder, OFlags::TMPFILE | OFlags::WRONLY | OFlags::CLOEXEC, Mode::from_raw_mode(0o666));
        draft.ok().filter(|_| Path::new(OPEN_FILES).is_dir()).map(File::from)
    }

    pub fn link(draft: &File, name: &Path) -> io::Result<()> {
        Ok(linkat(CWD, format!("{OPEN_FILES}/{}", draft.as_raw_fd()), CWD, name, AtFlags::SYMLINK_FOLLOW)?)
    }
}
