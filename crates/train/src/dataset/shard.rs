//! Gambol's own data.
//!
//! A shard is a header of 32 bytes, then the records of the games that are held back for validation, then the others,
//! shuffled. A file may hold several, one after the other.

use std::io::{self, Read};

use bytemuck::{Pod, Zeroable};
use gambol_files::{Destination, FileKind, Output};

use super::source::{CHUNK, Source, cut_off, read_records};
use super::store::{RECORD_BYTES, pieces};
use crate::error::invalid;
use crate::{Error, Record};

const NAME: &[u8] = b"gambol-data ";
const MARK: [u8; 16] = *b"gambol-data 1\n\0\0";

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

pub fn is_marked(start: &[u8]) -> bool {
    start.starts_with(NAME)
}

pub fn write(place: Destination, games: u32, held_back: &[Record], training: &[Record]) -> Result<(), Error> {
    let counts = [games, (held_back.len() + training.len()) as u32, held_back.len() as u32].map(u32::to_le_bytes);
    let parts = [counts.as_flattened(), bytemuck::cast_slice(held_back), bytemuck::cast_slice(training)];
    let mut checksum = crc32fast::Hasher::new();
    for part in parts {
        checksum.update(part);
    }
    Ok(Output::new(place, FileKind::Shard)?.write_with(|file| {
        file.write_all(&MARK)?;
        file.write_all(&checksum.finalize().to_le_bytes())?;
        parts.iter().try_for_each(|part| file.write_all(part))
    })?)
}

pub fn read(mut input: impl Read, source: &mut Source) -> io::Result<()> {
    let mut place = 0;
    while let [header] = read_records(&mut input, place, 1)?[..] {
        let header: Header = bytemuck::cast(header);
        if header.mark != MARK {
            let at = place * RECORD_BYTES;
            return Err(invalid(format!("the shard is damaged at byte {at}, or in a later format than 1")));
        }
        place = read_one(&mut input, &header, place + 1, source)?;
    }
    Ok(())
}

/// Reads the records from the place `first` on, and gives the place after them.
fn read_one(mut input: impl Read, header: &Header, first: u64, source: &mut Source) -> io::Result<u64> {
    let damaged = || invalid("the shard is damaged: its checksum is wrong");
    let [games, count, held_back] = header.counts.map(|count| u64::from(u32::from_le_bytes(count)));
    if held_back > count {
        return Err(damaged());
    }
    let first_to_learn = first + held_back;
    let mut checksum = crc32fast::Hasher::new();
    checksum.update(header.counts.as_flattened());
    for places in
        [first..first_to_learn, first_to_learn..first + count].into_iter().flat_map(|part| pieces(part, CHUNK as u64))
    {
        let records = read_records(&mut input, places.start, (places.end - places.start) as usize)?;
        let end = places.start + records.len() as u64;
        if end < places.end {
            return Err(cut_off(end * RECORD_BYTES));
        }
        if places.start == first_to_learn {
            source.note_opening(&records);
        }
        checksum.update(bytemuck::cast_slice(&records));
        source.keep(&records, places.start, places.start < first_to_learn)?;
    }
    source.games += games;
    if checksum.finalize().to_le_bytes() == header.checksum { Ok(first + count) } else { Err(damaged()) }
}
