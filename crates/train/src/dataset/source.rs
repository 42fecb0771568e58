//! One file of data: what it holds, and the records that are found in it.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::sync::Arc;

use gambol_files::Fingerprint;
use gambol_formats::pgn::looks_like_pgn;
use gambol_formats::{Compression, Encoding, decompress};

use super::store::{Extent, RECORD_BYTES, Spool};
use super::{bullet, games, lines, shard, viriformat};
use crate::Record;
use crate::error::invalid;

/// So many records are read, and kept in memory, at a time.
pub const CHUNK: usize = 1 << 18;
/// The start of a file tells its format.
const START_BYTES: u64 = 1 << 16;
/// Of the games that are not in shards, one in so many is held back.
const HELD_BACK_SHARE: u64 = 20;
/// After so many faults in one file, the rest are only counted.
const FAULTS_NAMED: u64 = 20;
/// Two files that have so many records alike in a row have one origin.
const OPENING_RECORDS: usize = 16;

/// What has been found in a file.
pub struct Source {
    pub path: Arc<Path>,
    pub extents: Vec<Extent>,
    pub games: u64,
    /// The lines or games that were left out, and why.
    pub faults: Vec<String>,
    /// The first records to learn from: of bullet's data, or of each shard.
    pub openings: Vec<Vec<Record>>,
    pub is_bullet: bool,
    spool: Spool,
    /// Whether the records can be read again where they are.
    is_in_place: bool,
    /// Converted records that await the spool, by whether they are held back and whether they have scores.
    waiting: [[Vec<Record>; 2]; 2],
    fault_count: u64,
    checksum: crc32fast::Hasher,
}

impl Source {
    /// Reads a whole file, or standard input for `-`.
    pub fn read(path: &Path, encoding: Encoding, spool: &Spool) -> io::Result<Self> {
        let is_standard_input = path == Path::new("-");
        let raw: Box<dyn Read> = if is_standard_input { Box::new(io::stdin()) } else { Box::new(File::open(path)?) };
        let (raw_start, raw) = peek(raw)?;
        let (start, input) = peek(decompress(raw)?)?;
        let mut source = Self {
            path: path.into(),
            extents: Vec::new(),
            games: 0,
            faults: Vec::new(),
            openings: Vec::new(),
            is_bullet: false,
            spool: spool.clone(),
            is_in_place: !is_standard_input && path.is_file() && Compression::of(&raw_start).is_none(),
            waiting: Default::default(),
            fault_count: 0,
            checksum: crc32fast::Hasher::new(),
        };

        let mut text_start = Vec::new();
        encoding.decode(&start[..]).read_to_end(&mut text_start)?;
        let text_start = gambol_formats::read_text(&text_start[..])?;
        if start.is_empty() {
            return Err(invalid("it is empty"));
        } else if shard::is_marked(&start) {
            shard::read(input, &mut source)?;
        } else if start.starts_with(b"BINP") {
            return Err(invalid("Stockfish's binpack is not read; its `convert` tools write text or bullet's format"));
        } else if viriformat::begins(&start) {
            viriformat::read(input, &mut source)?;
        } else if text_start.trim_end_matches('\0').contains('\0') || bullet::begins(&start) || start[0] == 0 {
            bullet::read(input, &mut source)?;
        } else if looks_like_pgn(text_start.as_bytes()) {
            games::read(encoding.decode(input), &mut source)?;
        } else {
            lines::read(encoding.decode(input), &mut source)?;
        }
        source.finish()
    }

    /// It stands for the records, in whatever form they came.
    pub fn fingerprint(&self) -> Fingerprint {
        let length = self.extents.iter().map(Extent::len).sum::<u64>() * RECORD_BYTES;
        Fingerprint { length, checksum: self.checksum.clone().finalize() }
    }

    /// Keeps records that the file has as they are, from the place `first` on.
    pub fn keep(&mut self, records: &[Record], first: u64, is_held_back: bool) -> io::Result<()> {
        self.add_extent(records, self.is_in_place.then_some(first), is_held_back, true)
    }

    pub fn note_opening(&mut self, records: &[Record]) {
        self.openings
            .extend(records.get(..OPENING_RECORDS).map(|first| first.iter().map(|record| record.plain()).collect()));
    }

    /// Keeps a record that was made from the file. Those of one game have one number for it.
    pub fn keep_converted(&mut self, record: Record, game: u64) -> io::Result<()> {
        let is_held_back = (game.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 32).is_multiple_of(HELD_BACK_SHARE);
        let waiting = &mut self.waiting[usize::from(is_held_back)][usize::from(record.has_score())];
        waiting.push(record);
        if waiting.len() == CHUNK { self.flush() } else { Ok(()) }
    }

    /// Notes a line or game that is left out.
    pub fn report(&mut self, fault: impl Display) {
        self.fault_count += 1;
        if self.fault_count <= FAULTS_NAMED {
            self.faults.push(fault.to_string());
        }
    }

    /// The item, unless it is a fault to report. A file that cannot be read to its end is an error.
    pub fn sift<T>(&mut self, item: Result<T, gambol_formats::Error>) -> io::Result<Option<T>> {
        match item {
            Err(error) if error.kind() == gambol_formats::ErrorKind::Io => {
                Err(io::Error::other(format!("line {error}")))
            }
            item => Ok(item.map_err(|error| self.report(format_args!("line {error}"))).ok()),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        for (is_held_back, waiting) in [false, true].into_iter().zip(std::mem::take(&mut self.waiting)) {
            for (has_scores, records) in [false, true].into_iter().zip(waiting) {
                self.add_extent(&records, None, is_held_back, has_scores)?;
            }
        }
        Ok(())
    }

    fn add_extent(
        &mut self,
        records: &[Record],
        in_place: Option<u64>,
        is_held_back: bool,
        has_scores: bool,
    ) -> io::Result<()> {
        if records.is_empty() {
            return Ok(());
        }
        self.checksum.update(bytemuck::cast_slice(records));
        let (spool, places) = match in_place {
            Some(first) => (None, first..first + records.len() as u64),
            None => (Some(self.spool.clone()), self.spool.add(records)?),
        };
        let path = self.path.clone();
        self.extents.push(Extent { path, spool, places, is_held_back, has_scores, is_bullet: self.is_bullet });
        Ok(())
    }

    fn finish(mut self) -> io::Result<Self> {
        self.flush()?;
        if let (Some(first), []) = (self.faults.first(), &self.extents[..]) {
            return Err(invalid(format!("it holds no labelled position ({first})")));
        }
        if self.fault_count > FAULTS_NAMED {
            self.faults.push(format!("{} more faults", self.fault_count - FAULTS_NAMED));
        }
        Ok(self)
    }
}

/// The start of some input, and all of it.
fn peek(mut input: impl Read) -> io::Result<(Vec<u8>, impl Read)> {
    let mut start = Vec::new();
    input.by_ref().take(START_BYTES).read_to_end(&mut start)?;
    Ok((start.clone(), io::Cursor::new(start).chain(input)))
}

/// Reads up to so many records, from the place `first` on. There are fewer only at the input's end.
pub fn read_records(input: impl Read, first: u64, most: usize) -> io::Result<Vec<Record>> {
    let mut bytes = Vec::with_capacity(most * size_of::<Record>());
    input.take(most as u64 * RECORD_BYTES).read_to_end(&mut bytes)?;
    let records = bytemuck::try_cast_slice(&bytes).map_err(|_| cut_off(first * RECORD_BYTES + bytes.len() as u64))?;
    Ok(records.to_vec())
}

pub fn cut_off(length: u64) -> io::Error {
    invalid(format!("the data is cut off at byte {length}"))
}
