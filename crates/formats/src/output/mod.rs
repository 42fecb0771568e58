//! The one place that decides what may be written over, and writes it so that a crash loses nothing.

mod append;
mod kind;
mod replace;

use std::io::{self, Write};
use std::path::{Path, PathBuf};

pub use kind::FileKind;
pub use replace::replace_file;

/// A file that is to be written, once it is known that this destroys nothing.
///
/// An output may replace an earlier output of its kind, or text that is none of the known kinds. It never replaces
/// games: those can only be [added to](Self::append). Make it before long work, so that a wrong name is refused at
/// once; the file is looked at again when it is written.
///
/// ```
/// use gambol_formats::{FileKind, Output};
///
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("games.txt");
/// std::fs::write(&path, "1. e4 e5 1-0")?;
/// let refusal = Output::new(&path, FileKind::Picture).unwrap_err();
/// assert_eq!(refusal.to_string(), "it holds games, which would be lost; name another file");
/// # Ok::<(), std::io::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Output {
    path: PathBuf,
    kind: FileKind,
}

impl Output {
    /// Claims a file for contents of this kind. Nothing is written yet.
    ///
    /// # Errors
    /// With [`io::ErrorKind::AlreadyExists`] if it holds something else; or if it cannot be read, or is a folder, or
    /// its folder does not exist.
    pub fn new(path: impl Into<PathBuf>, kind: FileKind) -> io::Result<Self> {
        let output = Self { path: path.into(), kind };
        if output.path.is_dir() {
            return Err(io::ErrorKind::IsADirectory.into());
        } else if !replace::folder_of(&output.path).is_dir() {
            return Err(io::Error::new(io::ErrorKind::NotFound, "its folder does not exist"));
        }
        output.held().map(|_| output)
    }

    /// Makes sure that it is none of these files, under any name.
    ///
    /// # Errors
    /// With [`io::ErrorKind::AlreadyExists`] if it is.
    pub fn apart_from<P: AsRef<Path>>(self, others: impl IntoIterator<Item = P>) -> io::Result<Self> {
        if others.into_iter().any(|other| self.is(other.as_ref())) {
            return Err(refusal("this command also uses it for something else"));
        }
        Ok(self)
    }

    /// Where it is.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Writes the whole file, which holds either its old contents or all of the new whatever happens.
    ///
    /// # Errors
    /// If it may not be replaced, or cannot be written.
    pub fn write(&self, contents: impl AsRef<[u8]>) -> io::Result<()> {
        let contents = contents.as_ref();
        if let (Some(held), []) = (self.held()?, contents) {
            return Err(refusal(&format!("it holds {held}, and there is nothing to put in its place")));
        }
        self.write_with(|file| file.write_all(contents))
    }

    /// As [`write`](Self::write), for contents that are made piece by piece.
    ///
    /// # Errors
    /// Also if `fill` fails.
    pub fn write_with(&self, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
        if let Some(held @ (FileKind::Games | FileKind::Archive)) = self.held()? {
            return Err(would_lose(held));
        }
        replace::replace_with(&self.path, fill)
    }

    /// What the file holds, if that goes with this output.
    fn held(&self) -> io::Result<Option<FileKind>> {
        match FileKind::of(&self.path)? {
            Some(held) if !self.kind.goes_with(held) => Err(would_lose(held)),
            held => Ok(held),
        }
    }

    /// A file that does not exist yet is known by its folder and name. A device may serve any number of purposes.
    fn is(&self, other: &Path) -> bool {
        let same = |a: &Path, b: &Path| same_file::is_same_file(a, b).unwrap_or(false);
        if self.path.exists() {
            self.path.is_file() && other.is_file() && same(&self.path, other)
        } else {
            self.path.file_name() == other.file_name()
                && same(replace::folder_of(&self.path), replace::folder_of(other))
        }
    }
}

fn would_lose(held: FileKind) -> io::Error {
    refusal(&format!("it holds {held}, which would be lost"))
}

fn refusal(cause: &str) -> io::Error {
    io::Error::new(io::ErrorKind::AlreadyExists, format!("{cause}; name another file"))
}
