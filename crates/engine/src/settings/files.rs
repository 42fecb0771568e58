//! The files that options name, kept in memory, so that a change of sides reads nothing.

use std::collections::HashMap;
use std::sync::Arc;

use gambol_formats::book::Book;
use gambol_traits::Tablebase;

use super::Change;
use crate::StorageError;
use crate::policy::Archive;

#[derive(Default)]
pub(crate) struct LoadedFiles {
    pub books: FileCache<Book>,
    pub tables: FileCache<dyn Tablebase>,
    pub archives: FileCache<Archive>,
    /// Those of the embedder's options.
    pub contents: FileCache<[u8]>,
}

impl LoadedFiles {
    pub fn retain(&mut self, is_wanted: impl Fn(&str) -> bool) {
        self.books.0.retain(|path, _| is_wanted(path));
        self.tables.0.retain(|path, _| is_wanted(path));
        self.archives.0.retain(|path, _| is_wanted(path));
        self.contents.0.retain(|path, _| is_wanted(path));
    }
}

/// By path.
pub(crate) struct FileCache<T: ?Sized>(HashMap<String, Arc<T>>);

impl<T: ?Sized> FileCache<T> {
    /// What is kept for the path, unless its option has just been set: then the file must be read again.
    pub fn get(&self, change: Change, path: &str) -> Option<Arc<T>> {
        if change.is_fresh { None } else { self.0.get(path).cloned() }
    }

    pub fn insert(&mut self, path: &str, contents: Arc<T>) {
        self.0.insert(path.to_owned(), contents);
    }

    /// What is kept, or else what `load` gives. An empty path gives nothing.
    pub fn get_or_load(
        &mut self,
        change: Change,
        path: &str,
        load: impl FnOnce() -> Result<Arc<T>, StorageError>,
    ) -> Result<Option<Arc<T>>, StorageError> {
        if path.is_empty() {
            return Ok(None);
        }
        let contents = self.get(change, path).map_or_else(load, Ok)?;
        self.insert(path, contents.clone());
        Ok(Some(contents))
    }
}

impl<T: ?Sized> Default for FileCache<T> {
    fn default() -> Self {
        Self(HashMap::new())
    }
}
