//! The files that a network learns from.

use std::fs;
use std::path::{Path, PathBuf};

use gambol_formats::{FileKind, Output};
use rayon::prelude::*;

use crate::error::in_file;
use crate::shard::Shard;
use crate::{Error, Record};

/// The endings of the files that are taken from a folder.
const EXTENSIONS: [&str; 4] = ["shard", "bullet", "data", "bin"];

/// Shards, and data in the format of the bullet trainer, checked and left on the disk.
///
/// ```no_run
/// let dataset = gambol_train::Dataset::open(["data", "public.bullet"])?;
/// dataset.faults().iter().for_each(|fault| eprintln!("left out: {fault}"));
/// # Ok::<(), gambol_train::Error>(())
/// ```
#[derive(Debug)]
pub struct Dataset {
    pub(crate) shards: Vec<Shard>,
    faults: Vec<Error>,
}

impl Dataset {
    /// Checks files, and in folders those that end in `.shard`, `.bullet`, `.data` or `.bin`. A damaged file is left
    /// out, and named among the [`faults`](Self::faults).
    ///
    /// # Errors
    /// If a path does not exist, or a folder cannot be listed.
    pub fn open<P: AsRef<Path>>(paths: impl IntoIterator<Item = P>) -> Result<Self, Error> {
        let mut files = Vec::new();
        for path in paths {
            files.extend(files_at(path.as_ref()).map_err(in_file(path.as_ref()))?);
        }
        let opened: Vec<_> = files.par_iter().map(|file| Shard::open(file).map_err(in_file(file))).collect();
        let mut dataset = Self { shards: Vec::new(), faults: Vec::new() };
        for shard in opened {
            shard.map_or_else(|fault| dataset.faults.push(fault), |shard| dataset.shards.push(shard));
        }
        Ok(dataset)
    }

    /// The files that were left out, and why.
    pub fn faults(&self) -> &[Error] {
        &self.faults
    }

    /// How many positions it has.
    pub fn positions(&self) -> u64 {
        let count =
            |shard: &Shard| shard.training.end - shard.training.start + shard.held_back.end - shard.held_back.start;
        self.shards.iter().map(count).sum()
    }

    /// How many games its shards come from. bullet's data does not say.
    pub fn games(&self) -> u64 {
        self.shards.iter().map(|shard| shard.games).sum()
    }

    /// Shows every record, in runs, with whether they are held back for validation.
    ///
    /// # Errors
    /// If a file can no longer be read, or `visit` fails.
    pub fn for_each(&self, mut visit: impl FnMut(&[Record], bool) -> std::io::Result<()>) -> Result<(), Error> {
        for shard in &self.shards {
            for (places, is_held_back) in [(&shard.training, false), (&shard.held_back, true)] {
                shard.scan(places.clone(), |_, records| visit(records, is_held_back)).map_err(in_file(&shard.path))?;
            }
        }
        Ok(())
    }

    /// Writes all the positions as one file for the bullet trainer.
    ///
    /// # Errors
    /// If the file cannot be written, or may not be replaced.
    pub fn export(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        let write = |output: Output| {
            output.apart_from(self.files())?.write_with(|file| {
                self.for_each(|records, _| file.write_all(bytemuck::cast_slice(records))).map_err(std::io::Error::other)
            })
        };
        Output::new(path.as_ref(), FileKind::Binary).and_then(write).map_err(in_file(path.as_ref()))
    }

    pub(crate) fn files(&self) -> impl Iterator<Item = &Path> {
        self.shards.iter().map(|shard| shard.path.as_path())
    }

    /// Up to about `most` of the positions held back, from all over the data.
    pub(crate) fn validation(&self, most: u64) -> Result<Vec<Record>, Error> {
        let (mut records, each) = (Vec::new(), most.div_ceil(self.shards.len().max(1) as u64));
        for shard in &self.shards {
            let places = shard.held_back.start..shard.held_back.end.min(shard.held_back.start + each);
            shard.read(places, &mut records).map_err(in_file(&shard.path))?;
        }
        Ok(records)
    }
}

fn files_at(path: &Path) -> std::io::Result<Vec<PathBuf>> {
    if !fs::metadata(path)?.is_dir() {
        return Ok(vec![path.to_owned()]);
    }
    let mut files = fs::read_dir(path)?.map(|entry| Ok(entry?.path())).collect::<std::io::Result<Vec<_>>>()?;
    files.retain(|file| {
        file.extension().is_some_and(|end| EXTENSIONS.iter().any(|known| end.eq_ignore_ascii_case(known)))
    });
    files.sort();
    Ok(files)
}
