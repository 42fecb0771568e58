//! Why a file was not written.

use std::path::{Path, PathBuf};
use std::{fmt, io};

use crate::FileKind;

/// The broad kinds of [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The file could not be read, written or locked.
    Io,
    /// It holds something that would be lost or spoilt, or is read-only.
    Occupied,
    /// Its name promises other contents.
    Misnamed,
    /// It is also an input, or another output.
    AlsoUsed,
    /// There was nothing to write.
    Empty,
    /// Another program is using it.
    Busy,
    /// It belongs to a job that was started with other settings or inputs.
    OtherJob,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum Cause {
    #[error("{0}")]
    Io(#[from] io::Error),
    #[error("it cannot be locked: {0}")]
    Lock(io::Error),
    #[error("it holds {0}, which would be lost")]
    Holds(FileKind),
    #[error("it already holds something other than {0}")]
    HoldsOther(FileKind),
    #[error("it is read-only")]
    ReadOnly,
    #[error("its name is that of {0}")]
    Misnamed(&'static str),
    #[error("this command also uses it for something else")]
    AlsoUsed,
    #[error("there is nothing to write, so it is left as it was")]
    Empty,
    #[error("another program is using it")]
    Busy,
    #[error("it belongs to a job that was started differently: {}", .0.join("; "))]
    OtherJob(Vec<String>),
}

/// A refusal or a failure. It displays as the file's name, the cause and the way out.
#[derive(Debug)]
pub struct Error {
    path: PathBuf,
    cause: Cause,
    offers_force: bool,
}

impl Error {
    pub(crate) fn new(path: &Path, cause: impl Into<Cause>) -> Self {
        Self { path: path.to_owned(), cause: cause.into(), offers_force: false }
    }

    pub(crate) fn offering_force(self, offers_force: bool) -> Self {
        Self { offers_force, ..self }
    }

    /// What kind of error it is.
    pub fn kind(&self) -> ErrorKind {
        match self.cause {
            Cause::Io(_) | Cause::Lock(_) => ErrorKind::Io,
            Cause::Holds(_) | Cause::HoldsOther(_) | Cause::ReadOnly => ErrorKind::Occupied,
            Cause::Misnamed(_) => ErrorKind::Misnamed,
            Cause::AlsoUsed => ErrorKind::AlsoUsed,
            Cause::Empty => ErrorKind::Empty,
            Cause::Busy => ErrorKind::Busy,
            Cause::OtherJob(_) => ErrorKind::OtherJob,
        }
    }

    /// The file that it is about.
    pub fn path(&self) -> &Path {
        &self.path
    }

    fn advice(&self) -> &'static str {
        match (self.kind(), self.offers_force) {
            (ErrorKind::Io | ErrorKind::Empty, _) => "",
            (ErrorKind::Busy, _) => "; wait for it, or choose another name",
            (ErrorKind::Occupied | ErrorKind::Misnamed, true) => "; choose another name, or use --force",
            (ErrorKind::OtherJob, true) => "; choose another name, or use --force to start again",
            _ => "; choose another name",
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}{}", self.path.display(), self.cause, self.advice())
    }
}

impl std::error::Error for Error {}
