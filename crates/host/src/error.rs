//! What can keep a program from starting or going on.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use gambol_engine::options::OptionError;
use gambol_engine::text::printable;

/// Why a program cannot start or go on.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A file cannot be used.
    #[error("{}: {cause}", path.display())]
    File {
        /// The file.
        path: PathBuf,
        /// Why not.
        cause: io::Error,
    },
    /// The configuration has a fault.
    #[error("{}:{line}: {cause}", path.display())]
    Configuration {
        /// The file.
        path: PathBuf,
        /// The line, from 1.
        line: usize,
        /// What is wrong.
        cause: String,
    },
    /// A file may not be written, or cannot be.
    #[error(transparent)]
    Output(#[from] gambol_files::Error),
    /// An option was refused.
    #[error(transparent)]
    Option(#[from] OptionError),
    /// A standard stream failed.
    #[error("cannot talk to the interface")]
    Stream(#[from] io::Error),
    /// A finished game could not be saved.
    #[error("a game could not be saved")]
    UnsavedGame,
}

pub(crate) fn in_file(path: &Path) -> impl Fn(io::Error) -> Error {
    |cause| Error::File { path: path.to_owned(), cause }
}

/// Tells the user of an error and its causes, and gives the exit status.
///
/// A reader such as `head` that has seen enough gets no message. But the work is unfinished, so the status is the one
/// that a shell shows for `SIGPIPE`.
pub fn report(program: &str, error: &(dyn std::error::Error + 'static)) -> ExitCode {
    let causes = || std::iter::successors(Some(error), |&error| error.source());
    let mut system_errors = causes().filter_map(|cause| cause.downcast_ref::<io::Error>());
    if system_errors.any(|error| error.kind() == io::ErrorKind::BrokenPipe) {
        return ExitCode::from(141);
    }
    let words: Vec<_> = causes().map(ToString::to_string).collect();
    let line = format!("{program}: {}\n", printable(&words.join(": ")));
    // One write, so that the line stays whole where several processes share the stream.
    let _ = io::stderr().write_all(line.as_bytes());
    ExitCode::FAILURE
}
