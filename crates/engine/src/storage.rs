//! The session's way to files, and to other machines.

use std::error::Error;
use std::io::Read;
use std::sync::Arc;

use gambol_formats::book::{Book, Builder};
use gambol_formats::pgn;
use gambol_search::Peers;
use gambol_traits::Tablebase;

/// Why a [`Storage`] could not do what was asked. It need not name the file.
pub type StorageError = Box<dyn Error + Send + Sync>;

/// Fetches what options name and keeps what the session writes. Every method fails unless it is provided.
/// [`set_storage`](crate::Session::set_storage) gives it to a session.
///
/// ```
/// use std::io::Read;
/// use gambol_engine::{Storage, StorageError};
///
/// struct PlainFiles;
///
/// impl Storage for PlainFiles {
///     fn open(&self, path: &str) -> Result<Box<dyn Read + Send>, StorageError> {
///         Ok(Box::new(std::fs::File::open(path)?))
///     }
/// }
/// ```
#[allow(unused_variables, clippy::missing_errors_doc, reason = "the defaults all fail alike")]
pub trait Storage: Send {
    /// The contents of a file, decompressed.
    fn open(&self, path: &str) -> Result<Box<dyn Read + Send>, StorageError> {
        Err(NO_FILES.into())
    }

    /// An opening book.
    fn book(&self, path: &str) -> Result<Book, StorageError> {
        Err(NO_FILES.into())
    }

    /// Writes an opening book.
    fn save_book(&self, path: &str, book: &Builder) -> Result<(), StorageError> {
        Err(NO_FILES.into())
    }

    /// Appends a finished game to a file or, with no path, to the usual one.
    fn save_game(&self, path: Option<&str>, game: &pgn::Game) -> Result<(), StorageError> {
        Err(NO_FILES.into())
    }

    /// The Syzygy tables in a list of folders. `warn` hears of those that had to be left out.
    fn tablebase(&self, folders: &str, warn: &mut dyn FnMut(String)) -> Result<Arc<dyn Tablebase>, StorageError> {
        Err(NO_FILES.into())
    }
}

const NO_FILES: &str = "this engine has no access to files";

pub(crate) struct NoStorage;

impl Storage for NoStorage {}

/// Other sessions that search along with this one.
pub trait Cluster: Peers {
    /// An option that bears on the search has a new value, which they should take too.
    fn set_option(&self, name: &str, value: &str);
}
