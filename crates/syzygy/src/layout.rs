//! How long a table's header says that it is. The prober would read past the end of a shorter file.

use std::fs::File;
use std::io::{self, BufReader, Read, Seek};
use std::path::Path;

use crate::Error;

const ORDER: &str = "QRBNP";
const CHECKSUM_BYTES: u64 = 16;

/// A table, as its file's name describes it.
pub struct Table {
    /// Each side's queens, rooks, bishops, knights and pawns.
    counts: [[u64; 5]; 2],
    has_results: bool,
}

impl Table {
    /// Reads a name such as `KRPvKR.rtbw`, in the one spelling that the prober looks for.
    pub fn named(name: &str) -> Option<Self> {
        let (material, extension) = name.split_once('.')?;
        let (first, second) = material.split_once('v')?;
        let places =
            |side: &str| side.strip_prefix('K')?.chars().map(|letter| ORDER.find(letter)).collect::<Option<Vec<_>>>();
        let sides = [places(first)?, places(second)?];
        let is_usual =
            sides.iter().all(|side| side.is_sorted()) && (sides[1].len(), &sides[0]) <= (sides[0].len(), &sides[1]);
        let counts =
            sides.map(|side| [0, 1, 2, 3, 4].map(|place| side.iter().filter(|&&own| own == place).count() as u64));
        let table = Self { counts, has_results: extension == "rtbw" };
        (is_usual && (3..=7).contains(&table.men()) && matches!(extension, "rtbw" | "rtbz")).then_some(table)
    }

    /// Whether it holds wins, draws and losses, and not distances.
    pub const fn has_results(&self) -> bool {
        self.has_results
    }

    pub fn men(&self) -> u32 {
        2 + self.counts.as_flattened().iter().sum::<u64>() as u32
    }

    pub fn check(&self, path: &Path) -> Result<(), Error> {
        let is_whole = || {
            let file = File::open(path)?;
            let length = file.metadata()?.len();
            Ok(self.length(&mut BufReader::new(file))? == Some(length))
        };
        match is_whole() {
            Ok(true) => Ok(()),
            Err(error) if io::Error::kind(&error) != io::ErrorKind::UnexpectedEof => Err(Error::Io(path.into(), error)),
            _ => Err(Error::Damaged(path.into())),
        }
    }

    /// The header lists the men, then how each part is compressed, then any maps of values. Each part's index, block
    /// lengths and blocks follow.
    fn length(&self, file: &mut BufReader<File>) -> io::Result<Option<u64>> {
        let [magic @ .., flags] = bytes::<5>(file)?;
        if magic != if self.has_results { [0x71, 0xe8, 0x23, 0x5d] } else { [0xd7, 0x66, 0x0c, 0xa5] } {
            return Ok(None);
        }
        let sizes = self.positions();
        let listed = u64::from(self.men()) + 1 + u64::from(self.pawns()[1] > 0);
        file.seek_relative((sizes.len() as u64 * listed) as i64)?;
        align(file)?;
        let sides = if self.has_results && flags & 1 != 0 { 2 } else { 1 };
        let sizes = sizes.into_iter().flat_map(|size| std::iter::repeat_n(size, sides));
        let parts = sizes.map(|positions| Part::read(file, positions)).collect::<io::Result<Vec<_>>>()?;
        if !self.has_results {
            parts.iter().try_for_each(|part| part.skip_maps(file))?;
            align(file)?;
        }
        let indexed = file.stream_position()? + parts.iter().map(|part| part.index_bytes).sum::<u64>();
        let end = parts.iter().fold(indexed, |end, part| end.next_multiple_of(64) + part.block_bytes);
        Ok(Some(end.next_multiple_of(64) + CHECKSUM_BYTES))
    }

    /// The pawns that lead the numbering, those of the side with fewer if both have some, and the other side's.
    fn pawns(&self) -> [u64; 2] {
        let [first, second] = self.counts.map(|counts| counts[4]);
        if second > 0 && (first == 0 || second < first) { [second, first] } else { [first, second] }
    }

    /// How many positions are numbered: in all or, with pawns, for each file of the leading one.
    fn positions(&self) -> Vec<u64> {
        let mut groups: Vec<_> = self.counts.iter().flat_map(|counts| &counts[..4]).copied().collect();
        let arrangements = |groups: &[u64], free: u64| {
            groups.iter().fold((1, free), |(ways, free), &men| (ways * binomial(free, men), free - men)).0
        };
        let [leading, other] = self.pawns();
        if leading > 0 {
            groups.extend([1, 1]);
            let rest = binomial(48 - leading, other) * arrangements(&groups, 64 - leading - other);
            let on_file = |file: u64| (0..6).map(|rank| binomial(47 - 12 * file - 2 * rank, leading - 1)).sum::<u64>();
            (0..4).map(|file| on_file(file) * rest).collect()
        } else if let Some(single) = groups.iter().position(|&men| men == 1) {
            // The placements of both kings and one more man, without their mirror images.
            groups.remove(single);
            vec![31_332 * arrangements(&groups, 61)]
        } else {
            vec![462 * arrangements(&groups, 62)]
        }
    }
}

/// One side to move on one file of the leading pawn.
#[derive(Default)]
struct Part {
    flags: u8,
    index_bytes: u64,
    block_bytes: u64,
}

impl Part {
    fn read(file: &mut BufReader<File>, positions: u64) -> io::Result<Self> {
        let [flags, block_bits] = bytes(file)?;
        if flags & 0x80 != 0 {
            // Every position has the same value.
            return Ok(Self { flags, ..Self::default() });
        }
        let [index_bits, spare_blocks, blocks @ .., longest, shortest] = bytes::<8>(file)?;
        file.seek_relative(2 * (i64::from(longest.saturating_sub(shortest)) + 1))?;
        let symbols = i64::from(u16::from_le_bytes(bytes(file)?));
        file.seek_relative(3 * symbols + symbols % 2)?;
        let blocks = u64::from(u32::from_le_bytes(blocks));
        let index_bytes = 6 * positions.div_ceil(1 << index_bits.min(60)) + 2 * (blocks + u64::from(spare_blocks));
        Ok(Self { flags, index_bytes, block_bytes: blocks << block_bits.min(24) })
    }

    fn skip_maps(&self, file: &mut BufReader<File>) -> io::Result<()> {
        let (is_mapped, is_wide) = (self.flags & 2 != 0, self.flags & 16 != 0);
        for _ in (0..4).filter(|_| is_mapped) {
            let length = if is_wide {
                align(file)?;
                2 * i64::from(u16::from_le_bytes(bytes(file)?))
            } else {
                bytes::<1>(file)?[0].into()
            };
            file.seek_relative(length)?;
        }
        Ok(())
    }
}

fn bytes<const N: usize>(file: &mut impl Read) -> io::Result<[u8; N]> {
    let mut bytes = [0; N];
    file.read_exact(&mut bytes).map(|()| bytes)
}

fn align(file: &mut BufReader<File>) -> io::Result<()> {
    let odd = file.stream_position()? % 2;
    file.seek_relative(odd as i64)
}

fn binomial(n: u64, k: u64) -> u64 {
    (0..k).fold(1, |ways, taken| ways * n.saturating_sub(taken) / (taken + 1))
}
