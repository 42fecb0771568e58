//! Finding the tables, and a path by which the prober sees only the good ones.

use std::fs;
use std::path::{Path, PathBuf};

use tempfile::TempDir;

use crate::Error;
use crate::layout::Table;

#[derive(Debug)]
pub struct Folders {
    /// Folders with colons between them, as the prober wants them.
    pub search_path: String,
    pub max_men: u32,
    pub faults: Vec<Error>,
    /// Links to the good tables, where the folders themselves will not do.
    _mirror: Option<TempDir>,
}

impl Folders {
    pub fn survey(folders: &[PathBuf]) -> Result<Self, Error> {
        let (mut tables, mut faults, mut max_men) = (Vec::new(), Vec::new(), 0);
        let absolute = |folder: &PathBuf| std::path::absolute(folder).map_err(|error| Error::Io(folder.clone(), error));
        let folders = folders.iter().map(absolute).collect::<Result<Vec<_>, _>>()?;
        for folder in &folders {
            for (path, table) in tables_in(folder).map_err(|error| Error::Io(folder.clone(), error))? {
                match table.check(&path) {
                    Ok(()) if table.has_results() => max_men = max_men.max(table.men()),
                    Ok(()) => {}
                    Err(fault) => {
                        faults.push(fault);
                        continue;
                    }
                }
                tables.push(path);
            }
        }
        if max_men == 0 {
            return Err(faults.into_iter().next().unwrap_or(Error::NoTables(folders)));
        }
        match folders.iter().map(|folder| without_colon(folder)).collect::<Option<Vec<_>>>() {
            Some(names) if faults.is_empty() => {
                Ok(Self { search_path: names.join(":"), max_men, faults, _mirror: None })
            }
            _ => match mirror(&tables) {
                Ok((search_path, mirror)) => Ok(Self { search_path, max_men, faults, _mirror: Some(mirror) }),
                Err(error) => Err(faults.pop().unwrap_or(Error::Io(std::env::temp_dir(), error))),
            },
        }
    }
}

fn tables_in(folder: &Path) -> std::io::Result<Vec<(PathBuf, Table)>> {
    let mut paths = fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<std::io::Result<Vec<_>>>()?;
    paths.sort();
    Ok(paths
        .into_iter()
        .filter_map(|path| Table::named(path.file_name()?.to_str()?).map(|table| (path, table)))
        .collect())
}

/// Whether a search path still leads to a table of results.
pub fn has_a_table(search_path: &str) -> bool {
    let mut tables = search_path.split(':').filter_map(|folder| tables_in(Path::new(folder)).ok()).flatten();
    tables.any(|(path, table)| table.has_results() && table.check(&path).is_ok())
}

/// On Windows a folder of the current drive needs no letter, and any other is reached by the drive's share.
fn without_colon(folder: &Path) -> Option<String> {
    let name = folder.to_str()?;
    match name.split_once(':') {
        None => Some(name.to_owned()),
        Some((drive, rest)) if cfg!(windows) && drive.len() == 1 => {
            let is_current = std::env::current_dir().is_ok_and(|current| current.starts_with(format!("{drive}:")));
            Some(if is_current { rest.to_owned() } else { format!(r"\\localhost\{drive}${rest}") })
        }
        Some(_) => None,
    }
}

#[cfg(unix)]
fn mirror(tables: &[PathBuf]) -> std::io::Result<(String, TempDir)> {
    let mirror = tempfile::Builder::new().prefix("gambol-syzygy").tempdir()?;
    for table in tables {
        let link = mirror.path().join(table.file_name().unwrap_or_default());
        if !link.exists() {
            std::os::unix::fs::symlink(table, link)?;
        }
    }
    Ok((without_colon(mirror.path()).ok_or(std::io::ErrorKind::InvalidFilename)?, mirror))
}

#[cfg(not(unix))]
fn mirror(_: &[PathBuf]) -> std::io::Result<(String, TempDir)> {
    Err(std::io::ErrorKind::InvalidFilename.into())
}
