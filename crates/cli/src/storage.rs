//! The engine's files, and where the user's own are kept.

use std::fs::{self, File};
use std::io::Read;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Context;
use directories::ProjectDirs;
use gambol_engine::{Storage, StorageError};
use gambol_formats::book::{Book, Builder};
use gambol_formats::{decompress, pgn};
use gambol_syzygy::Syzygy;
use gambol_traits::Tablebase;

fn folders() -> anyhow::Result<ProjectDirs> {
    ProjectDirs::from("", "", "gambol").context("the user has no home folder")
}

pub fn config_file() -> anyhow::Result<PathBuf> {
    Ok(folders()?.config_dir().join("config.toml"))
}

/// A file in the user's data folder, which is made if need be.
pub fn data_file(name: &str) -> anyhow::Result<PathBuf> {
    let folder = folders()?.data_dir().to_owned();
    fs::create_dir_all(&folder).with_context(|| folder.display().to_string())?;
    Ok(folder.join(name))
}

/// The file system.
#[derive(Debug)]
pub struct Files;

impl Storage for Files {
    fn open(&self, path: &str) -> Result<Box<dyn Read + Send>, StorageError> {
        Ok(Box::new(decompress(File::open(path)?)?))
    }

    fn book(&self, path: &str) -> Result<Book, StorageError> {
        Ok(Book::open(path)?)
    }

    fn save_book(&self, path: &str, book: &Builder) -> Result<(), StorageError> {
        Ok(book.save(path)?)
    }

    fn save_game(&self, path: Option<&str>, game: &pgn::Game) -> Result<(), StorageError> {
        let path =
            path.map_or_else(|| data_file("games.pgn").map_err(|error| format!("{error:#}")), |path| Ok(path.into()))?;
        Ok(game.append_to(&path).map_err(|error| format!("{}: {error}", path.display()))?)
    }

    fn tablebase(&self, folders: &str, warn: &mut dyn FnMut(String)) -> Result<Arc<dyn Tablebase>, StorageError> {
        // One folder whose name holds the separator is not a list.
        let is_one = std::path::Path::new(folders).is_dir();
        let list = std::env::split_paths(folders).filter(|folder| !folder.as_os_str().is_empty());
        let tables = if is_one { Syzygy::open([folders]) } else { Syzygy::open(list) }?;
        tables.faults().iter().for_each(|fault| warn(format!("{fault}; the other tables are used")));
        Ok(Arc::new(tables))
    }
}
