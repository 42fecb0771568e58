//! One file of records: a shard of ours, or bullet's data.
//!
//! A shard is a header of 32 bytes, then the records of the games that are held back for validation, then the others,
//! shuffled. bullet's data is records alone.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::ops::Range;
use std::path::{Path, PathBuf};

use bytemuck::{Pod, Zeroable};
use gambol_formats::{FileKind, Output};

use crate::Record;
use crate::error::invalid;

const NAME: &[u8] = b"gambol-data ";
const MARK: [u8; 16] = *b"gambol-data 1\n\0\0";
const RECORD_BYTES: u64 = size_of::<Record>() as u64;
const RECORDS_PER_READ: u64 = 1 << 15;
/// Of bullet's data, which does not tell its games apart, the last record in so many is held back.
const HELD_BACK_SHARE: u64 = 100;

/// Numbers are little-endian.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Header {
    mark: [u8; 16],
    /// CRC-32 of all that follows it.
    checksum: [u8; 4],
    /// The games, the records, and the records held back.
    counts: [[u8; 4]; 3],
}

/// A file that has been checked. Its places count records from the start of the file.
#[derive(Clone, Debug)]
pub struct Shard {
    pub path: PathBuf,
    pub games: u64,
    pub held_back: Range<u64>,
    pub training: Range<u64>,
}

impl Shard {
    pub fn write(path: &Path, games: u32, held_back: &[Record], training: &[Record]) -> io::Result<()> {
        let counts = [games, (held_back.len() + training.len()) as u32, held_back.len() as u32].map(u32::to_le_bytes);
        let parts = [counts.as_flattened(), bytemuck::cast_slice(held_back), bytemuck::cast_slice(training)];
        let mut checksum = crc32fast::Hasher::new();
        for part in parts {
            checksum.update(part);
        }
        Output::new(path, FileKind::TrainingData)?.write_with(|file| {
            [&MARK[..], &checksum.finalize().to_le_bytes()]
                .iter()
                .chain(&parts)
                .try_for_each(|part| file.write_all(part))
        })
    }

    /// Reads the whole file to check it.
    pub fn open(path: &Path) -> io::Result<Self> {
        let mut file = File::open(path)?;
        let (length, mut header) = (file.metadata()?.len(), Header::zeroed());
        if length < RECORD_BYTES {
            return Err(cut_off(length));
        }
        file.read_exact(bytemuck::bytes_of_mut(&mut header))?;
        if header.mark == MARK {
            Self::of_ours(path, &header, length)
        } else if header.mark.starts_with(NAME) {
            Err(invalid("the shard is damaged, or in a later format than 1"))
        } else {
            Self::of_bullet(path, length)
        }
    }

    fn of_ours(path: &Path, header: &Header, length: u64) -> io::Result<Self> {
        let [games, records, held_back] = header.counts.map(|count| u64::from(u32::from_le_bytes(count)));
        if length < (1 + records) * RECORD_BYTES {
            return Err(cut_off(length));
        }
        let shard =
            Self { path: path.into(), games, held_back: 1..1 + held_back, training: 1 + held_back..1 + records };
        let mut checksum = crc32fast::Hasher::new();
        checksum.update(header.counts.as_flattened());
        shard.scan(1..1 + records, |_, records| {
            checksum.update(bytemuck::cast_slice(records));
            Ok(())
        })?;
        let is_sound = checksum.finalize().to_le_bytes() == header.checksum && held_back <= records;
        is_sound.then_some(shard).ok_or_else(|| invalid("the shard is damaged: its checksum is wrong"))
    }

    fn of_bullet(path: &Path, length: u64) -> io::Result<Self> {
        let records = length / RECORD_BYTES;
        let training = records - records.div_ceil(HELD_BACK_SHARE);
        let shard = Self { path: path.into(), games: 0, held_back: training..records, training: 0..training };
        shard.scan(0..records, |first, records| match records.iter().position(|record| !record.is_sound()) {
            Some(index) => Err(invalid(format!(
                "neither a shard nor sound data for bullet: there is no position at byte {}",
                (first + index as u64) * RECORD_BYTES
            ))),
            None => Ok(()),
        })?;
        if length.is_multiple_of(RECORD_BYTES) { Ok(shard) } else { Err(cut_off(length)) }
    }

    /// Adds the records at these places to a list.
    pub fn read(&self, places: Range<u64>, records: &mut Vec<Record>) -> io::Result<()> {
        let (mut file, old) = (File::open(&self.path)?, records.len());
        records.resize(old + (places.end - places.start) as usize, Record::zeroed());
        file.seek(SeekFrom::Start(places.start * RECORD_BYTES))?;
        file.read_exact(bytemuck::cast_slice_mut(&mut records[old..]))
    }

    /// Shows the records at these places a few at a time, with the place of the first.
    pub fn scan(&self, places: Range<u64>, mut visit: impl FnMut(u64, &[Record]) -> io::Result<()>) -> io::Result<()> {
        let mut records = Vec::new();
        pieces(places, RECORDS_PER_READ).try_for_each(|piece| {
            records.clear();
            self.read(piece.clone(), &mut records)?;
            visit(piece.start, &records)
        })
    }
}

/// Cuts a range into parts of at most `size`.
pub fn pieces(places: Range<u64>, size: u64) -> impl Iterator<Item = Range<u64>> {
    let end = places.end;
    places.step_by(size as usize).map(move |start| start..end.min(start + size))
}

fn cut_off(length: u64) -> io::Error {
    invalid(format!("the data is cut off at byte {length}"))
}
