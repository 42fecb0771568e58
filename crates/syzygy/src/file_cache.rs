//! Keeps the files that were lately opened open. A set of tables has more files than a program may have open.

use std::collections::VecDeque;
use std::io;
use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError, Weak};

use positioned_io::RandomAccessFile;

/// Half of the least that a common system allows a program by default.
const MOST_OPEN_FILES: usize = 128;

/// Owns the open files. A table refers to its own weakly, so a file closes once it has left the cache and no probe is
/// reading it.
#[derive(Debug)]
pub struct FileCache(Mutex<OpenFiles>);

#[derive(Debug)]
struct OpenFiles {
    /// The oldest first.
    files: VecDeque<Arc<RandomAccessFile>>,
    limit: usize,
}

/// One table's place in the cache.
#[derive(Debug, Default)]
pub struct Slot(Mutex<Weak<RandomAccessFile>>);

impl Default for FileCache {
    fn default() -> Self {
        Self(Mutex::new(OpenFiles { files: VecDeque::new(), limit: MOST_OPEN_FILES }))
    }
}

impl FileCache {
    /// The slot's file, opened from `path` unless it is still open.
    pub fn get(&self, slot: &Slot, path: &Path) -> io::Result<Arc<RandomAccessFile>> {
        let mut known = slot.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(file) = known.upgrade() {
            return Ok(file);
        }
        let file = self.0.lock().unwrap_or_else(PoisonError::into_inner).open(path)?;
        *known = Arc::downgrade(&file);
        Ok(file)
    }
}

impl OpenFiles {
    fn open(&mut self, path: &Path) -> io::Result<Arc<RandomAccessFile>> {
        self.keep(self.limit - 1);
        let file = match RandomAccessFile::open(path) {
            Ok(file) => file,
            Err(error) if matches!(error.kind(), io::ErrorKind::NotFound | io::ErrorKind::PermissionDenied) => {
                return Err(error);
            }
            // Running out of handles has no kind of its own. Half of ours are given back for good, since the rest of the
            // program needs some too.
            Err(_) => {
                let half = self.files.len() / 2;
                self.keep(half);
                let file = RandomAccessFile::open(path)?;
                self.limit = half + 1;
                file
            }
        };
        let file = Arc::new(file);
        self.files.push_back(Arc::clone(&file));
        Ok(file)
    }

    /// Closes all but the newest so many.
    fn keep(&mut self, count: usize) {
        self.files.drain(..self.files.len().saturating_sub(count));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_newest_files_stay_open_and_the_others_open_again() {
        let file = tempfile::NamedTempFile::new().unwrap();
        let cache = FileCache::default();
        let slots: Vec<Slot> = (0..MOST_OPEN_FILES + 9).map(|_| Slot::default()).collect();
        let is_open = |slot: &Slot| slot.0.lock().unwrap().strong_count() > 0;
        for slot in &slots {
            cache.get(slot, file.path()).unwrap();
        }
        assert_eq!(slots.iter().position(is_open), Some(9));
        cache.get(&slots[0], file.path()).unwrap();
        assert!(is_open(&slots[0]) && !is_open(&slots[9]));
    }
}
