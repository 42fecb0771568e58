//! The binary copy of a text book.
//!
//! It is a header, then 30 bytes for each move, then a CRC-32 of all that; numbers are little-endian. The header has
//! a name, the format's version, a sample of the keys and move codes that this release uses, and the length and CRC-32
//! of the text. A cache with any other header is stale.

use std::fs;
use std::path::Path;

use gambol_board::{Move, Position};

use super::Statistics;
use super::statistics::{Entry, Table};
use crate::Error;

const NAME: &[u8] = b"gambol book cache\n";
const VERSION: u32 = 1;
const ENTRY_BYTES: usize = 30;

pub(super) fn read_through(path: &Path, text: &[u8]) -> (Table, Vec<Error>) {
    let cache = path.with_added_extension("cache");
    let header = header(text);
    let old = fs::read(&cache).ok();
    if let Some(table) = old.as_ref().and_then(|bytes| decode(bytes, &header)) {
        return (table, Vec::new());
    }
    // A file of the user's may happen to have its name; a damaged cache still begins much as it should.
    let is_ours = old.is_none_or(|bytes| {
        bytes.iter().take(4096).all(|&byte| byte == 0)
            || bytes.iter().zip(NAME).filter(|(found, own)| found != own).count() <= bytes.len().min(NAME.len()) / 8
    });
    let (table, faults) = super::text::read(text);
    // A text with faults is read each time, so that they are reported each time.
    if faults.is_empty() && path.is_file() && is_ours {
        // The book works without it, and the checksum shows a write that was cut short.
        let _ = encode(&table, header).map(|bytes| fs::write(cache, bytes));
    }
    (table, faults)
}

fn header(text: &[u8]) -> Vec<u8> {
    let sample: Position = "r3k2r/1P6/8/3pP3/2qnb3/8/2QNB3/R3K2R w KQkq d6".parse().unwrap_or_default();
    let code = |mv: Move| sample.after(mv).key().wrapping_mul(u64::from(mv.bits()));
    let codes = sample.legal_moves().into_iter().map(code).fold(0, u64::wrapping_add);
    let length = text.len() as u64;
    let checksum = crc32fast::hash(text);
    [NAME, &VERSION.to_le_bytes(), &codes.to_le_bytes(), &length.to_le_bytes(), &checksum.to_le_bytes()].concat()
}

fn encode(table: &Table, mut bytes: Vec<u8>) -> Option<Vec<u8>> {
    bytes.try_reserve_exact(table.entries().len() * ENTRY_BYTES + 4).ok()?;
    for entry in table.entries() {
        bytes.extend(entry.key.to_le_bytes());
        bytes.extend(entry.mv.bits().to_le_bytes());
        bytes.extend(entry.statistics.to_array().map(u32::to_le_bytes).as_flattened());
    }
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    Some(bytes)
}

fn decode(bytes: &[u8], header: &[u8]) -> Option<Table> {
    let (contents, checksum) = bytes.split_last_chunk()?;
    let (entries, rest) = contents.strip_prefix(header)?.as_chunks::<ENTRY_BYTES>();
    if !rest.is_empty() || crc32fast::hash(contents) != u32::from_le_bytes(*checksum) {
        return None;
    }
    let entry = |bytes: &[u8; ENTRY_BYTES]| {
        let (key, rest) = bytes.split_first_chunk()?;
        let (mv, counts) = rest.split_first_chunk()?;
        let counts: [[u8; 4]; 5] = counts.as_chunks().0.try_into().ok()?;
        let statistics = Statistics::from_array(counts.map(u32::from_le_bytes));
        Some(Entry { key: u64::from_le_bytes(*key), mv: Move::from_bits(u16::from_le_bytes(*mv)), statistics })
    };
    let mut table = Vec::new();
    table.try_reserve_exact(entries.len()).ok()?;
    table.extend(entries.iter().filter_map(entry));
    Some(Table::new(table))
}
