//! The file of a network of Stockfish 15 to 17.

use std::io;

use bytemuck::cast_slice_mut;

use super::half_ka::{BUCKETS, HEADS, HalfKa, Head, INPUTS, Layer, STRIP, UNITS};
use crate::error::invalid;

pub const VERSION: u32 = 0x7AF3_2F20;
/// The file gives this number for its kind of inputs, exclusive-or twice its width.
pub const KIND_OF_INPUTS: u32 = 0x7F23_4CB8;
/// From Stockfish 16 on, each large array is this mark, its length, and numbers in LEB128.
pub const COMPRESSED: &[u8] = b"COMPRESSED_LEB128";
/// The units of the second layer, and the places for its inputs.
pub const SECOND_UNITS: usize = 32;
const MOST_WIDTH: usize = 8192;

/// Nothing if it is another kind of network.
pub fn read(bytes: &[u8]) -> io::Result<Option<HalfKa>> {
    let mut file = File(bytes);
    let version = file.word()?;
    let _checksum_of_layout = file.word()?;
    let description = file.word()?;
    file.take(description as usize)?;
    let twice_width = (file.word()? ^ KIND_OF_INPUTS) as usize;
    let width = twice_width / 2;
    if version != VERSION || !twice_width.is_multiple_of(2 * STRIP) || !(1..=MOST_WIDTH).contains(&width) {
        return Ok(None);
    }
    // No number takes less than a byte, so a short file is refused before room is made for it.
    if file.0.len() < BUCKETS * INPUTS * width {
        return Err(cut_off());
    }

    let mut network = HalfKa::blank(width);
    file.array(cast_slice_mut(&mut network.biases), i16::from_le_bytes)?;
    file.array(cast_slice_mut(&mut network.rows), i16::from_le_bytes)?;
    file.array(network.material.as_flattened_mut(), i32::from_le_bytes)?;
    for _ in 0..HEADS {
        let _checksum_of_layout = file.word()?;
        let first = file.layer(width, UNITS)?;
        let second = file.layer(SECOND_UNITS, SECOND_UNITS)?;
        let last = file.layer(SECOND_UNITS, 1)?;
        network.heads.push(Head { first, second, last });
    }
    if file.0.is_empty() { Ok(Some(network)) } else { Err(invalid("its layers are not those of its kind")) }
}

struct File<'a>(&'a [u8]);

impl<'a> File<'a> {
    fn take(&mut self, count: usize) -> io::Result<&'a [u8]> {
        self.0.split_off(..count).ok_or_else(cut_off)
    }

    fn word(&mut self) -> io::Result<u32> {
        Ok(u32::from_le_bytes(self.take(4)?.as_chunks().0[0]))
    }

    /// Fills `numbers` from an array in either form.
    fn array<T: TryFrom<i64>, const N: usize>(&mut self, numbers: &mut [T], plain: fn([u8; N]) -> T) -> io::Result<()> {
        let Some(rest) = self.0.strip_prefix(COMPRESSED) else {
            let bytes = self.take(N * numbers.len())?.as_chunks().0;
            numbers.iter_mut().zip(bytes).for_each(|(number, &bytes)| *number = plain(bytes));
            return Ok(());
        };
        self.0 = rest;
        let length = self.word()?;
        let mut bytes = self.take(length as usize)?;
        let damaged = || invalid("its weights are damaged");
        for number in numbers {
            *number =
                leb128::read::signed(&mut bytes).ok().and_then(|read| read.try_into().ok()).ok_or_else(damaged)?;
        }
        if bytes.is_empty() { Ok(()) } else { Err(damaged()) }
    }

    fn layer(&mut self, inputs: usize, units: usize) -> io::Result<Layer> {
        let biases = self.take(4 * units)?.as_chunks().0.iter().copied().map(i32::from_le_bytes).collect();
        let weights = self.take(units * inputs)?.iter().map(|&byte| i16::from(byte as i8)).collect();
        Ok(Layer { biases, weights })
    }
}

fn cut_off() -> io::Error {
    invalid("it is cut off")
}
