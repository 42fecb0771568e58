//! Other programs' binary formats, which have no mark and are known by their structure.

use std::io::{self, Read};

use super::FileKind;

/// `rest` is what follows `start` in the file.
pub(super) fn kind_of(start: &[u8], rest: &mut impl Read) -> Option<FileKind> {
    if is_bullet_data(start) {
        Some(FileKind::BulletData)
    } else if gambol_formats::book::looks_like_polyglot(start) {
        Some(FileKind::Book)
    } else if is_bullet_network(start, rest) {
        Some(FileKind::BulletNetwork)
    } else {
        None
    }
}

fn is_bullet_data(start: &[u8]) -> bool {
    let (records, _) = start.as_chunks();
    !records.is_empty() && records.iter().all(is_bullet_record)
}

/// The occupied squares, four bits for each of their pieces, a score, and a result from 0 to 2.
fn is_bullet_record(record: &[u8; 32]) -> bool {
    const KING: u8 = 5;
    const OPPONENT: u8 = 8;
    let pieces = record[..8].iter().map(|byte| byte.count_ones() as usize).sum();
    let codes = || record[8..24].iter().flat_map(|byte| [byte & 15, byte >> 4]).take(pieces);
    let has_one = |wanted| codes().filter(|&code| code == wanted).count() == 1;
    pieces <= 32
        && codes().all(|code| code & !OPPONENT <= KING)
        && has_one(KING)
        && has_one(KING | OPPONENT)
        && record[26] <= 2
}

/// Small 16-bit numbers of both signs: 768 input rows, the biases, two output rows and a last bias, perhaps padded to a
/// multiple of 64 bytes.
fn is_bullet_network(start: &[u8], rest: &mut impl Read) -> bool {
    const BYTES_PER_NEURON: u64 = 2 * (768 + 3);
    const LONGEST: u64 = 8192 * BYTES_PER_NEURON;
    const PADDING: usize = 64;
    let unpadded = &start[..start.len().saturating_sub(PADDING)];
    let weights = || unpadded.as_chunks().0.iter().copied().map(i16::from_le_bytes);
    if !weights().all(|weight| weight.unsigned_abs() < 4096) || !weights().any(i16::is_negative) {
        return false;
    }
    let Ok(more) = io::copy(&mut rest.take(LONGEST), &mut io::sink()) else { return false };
    let length = start.len() as u64 + more;
    let exact = length / BYTES_PER_NEURON * BYTES_PER_NEURON + 2;
    length > BYTES_PER_NEURON && [exact, exact.next_multiple_of(PADDING as u64)].contains(&length)
}
