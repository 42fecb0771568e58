//! The files that a network, or Rebel's weights, learn from.

mod bullet;
mod games;
mod lines;
pub mod shard;
mod source;
mod store;
mod stream;
mod viriformat;

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fs, io};

use gambol_files::{Destination, FileKind, Fingerprint, Job, Output};
use gambol_formats::Encoding;
use rayon::prelude::*;

use self::source::Source;
use self::store::{Extent, Spool};
pub use self::stream::Stream;
use crate::error::{in_file, invalid};
use crate::{Error, Record};

/// The endings of the files that are taken from a folder.
const BINARY_EXTENSIONS: [&str; 7] = ["shard", "bullet", "data", "bin", "vf", "viri", "binpack"];
/// These are taken from a folder that has none of those.
const TEXT_EXTENSIONS: [&str; 3] = ["txt", "epd", "pgn"];

/// Labelled positions, checked and left on the disk.
///
/// A file may be a shard, bullet's data, viriformat, PGN, or lines of FEN or EPD with labels, and may be compressed by
/// gzip or Zstandard. Shards and bullet's data are read where they lie; the rest goes into a temporary file.
///
/// ```no_run
/// let dataset = gambol_train::Dataset::open(["data", "public.bullet.zst", "match.pgn"])?;
/// dataset.faults().iter().for_each(|fault| eprintln!("left out: {fault}"));
/// # Ok::<(), gambol_train::Error>(())
/// ```
#[derive(Debug, Default)]
pub struct Dataset {
    /// All that were named or found, whether they are used or not.
    files: Vec<PathBuf>,
    fingerprints: Vec<(Arc<Path>, Fingerprint)>,
    extents: Vec<Extent>,
    games: u64,
    faults: Vec<Error>,
}

/// What [`Dataset::export`] has done.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Exported {
    /// The positions that were written.
    pub positions: u64,
    /// Those that were not, since bullet needs both a score and a result.
    pub incomplete: u64,
}

impl Dataset {
    /// Reads and checks files, and the data in folders. A damaged file, a second copy of a file and a bad line or game
    /// are left out, and named among the [`faults`](Self::faults).
    ///
    /// # Errors
    /// If a path does not exist, a folder cannot be listed, or there is no room for the temporary file.
    pub fn open<P: AsRef<Path>>(paths: impl IntoIterator<Item = P>) -> Result<Self, Error> {
        Self::open_in(paths, Encoding::default())
    }

    /// As [`open`](Self::open), for texts in a known encoding.
    ///
    /// # Errors
    /// Likewise.
    pub fn open_in<P: AsRef<Path>>(paths: impl IntoIterator<Item = P>, encoding: Encoding) -> Result<Self, Error> {
        let mut dataset = Self::default();
        for path in paths {
            dataset.files.extend(files_at(path.as_ref()).map_err(in_file(path.as_ref()))?);
        }
        let spool = Spool::default();
        let read: Vec<_> = dataset.files.par_iter().map(|file| Source::read(file, encoding, &spool)).collect();
        let mut sources = Vec::new();
        for (file, source) in dataset.files.iter().zip(read) {
            match source {
                Ok(source) => sources.push(source),
                Err(error) if error.kind() == io::ErrorKind::StorageFull => return Err(in_file(file)(error)),
                Err(error) => dataset.faults.push(in_file(file)(error)),
            }
        }
        dataset.add_distinct(&sources);
        Ok(dataset)
    }

    /// A copy would put the games that are held back among those that are learnt from.
    fn add_distinct(&mut self, sources: &[Source]) {
        let shards = sources.iter().filter(|source| !source.is_bullet);
        let openings: Vec<_> =
            shards.flat_map(|shard| shard.openings.iter().map(|opening| (opening, &shard.path))).collect();
        let mut known = HashMap::new();
        for source in sources {
            let fault = |message: String| in_file(&source.path)(invalid(message));
            let exported = openings.iter().find(|(opening, _)| source.is_bullet && source.openings.contains(opening));
            if let Some(original) = exported.map(|(_, path)| path).or_else(|| known.get(&source.fingerprint())) {
                self.faults.push(fault(format!("it repeats the positions of {}", original.display())));
                continue;
            }
            known.insert(source.fingerprint(), &source.path);
            self.fingerprints.push((source.path.clone(), source.fingerprint()));
            self.extents.extend_from_slice(&source.extents);
            self.games += source.games;
            self.faults.extend(source.faults.iter().cloned().map(fault));
        }
    }

    /// What was left out, and why.
    pub fn faults(&self) -> &[Error] {
        &self.faults
    }

    /// The files that were named or found in folders, those that were left out too.
    pub fn files(&self) -> impl Iterator<Item = &Path> {
        self.files.iter().map(PathBuf::as_path)
    }

    /// How many positions it has.
    pub fn positions(&self) -> u64 {
        self.extents.iter().map(Extent::len).sum()
    }

    /// How many games they come from, in the files that say so: not bullet's data, nor lines of text.
    pub const fn games(&self) -> u64 {
        self.games
    }

    /// Shows every record, in runs, with whether they are held back for validation.
    ///
    /// # Errors
    /// If a file can no longer be read, or `visit` fails.
    pub fn for_each(&self, mut visit: impl FnMut(&[Record], bool) -> io::Result<()>) -> Result<(), Error> {
        let mut records = Vec::new();
        for is_held_back in [false, true] {
            for extent in self.extents.iter().filter(|extent| extent.is_held_back == is_held_back) {
                records.clear();
                extent.read(extent.places.clone(), &mut records)?;
                visit(&records, is_held_back).map_err(in_file(&extent.path))?;
            }
        }
        Ok(())
    }

    /// Writes the positions as one file for the bullet trainer.
    ///
    /// # Errors
    /// If there are none, or the file cannot be written or may not be replaced.
    pub fn export(&self, destination: impl Into<Destination>) -> Result<Exported, Error> {
        let output = Output::new(destination, FileKind::BulletData)?.apart_from(self.files())?.locked()?;
        let mut positions = 0;
        output.write_with(|file| {
            let mut written = Ok(());
            let read = self.for_each(|records, _| {
                let whole = records.iter().filter(|record| record.has_score() && record.has_result());
                let whole: Vec<_> = whole.map(|record| record.plain()).collect();
                positions += whole.len() as u64;
                // The output is to blame for this error, and not the input that `for_each` would name.
                written = file.write_all(bytemuck::cast_slice(&whole));
                if written.is_ok() { Ok(()) } else { Err(io::ErrorKind::Other.into()) }
            });
            written.and(read.map_err(io::Error::other))
        })?;
        Ok(Exported { positions, incomplete: self.positions() - positions })
    }

    /// Makes its files a job's inputs.
    pub(crate) fn add_to(&self, job: Job) -> Job {
        self.fingerprints.iter().fold(job, |job, (path, fingerprint)| job.input("data", path, *fingerprint))
    }

    /// Leaves out the positions that have only a result.
    ///
    /// # Errors
    /// If that is all of them.
    pub fn keep_scored(&mut self) -> Result<(), Error> {
        if !self.extents.is_empty() && !self.extents.iter().any(|extent| extent.has_scores) {
            return Err(Error::NoScores);
        }
        self.extents.retain(|extent| extent.has_scores);
        Ok(())
    }

    /// What there is to learn from, and up to about `most` of the positions held back, from all over the data.
    pub(crate) fn split(self, most: u64) -> Result<(Vec<Extent>, Vec<Record>), Error> {
        let (mut held_back, mut training): (Vec<_>, Vec<_>) =
            self.extents.into_iter().partition(|extent| extent.is_held_back);
        if held_back.is_empty() {
            // There are so few games that the lot has fallen on none.
            let last = training.last_mut().ok_or(Error::NoData)?;
            let start = last.places.end - last.len().div_ceil(20);
            held_back.push(Extent { places: start..last.places.end, ..last.clone() });
            last.places.end = start;
        }
        let each = most.div_ceil(held_back.len() as u64);
        let mut validation = Vec::new();
        for extent in held_back {
            extent.read(extent.places.start..extent.places.start + each.min(extent.len()), &mut validation)?;
        }
        Ok((training, validation))
    }
}

/// The games and the positions of a file that must be a sound shard.
pub fn measure_shard(path: &Path) -> io::Result<(u64, u64)> {
    let source = Source::read(path, Encoding::default(), &Spool::default())?;
    if source.games == 0 {
        return Err(invalid("the shard is damaged: it does not begin as one"));
    }
    Ok((source.games, source.extents.iter().map(Extent::len).sum()))
}

fn files_at(path: &Path) -> io::Result<Vec<PathBuf>> {
    if path == Path::new("-") || !fs::metadata(path)?.is_dir() {
        return Ok(vec![path.to_owned()]);
    }
    let mut files = fs::read_dir(path)?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
    let is_among = |file: &PathBuf, extensions: &[&str]| {
        let name = file.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        let name = name.trim_end_matches(".gz").trim_end_matches(".zst");
        !name.starts_with('.') && name.rsplit_once('.').is_some_and(|(_, extension)| extensions.contains(&extension))
    };
    let has_binary = files.iter().any(|file| is_among(file, &BINARY_EXTENSIONS));
    files.retain(|file| is_among(file, if has_binary { &BINARY_EXTENSIONS } else { &TEXT_EXTENSIONS }));
    files.sort();
    Ok(files)
}
