//! Finding the tables.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::{fs, io};

use gambol_board::Position;

use crate::Error;
use crate::material::Material;
use crate::table::{Metric, Table};

#[derive(Debug, Default)]
pub struct Folders {
    tables: HashMap<(Material, Metric), TableFile>,
    pub most_pieces: u32,
    pub faults: Vec<Error>,
}

impl Folders {
    pub fn survey(folders: &[PathBuf]) -> Result<Self, Error> {
        let mut found = Self::default();
        for folder in folders {
            let mut paths = files_in(folder).map_err(|error| Error::Io(folder.clone(), error))?;
            paths.sort();
            for path in paths {
                found.add(path);
            }
        }
        if found.most_pieces == 0 {
            return Err(found.faults.into_iter().next().unwrap_or_else(|| Error::NoTables(folders.to_vec())));
        }
        Ok(found)
    }

    fn add(&mut self, path: PathBuf) {
        let Some((material, metric)) = describe(&path) else { return };
        match Table::open(&path, material, metric).map_err(|error| (error.kind(), error)) {
            Err((io::ErrorKind::InvalidData | io::ErrorKind::UnexpectedEof, _)) => {
                self.faults.push(Error::Damaged(path));
            }
            Err((_, error)) => self.faults.push(Error::Io(path, error)),
            Ok(_) => {
                self.tables.entry((material, metric)).or_insert((path, OnceLock::new()));
                if metric == Metric::Wdl {
                    self.most_pieces = self.most_pieces.max(material.piece_count() as u32);
                }
            }
        }
    }

    pub fn table(&self, position: &Position, metric: Metric) -> Option<&Table> {
        let own = Material::of(position);
        let (&(material, _), (path, table)) = [own, own.color_flipped()]
            .into_iter()
            .find_map(|material| self.tables.get_key_value(&(material, metric)))?;
        table.get_or_init(|| Table::open(path, material, metric).ok()).as_ref()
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

/// A table is kept open from its first probe on.
type TableFile = (PathBuf, OnceLock<Option<Table>>);
