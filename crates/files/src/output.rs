//! The one place that decides what may be written over.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::AtomicU64;

use atomic_write_file::AtomicWriteFile;
use gambol_formats::book::Builder;
use gambol_formats::decompress;

use crate::destination::{folder_of, is_stream, resolved};
use crate::error::{Cause, Error};
use crate::kind::{Contents, is_named};
use crate::{Destination, FileKind, Lock, compression};

/// A file that is to be written, once it is known that this destroys nothing.
///
/// It replaces only a file that is empty or of its own kind, and only when the new contents are whole and not empty.
/// Games are never replaced, only [added to](Self::append). Anything else needs a forced [`Destination`]. A name that
/// ends in `.gz` or `.zst` is written compressed.
///
/// Claim it before long work, so that a wrong name is refused at once. The file is looked at again when it is written.
#[derive(Clone, Debug)]
pub struct Output {
    pub(crate) destination: Destination,
    kind: FileKind,
    lock: Option<Arc<Lock>>,
    /// So many bytes of a compressed file are known to be whole.
    pub(crate) checked_bytes: Arc<AtomicU64>,
}

impl Output {
    /// Claims a file for contents of this kind. Nothing is written yet.
    ///
    /// # Errors
    /// If it holds something else, its name promises something else, or it could not be written.
    pub fn new(destination: impl Into<Destination>, kind: FileKind) -> Result<Self, Error> {
        let output = Self { destination: destination.into(), kind, lock: None, checked_bytes: Arc::default() };
        output.claim().map_err(|cause| output.destination.error(cause))?;
        Ok(output)
    }

    /// Makes sure that it is none of these files, under any name.
    ///
    /// # Errors
    /// With [`ErrorKind::AlsoUsed`](crate::ErrorKind::AlsoUsed) if it is.
    pub fn apart_from<P: AsRef<Path>>(self, others: impl IntoIterator<Item = P>) -> Result<Self, Error> {
        if others.into_iter().any(|other| self.is(other.as_ref())) {
            return Err(self.destination.error(Cause::AlsoUsed));
        }
        Ok(self)
    }

    /// Makes sure before the work that it may be written whole. Only games may not: they are added to.
    ///
    /// # Errors
    /// With [`ErrorKind::Occupied`](crate::ErrorKind::Occupied) if it holds games, and is not forced.
    pub fn replaceable(self) -> Result<Self, Error> {
        self.check_replaceable().map_err(|cause| self.destination.error(cause))?;
        Ok(self)
    }

    /// Keeps other jobs from this output, until it and its clones are dropped.
    ///
    /// # Errors
    /// As [`Lock::take`].
    pub fn locked(mut self) -> Result<Self, Error> {
        if self.lock.is_none() && !is_stream(self.path()) {
            self.lock = Some(Arc::new(Lock::take(self.path())?));
        }
        Ok(self)
    }

    /// Where it is.
    pub fn path(&self) -> &Path {
        self.destination.path()
    }

    /// Where it is, and whether it is forced.
    pub fn destination(&self) -> &Destination {
        &self.destination
    }

    /// What an earlier run left there, decompressed, if it is of this output's kind.
    ///
    /// # Errors
    /// If it cannot be read.
    pub fn read(&self) -> Result<Option<Vec<u8>>, Error> {
        let read = || -> io::Result<_> {
            if Contents::of(self.path())? != Contents::Known(self.kind) {
                return Ok(None);
            }
            let mut bytes = Vec::new();
            decompress(File::open(self.path())?)?.read_to_end(&mut bytes)?;
            Ok(Some(bytes))
        };
        read().map_err(|error| self.destination.error(error))
    }

    /// Writes the whole file atomically: whatever happens, it holds its old contents or all of the new.
    ///
    /// A symbolic link is followed, and the file keeps its permissions.
    ///
    /// # Errors
    /// If the contents are empty, or the file may not be replaced or cannot be written.
    pub fn write(&self, contents: impl AsRef<[u8]>) -> Result<(), Error> {
        self.write_with(|file| file.write_all(contents.as_ref()))
    }

    /// As [`write`](Self::write), for contents that are made piece by piece.
    ///
    /// # Errors
    /// Also if `fill` fails.
    pub fn write_with(&self, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), Error> {
        self.replace(fill).map_err(|cause| self.destination.error(cause))
    }

    /// [Writes](Self::write) a book: in Polyglot's format if the name ends in `.bin`, and otherwise as text.
    ///
    /// # Errors
    /// As [`write`](Self::write).
    pub fn write_book(&self, book: &Builder) -> Result<(), Error> {
        if is_named(self.path(), ".bin") {
            self.write(book.to_polyglot())
        } else {
            self.write_with(|file| book.write_text(file))
        }
    }

    fn replace(&self, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), Cause> {
        let compression = compression::named_by(self.path())?;
        if is_stream(self.path()) {
            compression::write(compression, &mut File::options().append(true).open(self.path())?, fill)?;
            return Ok(());
        }
        let mut draft = AtomicWriteFile::open(resolved(self.path()))?;
        let length = compression::write(compression, &mut draft, fill)?;
        if length == 0 && !self.destination.is_forced() {
            return Err(Cause::Empty);
        }
        self.check_replaceable()?;
        Ok(draft.commit()?)
    }

    fn check_replaceable(&self) -> Result<(), Cause> {
        if !self.destination.is_forced() && self.check_contents()? == Contents::Known(FileKind::Games) {
            return Err(Cause::Holds(FileKind::Games));
        }
        Ok(())
    }

    fn claim(&self) -> Result<(), Cause> {
        let path = self.path();
        if compression::named_by(path)?.is_some() && self.kind == FileKind::Log {
            return Err(Cause::Misnamed("a compressed file, and a log is written line by line"));
        }
        if is_stream(path) {
            return Ok(());
        }
        if path.is_dir() {
            return Err(io::Error::new(io::ErrorKind::IsADirectory, "it is a folder").into());
        }
        if !folder_of(path).is_dir() {
            return Err(io::Error::new(io::ErrorKind::NotFound, "its folder does not exist").into());
        }
        if !self.destination.is_forced() {
            self.check_contents()?;
            if is_named(path, ".pgn") && !matches!(self.kind, FileKind::Games | FileKind::SavedGame) {
                return Err(Cause::Misnamed("a file of games"));
            }
        }
        if path.exists() && matches!(self.kind, FileKind::Games | FileKind::Log) {
            return self.open_to_append().map(drop);
        }
        let trial = AtomicWriteFile::open(resolved(path)).and_then(AtomicWriteFile::discard);
        Ok(trial
            .map_err(|error| io::Error::new(error.kind(), format!("no file can be made in its folder: {error}")))?)
    }

    /// What the file holds, if that goes with this output.
    pub(crate) fn check_contents(&self) -> Result<Contents, Cause> {
        let is_read_only = fs::metadata(self.path()).is_ok_and(|file| file.permissions().readonly());
        match Contents::of(self.path())? {
            Contents::Known(held) if held != self.kind => Err(Cause::Holds(held)),
            Contents::Unknown => Err(Cause::HoldsOther(self.kind)),
            _ if is_read_only => Err(Cause::ReadOnly),
            contents => Ok(contents),
        }
    }

    /// A stream may serve any number of purposes.
    fn is(&self, other: &Path) -> bool {
        let path = self.path();
        if is_stream(path) {
            false
        } else if path.is_file() {
            other.is_file() && same_file::is_same_file(path, other).unwrap_or(false)
        } else {
            resolved(path) == resolved(other)
        }
    }
}
