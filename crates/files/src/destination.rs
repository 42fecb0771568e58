//! Where an output goes.

use std::fs;
use std::path::{Path, PathBuf};

use crate::error::{Cause, Error};

/// A path to write to, and whether the user has said to write there whatever it holds.
///
/// Any path converts into one that is not forced, so a function that writes takes `impl Into<Destination>`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Destination {
    path: PathBuf,
    /// `None` in a program that has no `--force`.
    force: Option<bool>,
}

impl Destination {
    /// For a program with a `--force` flag, and whether it was given. Refusals then point to that flag.
    ///
    /// Force replaces a file of any kind. It never replaces an input, or a file that another program has locked.
    pub fn with_force(path: impl Into<PathBuf>, is_forced: bool) -> Self {
        Self { path: path.into(), force: Some(is_forced) }
    }

    /// Where it is.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Whether it may be written whatever it holds.
    pub fn is_forced(&self) -> bool {
        self.force == Some(true)
    }

    /// A file beside this one, such as `best.net.checkpoint`, with the same force.
    #[must_use]
    pub fn with_added_extension(&self, extension: &str) -> Self {
        Self { path: self.path.with_added_extension(extension), force: self.force }
    }

    /// A file in this folder, with the same force.
    #[must_use]
    pub fn join(&self, name: impl AsRef<Path>) -> Self {
        Self { path: self.path.join(name), force: self.force }
    }

    pub(crate) fn error(&self, cause: impl Into<Cause>) -> Error {
        Error::new(&self.path, cause).offering_force(self.force == Some(false))
    }
}

impl<P: AsRef<Path>> From<P> for Destination {
    fn from(path: P) -> Self {
        Self { path: path.as_ref().to_owned(), force: None }
    }
}

/// The path behind any symbolic links, also if the file does not exist yet.
pub(crate) fn resolved(path: &Path) -> PathBuf {
    fs::canonicalize(path).unwrap_or_else(|_| {
        let target = fs::read_link(path).map_or_else(|_| path.to_owned(), |target| folder_of(path).join(target));
        match (fs::canonicalize(folder_of(&target)), target.file_name()) {
            (Ok(folder), Some(name)) => folder.join(name),
            _ => target,
        }
    })
}

pub(crate) fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// A pipe, a device or an open descriptor: it is written to as it is, holds nothing, and can be shared.
pub(crate) fn is_stream(path: &Path) -> bool {
    let is_descriptor = ["/dev/stdout", "/dev/stderr", "/dev/fd"].iter().any(|start| path.starts_with(start));
    is_descriptor || fs::metadata(path).is_ok_and(|found| !found.is_file() && !found.is_dir())
}
