//! The session's way to files.

use std::error::Error;
use std::sync::Arc;

use gambol_traits::Tablebase;

/// Why a [`Storage`] could not do what was asked. It should name the file.
pub type StorageError = Box<dyn Error + Send + Sync>;

/// Fetches what options name and keeps what the session writes. Every method fails unless it is provided.
#[allow(unused_variables, clippy::missing_errors_doc, reason = "the defaults all fail alike")]
pub trait Storage: Send {
    /// The Syzygy tables in a list of folders.
    fn tablebase(&self, folders: &str) -> Result<Arc<dyn Tablebase>, StorageError> {
        Err(NO_FILES.into())
    }
}

const NO_FILES: &str = "this engine has no access to files";

pub(crate) struct NoStorage;

impl Storage for NoStorage {}
