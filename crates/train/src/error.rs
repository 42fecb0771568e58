//! What can go wrong.

use std::io;
use std::path::{Path, PathBuf};

/// Why data cannot be made, or a network trained.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A file cannot be read or written, or is damaged.
    #[error("{}: {cause}", path.display())]
    File {
        /// The file.
        path: PathBuf,
        /// What is wrong with it.
        cause: io::Error,
    },
    /// An output may not be written, belongs to another job, or cannot be written.
    #[error(transparent)]
    Output(#[from] gambol_files::Error),
    /// The labeller failed.
    #[error("no label: {0}")]
    Label(io::Error),
    /// There is nothing to train on, or nothing to validate on.
    #[error("there are too few positions to train and validate on")]
    NoData,
    /// There are positions, but they have only results.
    #[error("no position has a score; to learn from the results alone, give them a weight of 100 percent")]
    NoScores,
    /// A value of the plan is out of range, or does not suit the network to start from.
    #[error("{0}")]
    Plan(String),
    /// The machine cannot hold the training, which needs about so many bytes.
    #[error("this shape and batch need about {} MB, which does not fit in the free memory; make either smaller", .0 >> 20)]
    Memory(u64),
}

/// Names the file that an error is about.
pub(crate) fn in_file(path: &Path) -> impl Fn(io::Error) -> Error {
    |cause| Error::File { path: path.to_owned(), cause }
}

pub(crate) fn invalid(message: impl Into<String>) -> io::Error {
    io::Error::new(io::ErrorKind::InvalidData, message.into())
}
