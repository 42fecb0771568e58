//! An engine's files, and where the user's own are kept.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use directories::ProjectDirs;
use gambol_engine::formats::book::{Book, Builder};
use gambol_engine::formats::{Encoding, decompress, pgn};
use gambol_engine::traits::Tablebase;
use gambol_engine::{Storage, StorageError};
use gambol_files::{FileKind, Output};
use gambol_syzygy::Syzygy;

use crate::error::{Error, in_file};

/// The file system, as a session's [`Storage`]. The [crate's example](crate) shows it in use.
#[derive(Clone, Debug)]
pub struct Files {
    program: String,
    encoding: Encoding,
    has_lost_a_game: Arc<AtomicBool>,
}

impl Files {
    /// For a program whose folders in the user's home have this name.
    pub fn new(program: &str) -> Self {
        Self { program: program.to_owned(), encoding: Encoding::default(), has_lost_a_game: Arc::default() }
    }

    /// Reads every text in this encoding.
    #[must_use]
    pub fn with_encoding(self, encoding: Encoding) -> Self {
        Self { encoding, ..self }
    }

    /// The usual configuration file, if the user has a home.
    pub fn configuration_file(&self) -> Option<PathBuf> {
        Some(ProjectDirs::from("", "", &self.program)?.config_dir().join("config.toml"))
    }

    /// A file in the user's data folder, which is made if need be.
    ///
    /// # Errors
    /// If there is no such folder, and none can be made.
    pub fn data_file(&self, name: &str) -> Result<PathBuf, Error> {
        let homeless = || in_file(name.as_ref())(io::Error::other("the user has no home folder"));
        let folder = ProjectDirs::from("", "", &self.program).ok_or_else(homeless)?.data_dir().to_owned();
        fs::create_dir_all(&folder).map_err(in_file(&folder))?;
        Ok(folder.join(name))
    }

    /// Whether it, or a clone, has failed to save a game.
    pub(crate) fn has_lost_a_game(&self) -> bool {
        self.has_lost_a_game.load(Relaxed)
    }
}

impl Storage for Files {
    fn open(&self, path: &str) -> Result<Box<dyn Read + Send>, StorageError> {
        let contents = decompress(File::open(path)?)?;
        Ok(if self.encoding != Encoding::default() && FileKind::of(path)? != Some(FileKind::Network) {
            Box::new(self.encoding.decode(contents))
        } else {
            Box::new(contents)
        })
    }

    fn book(&self, path: &str) -> Result<Book, StorageError> {
        Ok(Book::open_encoded(path, self.encoding)?)
    }

    fn save_book(&self, path: &str, book: &Builder) -> Result<(), StorageError> {
        Ok(Output::new(path, FileKind::Book)?.locked()?.write_book(book)?)
    }

    fn save_game(&self, path: Option<&str>, game: &pgn::Game) -> Result<(), StorageError> {
        let path = path.map_or_else(|| self.data_file("games.pgn"), |path| Ok(path.into()));
        let saved = path.and_then(|path| Ok(Output::new(path, FileKind::Games)?.append(&game.to_string())?));
        Ok(saved.inspect_err(|_| self.has_lost_a_game.store(true, Relaxed))?)
    }

    fn tablebase(&self, folders: &str, warn: &mut dyn FnMut(String)) -> Result<Arc<dyn Tablebase>, StorageError> {
        // One folder whose name holds the separator is not a list.
        let is_one = Path::new(folders).is_dir();
        let list = std::env::split_paths(folders).filter(|folder| !folder.as_os_str().is_empty());
        let tables = if is_one { Syzygy::open([folders]) } else { Syzygy::open(list) }?;
        tables.faults().iter().for_each(|fault| warn(format!("{fault}; the other tables are used")));
        Ok(Arc::new(tables))
    }
}
