//! Where records lie: in the file that they came in, or else in one temporary file.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::ops::Range;
use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use bytemuck::Zeroable;

use crate::error::in_file;
use crate::{Error, Record};

pub const RECORD_BYTES: u64 = size_of::<Record>() as u64;

/// A temporary file, which is made when it is first needed and has no name, so that it never outlives the program.
#[derive(Clone, Debug, Default)]
pub struct Spool(Arc<Mutex<Option<File>>>);

impl Spool {
    /// Adds records, and gives their places.
    pub fn add(&self, records: &[Record]) -> io::Result<Range<u64>> {
        let add = || {
            let mut slot = self.file();
            let file = match &mut *slot {
                Some(file) => file,
                None => slot.insert(tempfile::tempfile()?),
            };
            let start = file.seek(SeekFrom::End(0))? / RECORD_BYTES;
            file.write_all(bytemuck::cast_slice(records))?;
            Ok(start..start + records.len() as u64)
        };
        add().map_err(|error: io::Error| {
            let message = format!("its positions cannot be kept in {}: {error}", std::env::temp_dir().display());
            io::Error::new(io::ErrorKind::StorageFull, message)
        })
    }

    fn file(&self) -> MutexGuard<'_, Option<File>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Records that lie together and serve one purpose.
#[derive(Clone, Debug)]
pub struct Extent {
    /// The file that they came in.
    pub path: Arc<Path>,
    /// Where they lie, if not there.
    pub spool: Option<Spool>,
    /// Counted in records.
    pub places: Range<u64>,
    pub is_held_back: bool,
    pub has_scores: bool,
    /// Whether they are bullet's, whose last bytes may hold anything.
    pub is_bullet: bool,
}

impl Extent {
    pub const fn len(&self) -> u64 {
        self.places.end - self.places.start
    }

    /// Adds the records at some of its places to a list.
    pub fn read(&self, places: Range<u64>, records: &mut Vec<Record>) -> Result<(), Error> {
        let old = records.len();
        records.resize(old + (places.end - places.start) as usize, Record::zeroed());
        let added = &mut records[old..];
        let mut read = |mut file: &File| {
            file.seek(SeekFrom::Start(places.start * RECORD_BYTES))?;
            file.read_exact(bytemuck::cast_slice_mut(added))
        };
        let outcome = match &self.spool {
            Some(spool) => spool.file().as_ref().map_or(Ok(()), read),
            None => File::open(&self.path).and_then(|file| read(&file)),
        };
        if self.is_bullet {
            for record in added {
                *record = record.plain();
            }
        }
        outcome.map_err(in_file(&self.path))
    }
}

/// Cuts a range into parts of at most `size`.
pub fn pieces(places: Range<u64>, size: u64) -> impl Iterator<Item = Range<u64>> {
    let end = places.end;
    places.step_by(size as usize).map(move |start| start..end.min(start + size))
}
