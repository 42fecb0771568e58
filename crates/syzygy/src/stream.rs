//! One packed sequence of values.
//!
//! Frequent pairs of symbols were replaced by new symbols (Re-Pair), and the symbols written in a canonical Huffman
//! code, in blocks of a fixed size. A sparse index says near which block a value lies.

use std::io::{self, Read};

use positioned_io::{RandomAccessFile, ReadAt};

const IS_CONSTANT: u8 = 0x80;
const LEAF: u16 = 0xfff;
const LONGEST_CODE: u8 = 56;
const INDEX_ENTRY_BYTES: u64 = 6;

#[derive(Debug, Default)]
pub struct Stream {
    pub flags: u8,
    /// The value everywhere, if there is only one.
    constant: Option<u16>,
    block_bits: u8,
    /// An entry of the index covers 2 to this power values.
    span_bits: u8,
    /// The lengths in bytes of the index, of the blocks' counts of values, and of the blocks; and where each lies.
    pub lengths: [u64; 3],
    pub offsets: [u64; 3],
    /// The shortest first.
    codes: Vec<CodeLength>,
    /// What each symbol stands for: two others, or a value and [`LEAF`].
    pairs: Vec<[u16; 2]>,
    /// How many values that makes.
    runs: Vec<u32>,
}

#[derive(Debug)]
struct CodeLength {
    bits: u8,
    first_code: u64,
    first_symbol: u16,
}

/// The error for bytes that no table has.
pub fn damaged() -> io::Error {
    io::ErrorKind::InvalidData.into()
}

pub fn bytes<const N: usize>(input: &mut impl Read) -> io::Result<[u8; N]> {
    let mut bytes = [0; N];
    input.read_exact(&mut bytes).map(|()| bytes)
}

pub fn word(input: &mut impl Read) -> io::Result<u16> {
    bytes(input).map(u16::from_le_bytes)
}

impl Stream {
    /// Reads the description of a stream of `size` values.
    pub fn read(header: &mut impl Read, size: u64) -> io::Result<Self> {
        let [flags, block_bits] = bytes(header)?;
        if flags & IS_CONSTANT != 0 {
            return Ok(Self { flags, constant: Some(block_bits.into()), ..Self::default() });
        }
        let [span_bits, spare_blocks, blocks @ .., longest, shortest] = bytes::<8>(header)?;
        if block_bits > 16 || span_bits > 40 || shortest == 0 || longest > LONGEST_CODE {
            return Err(damaged());
        }
        let length = |bits| Ok(CodeLength { bits, first_code: 0, first_symbol: word(header)? });
        let mut codes = (shortest..=longest).map(length).collect::<io::Result<Vec<_>>>()?;
        for index in (1..codes.len()).rev() {
            let count = codes[index - 1].first_symbol.wrapping_sub(codes[index].first_symbol);
            codes[index - 1].first_code = u64::midpoint(codes[index].first_code, count.into());
        }
        let symbols = word(header)?.min(LEAF + 1);
        let pair = |[low, middle, high]: [u8; 3]| {
            [u16::from_le_bytes([low, middle & 15]), u16::from_le_bytes([middle, high]) >> 4]
        };
        let pairs = (0..symbols).map(|_| bytes(header).map(pair)).collect::<io::Result<Vec<_>>>()?;
        if symbols % 2 == 1 {
            bytes::<1>(header)?;
        }
        let mut runs = vec![0; pairs.len()];
        (0..symbols).try_for_each(|symbol| count_run(symbol, &pairs, &mut runs).map(drop)).ok_or_else(damaged)?;
        let blocks = u64::from(u32::from_le_bytes(blocks));
        let lengths = [
            INDEX_ENTRY_BYTES * size.div_ceil(1 << span_bits),
            2 * (blocks + u64::from(spare_blocks)),
            blocks << block_bits,
        ];
        Ok(Self { flags, constant: None, block_bits, span_bits, lengths, offsets: [0; 3], codes, pairs, runs })
    }

    /// The value of this number.
    pub fn get(&self, file: &RandomAccessFile, number: u64) -> io::Result<u16> {
        if let Some(value) = self.constant {
            return Ok(value);
        }
        let (block, place) = self.locate(file, number)?;
        let start = block << self.block_bits;
        let length = 1 << self.block_bits;
        // The zeros after it let every code be read as part of a whole word.
        let mut bytes = vec![0; length + 8];
        file.read_exact_at(self.offsets[2] + start, &mut bytes[..length])?;

        // Zeros spell the rarest symbol, so a whole block of them is a gap in a download.
        let is_full = start + (length as u64) < self.lengths[2];
        let has_rare_symbols = self.codes.last().is_some_and(|longest| longest.bits > 4);
        if is_full && has_rare_symbols && bytes.iter().all(|&byte| byte == 0) {
            return Err(damaged());
        }
        self.decode(&bytes, place).ok_or_else(damaged)
    }

    /// The value at a place in a block.
    fn decode(&self, block: &[u8], mut place: u32) -> Option<u16> {
        let run = |symbol: u16| self.runs.get(usize::from(symbol)).copied();
        let mut bit = 0;
        let mut symbol = loop {
            let next = u64::from_be_bytes(*block.get(bit / 8..)?.first_chunk()?) << (bit % 8);
            let length = self.codes.iter().find(|length| next >> (64 - length.bits) >= length.first_code)?;
            let symbol = length.first_symbol.wrapping_add(((next >> (64 - length.bits)) - length.first_code) as u16);
            let Some(later) = place.checked_sub(run(symbol)?) else { break symbol };
            place = later;
            bit += usize::from(length.bits);
        };
        loop {
            match self.pairs[usize::from(symbol)] {
                [value, LEAF] => return Some(value),
                [left, _] if place < run(left)? => symbol = left,
                [left, right] => {
                    place -= run(left)?;
                    symbol = right;
                }
            }
        }
    }

    /// The block that holds a value, and its place there. The index knows that of the middle of each span.
    fn locate(&self, file: &RandomAccessFile, number: u64) -> io::Result<(u64, u32)> {
        /// The blocks whose counts are read at once.
        const WINDOW: u64 = 64;
        let span = 1 << self.span_bits;
        let mut entry = [0; INDEX_ENTRY_BYTES as usize];
        file.read_exact_at(self.offsets[0] + number / span * INDEX_ENTRY_BYTES, &mut entry)?;
        let [block @ .., low, high] = entry;
        let mut block = u64::from(u32::from_le_bytes(block));
        let mut place = i64::from(u16::from_le_bytes([low, high])) + (number % span) as i64 - (span / 2) as i64;

        let mut window = None;
        let mut counts = [[0; 2]; WINDOW as usize];
        let mut count = |block: u64| -> io::Result<i64> {
            if window.replace(block / WINDOW) != Some(block / WINDOW) {
                let start = 2 * (block - block % WINDOW);
                let length = self.lengths[1].checked_sub(start).ok_or_else(damaged)?.min(2 * WINDOW) as usize;
                file.read_exact_at(self.offsets[1] + start, &mut counts.as_flattened_mut()[..length])?;
            }
            Ok(1 + i64::from(u16::from_le_bytes(counts[(block % WINDOW) as usize])))
        };
        while place < 0 {
            block = block.checked_sub(1).ok_or_else(damaged)?;
            place += count(block)?;
        }
        while place >= count(block)? {
            place -= count(block)?;
            block += 1;
        }
        Ok((block, place as u32))
    }
}

/// Fills in how many values a symbol stands for. A symbol that is part of itself has no such number.
fn count_run(symbol: u16, pairs: &[[u16; 2]], runs: &mut [u32]) -> Option<u32> {
    const UNDER_WAY: u32 = u32::MAX;
    let index = usize::from(symbol);
    if *runs.get(index)? == 0 {
        runs[index] = UNDER_WAY;
        runs[index] = match pairs[index] {
            [_, LEAF] => 1,
            [left, right] => count_run(left, pairs, runs)?.checked_add(count_run(right, pairs, runs)?)?,
        };
    }
    Some(runs[index]).filter(|&run| run != UNDER_WAY)
}
