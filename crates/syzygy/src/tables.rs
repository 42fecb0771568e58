//! Finding the tables, opening each when it is first probed, and noting those that fail.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, OnceLock, PoisonError};
use std::{fs, io};

use gambol_board::Position;
use positioned_io::RandomAccessFile;

use crate::Error;
use crate::file_cache::{FileCache, Slot};
use crate::material::Material;
use crate::table::{Metric, Table};

#[derive(Debug, Default)]
pub struct Tables {
    files: HashMap<(Material, Metric), TableFile>,
    cache: FileCache,
    pub most_pieces: u32,
    /// Why tables were left out at the start.
    pub left_out: Vec<Error>,
    /// Why probes have failed since. Each table is named once.
    failures: Mutex<Vec<Error>>,
}

#[derive(Debug)]
struct TableFile {
    path: PathBuf,
    slot: Slot,
    /// Its header, from the first probe on.
    table: OnceLock<Table>,
    has_failed: AtomicBool,
    is_damaged: AtomicBool,
}

impl Tables {
    pub fn find(folders: &[PathBuf]) -> Result<Self, Error> {
        let mut found = Self::default();
        for folder in folders {
            let mut paths = files_in(folder).map_err(|error| Error::Io(folder.clone(), error))?;
            paths.sort();
            for path in paths {
                found.add(path);
            }
        }
        if found.most_pieces == 0 {
            return Err(found.left_out.into_iter().next().unwrap_or_else(|| Error::NoTables(folders.to_vec())));
        }
        Ok(found)
    }

    fn add(&mut self, path: PathBuf) {
        let Some((material, metric)) = describe(&path) else { return };
        if let Err(error) = RandomAccessFile::open(&path).and_then(|file| Table::read(&file, material, metric)) {
            self.left_out.push(Error::about(path, error));
            return;
        }
        self.files.entry((material, metric)).or_insert(TableFile {
            path,
            slot: Slot::default(),
            table: OnceLock::new(),
            has_failed: AtomicBool::new(false),
            is_damaged: AtomicBool::new(false),
        });
        if metric == Metric::Wdl {
            self.most_pieces = self.most_pieces.max(material.piece_count() as u32);
        }
    }

    /// Asks the position's table, if there is one and it can be read.
    pub fn ask<T>(
        &self,
        position: &Position,
        metric: Metric,
        question: impl FnOnce(&Table, &RandomAccessFile) -> io::Result<T>,
    ) -> Option<T> {
        let own = Material::of(position);
        let (&(material, _), entry) = [own, own.color_flipped()]
            .into_iter()
            .find_map(|material| self.files.get_key_value(&(material, metric)))?;
        if entry.is_damaged.load(Relaxed) {
            return None;
        }
        let answer = self.cache.get(&entry.slot, &entry.path).and_then(|file| {
            if let Some(table) = entry.table.get() {
                return question(table, &file);
            }
            let table = Table::read(&file, material, metric)?;
            question(entry.table.get_or_init(|| table), &file)
        });
        answer.map_err(|error| self.note_failure(entry, error)).ok()
    }

    /// A damaged table is not asked again. Any other failure may pass.
    #[cold]
    fn note_failure(&self, entry: &TableFile, error: io::Error) {
        let error = Error::about(entry.path.clone(), error);
        if matches!(error, Error::Damaged(_)) {
            entry.is_damaged.store(true, Relaxed);
        }
        if !entry.has_failed.swap(true, Relaxed) {
            self.failures.lock().unwrap_or_else(PoisonError::into_inner).push(error);
        }
    }

    pub fn take_failures(&self) -> Vec<Error> {
        std::mem::take(&mut self.failures.lock().unwrap_or_else(PoisonError::into_inner))
    }
}

fn files_in(folder: &Path) -> io::Result<Vec<PathBuf>> {
    fs::read_dir(std::path::absolute(folder)?)?.map(|entry| Ok(entry?.path())).collect()
}

fn describe(path: &Path) -> Option<(Material, Metric)> {
    let metric = match path.extension()?.to_str()? {
        "rtbw" => Metric::Wdl,
        "rtbz" => Metric::Dtz,
        _ => return None,
    };
    Some((Material::named(path.file_stem()?.to_str()?)?, metric))
}
