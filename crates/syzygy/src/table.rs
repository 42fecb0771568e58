//! One file of a table. It is read, not mapped, so a file that is cut short later only fails its probes.

use std::io::{self, BufReader, Seek};

use gambol_board::Position;
use positioned_io::{Cursor, RandomAccessFile, ReadAt};

use crate::material::Material;
use crate::numbering::Numbering;
use crate::stream::{Stream, bytes, damaged, word};

const CHECKSUM_BYTES: usize = 16;
/// The flags of a stream of distances.
const FOR_BLACK: u8 = 1;
const IS_MAPPED: u8 = 2;
const WINS_IN_PLIES: u8 = 4;
const LOSSES_IN_PLIES: u8 = 8;
const HAS_WIDE_MAPS: u8 = 16;

type Header<'a> = BufReader<Cursor<&'a RandomAccessFile>>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Metric {
    /// Win, draw or loss: `.rtbw`.
    Wdl,
    /// The distance to a capture or a pawn move: `.rtbz`.
    Dtz,
}

#[derive(Debug)]
struct Part {
    numbering: Numbering,
    stream: Stream,
    /// The distances that the values stand for: in a win, a loss, a late win and a late loss.
    maps: [Vec<u16>; 4],
}

/// What a file's header says.
#[derive(Debug)]
pub struct Table {
    material: Material,
    /// By the leading pawn's file, then by the side to move if both are stored.
    parts: Vec<Part>,
    sides: usize,
}

impl Table {
    /// Reads the header, and checks that the file ends where that says. Damage is `InvalidData` or `UnexpectedEof`.
    pub fn read(file: &RandomAccessFile, material: Material, metric: Metric) -> io::Result<Self> {
        let header = &mut BufReader::new(Cursor::new(file));
        let [magic @ .., flags] = bytes::<5>(header)?;
        let expected = if metric == Metric::Wdl { [0x71, 0xe8, 0x23, 0x5d] } else { [0xd7, 0x66, 0x0c, 0xa5] };
        if magic != expected {
            return Err(damaged());
        }
        let sides = if metric == Metric::Wdl && flags & 1 != 0 { 2 } else { 1 };
        let mut parts = Vec::new();
        for numbering in read_numberings(header, material, sides)? {
            parts.push(Part { stream: Stream::read(header, numbering.size)?, numbering, maps: Default::default() });
        }
        if metric == Metric::Dtz {
            parts.iter_mut().try_for_each(|part| part.read_maps(header))?;
            align(header)?;
        }
        let mut end = header.stream_position()?;
        for (section, alignment) in [1, 1, 64].into_iter().enumerate() {
            for Part { stream, .. } in &mut parts {
                stream.offsets[section] = end.next_multiple_of(alignment);
                end = stream.offsets[section] + stream.lengths[section];
            }
        }
        check_ending(file, end.next_multiple_of(64))?;
        Ok(Self { material, parts, sides })
    }

    /// From -2 to 2. Where a capture does at least as well, the table may say anything less.
    pub fn wdl(&self, file: &RandomAccessFile, position: &Position) -> io::Result<i32> {
        let (value, _) = self.stored(file, position)?;
        if value <= 4 { Ok(i32::from(value) - 2) } else { Err(damaged()) }
    }

    /// Whether it has distances for this side to move. Most tables have them for one side only.
    pub fn has_distance(&self, position: &Position) -> bool {
        let is_for_both = self.material.is_symmetric() && self.material.sides_with_pawns() == 0;
        let is_for_mover = |(position, part): (Position, &Part)| {
            usize::from(part.stream.flags & FOR_BLACK) == position.side_to_move().index()
        };
        is_for_both || self.view(position).is_some_and(is_for_mover)
    }

    /// In plies, for a won or lost position of the value `wdl` whose best move is no capture and no pawn move.
    pub fn distance(&self, file: &RandomAccessFile, position: &Position, wdl: i32) -> io::Result<i32> {
        let (mut stored, Part { stream, maps, .. }) = self.stored(file, position)?;
        // A constant stream of distances is all zeros.
        if stream.lengths == [0; 3] {
            stored = 0;
        }
        let (map, in_plies) = match wdl {
            2 => (0, WINS_IN_PLIES),
            -2 => (1, LOSSES_IN_PLIES),
            1 => (2, 0),
            _ => (3, 0),
        };
        if stream.flags & IS_MAPPED != 0 {
            stored = *maps[map].get(usize::from(stored)).ok_or_else(damaged)?;
        }
        let unit = if stream.flags & in_plies == 0 { 2 } else { 1 };
        Ok(1 + i32::from(stored) * unit)
    }

    /// The number that is stored for a position, and the part that has it.
    fn stored(&self, file: &RandomAccessFile, position: &Position) -> io::Result<(u16, &Part)> {
        let (position, part) = self.view(position).ok_or_else(damaged)?;
        let number = part.numbering.number(&position).ok_or_else(damaged)?;
        Ok((part.stream.get(file, number)?, part))
    }

    /// The position in the table's colours, and the part that has it.
    fn view(&self, position: &Position) -> Option<(Position, &Part)> {
        let is_black = position.side_to_move().index() == 1;
        let is_turned = Material::of(position) != self.material || (self.material.is_symmetric() && is_black);
        let position = if is_turned { position.color_flipped() } else { position.clone() };
        let file = usize::from(self.parts[0].numbering.file_of(&position));
        let part = self.parts.get(file * self.sides + position.side_to_move().index() % self.sides)?;
        Some((position, part))
    }
}

/// A table ends with a checksum. Checking it would mean reading the whole file, but a download that has stopped shows
/// at once: the checksum is blank.
fn check_ending(file: &RandomAccessFile, offset: u64) -> io::Result<()> {
    let mut checksum = [0; CHECKSUM_BYTES];
    file.read_exact_at(offset, &mut checksum)?;
    let goes_on = file.read_at(offset + CHECKSUM_BYTES as u64, &mut [0])? > 0;
    if goes_on || checksum == [0; CHECKSUM_BYTES] { Err(damaged()) } else { Ok(()) }
}

/// Each byte has a half for each side to move.
fn read_numberings(header: &mut Header, material: Material, sides: usize) -> io::Result<Vec<Numbering>> {
    let mut numberings = Vec::new();
    let turns = material.sides_with_pawns().max(1);
    for file in 0..if material.sides_with_pawns() > 0 { 4 } else { 1 } {
        let listed = (0..turns + material.piece_count()).map(|_| bytes::<1>(header)).collect::<io::Result<Vec<_>>>()?;
        for side in 0..sides {
            let halves: Vec<_> = listed.iter().map(|[byte]| byte >> (4 * side) & 15).collect();
            let numbering = Numbering::new(material, file, &halves[turns..], [halves[0], halves[1]]);
            numberings.push(numbering.ok_or_else(damaged)?);
        }
    }
    align(header).map(|()| numberings)
}

impl Part {
    fn read_maps(&mut self, header: &mut Header) -> io::Result<()> {
        if self.stream.flags & IS_MAPPED == 0 {
            return Ok(());
        }
        let is_wide = self.stream.flags & HAS_WIDE_MAPS != 0;
        for map in &mut self.maps {
            if is_wide {
                align(header)?;
            }
            let mut number = || if is_wide { word(header) } else { bytes(header).map(|[byte]| byte.into()) };
            *map = (0..number()?).map(|_| number()).collect::<io::Result<_>>()?;
        }
        Ok(())
    }
}

fn align(header: &mut Header) -> io::Result<()> {
    let odd = header.stream_position()? % 2;
    header.seek_relative(odd as i64)
}
