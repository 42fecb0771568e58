//! The bullet trainer's data: records, and nothing else.

use std::io::{self, Read};

use super::source::{CHUNK, Source, read_records};
use super::store::RECORD_BYTES;
use crate::Record;
use crate::error::invalid;

/// The data does not tell its games apart, so of each chunk the last record in so many is held back.
const HELD_BACK_SHARE: usize = 100;

pub fn begins(start: &[u8]) -> bool {
    start.first_chunk::<{ RECORD_BYTES as usize }>().is_some_and(|&bytes| bytemuck::cast::<_, Record>(bytes).is_sound())
}

pub fn read(mut input: impl Read, source: &mut Source) -> io::Result<()> {
    source.is_bullet = true;
    for first in (0..).step_by(CHUNK) {
        let records = read_records(&mut input, first, CHUNK)?;
        if let Some(index) = records.iter().position(|record| !record.is_sound()) {
            let at = (first + index as u64) * RECORD_BYTES;
            return Err(invalid(format!(
                "neither a shard nor sound data for bullet: there is no position at byte {at}"
            )));
        }
        if first == 0 {
            source.note_opening(&records);
        }
        let (training, held_back) = records.split_at(records.len() - records.len().div_ceil(HELD_BACK_SHARE));
        source.keep(training, first, false)?;
        source.keep(held_back, first + training.len() as u64, true)?;
        if records.len() < CHUNK {
            break;
        }
    }
    Ok(())
}
