//! What one searcher tells the others, as bytes.

use gambol_board::Move;
use gambol_tt::{Bound, Entry};

use crate::busy::Mark;
use crate::root_line::RootLine;

/// No batch holds more, so that no queue of them is unbounded.
pub const MAX_ENTRIES: usize = 1024;
pub const MAX_MARKS: usize = 256;

/// The work that a searcher has done in this search, with that of the peers for whom it speaks.
#[derive(Clone, Copy, Default)]
pub struct Counts {
    pub nodes: u64,
    pub tablebase_hits: u64,
}

/// All but the entries is the sender's whole state, so the next batch makes up for a lost one.
#[derive(Default)]
pub struct Batch {
    pub counts: Counts,
    /// The best so far, be it from an unfinished iteration.
    pub line: Option<RootLine>,
    /// The result of the deepest iteration that is finished.
    pub iteration: Option<RootLine>,
    pub marks: Vec<Mark>,
    pub entries: Vec<(u64, Entry)>,
}

impl Batch {
    pub fn write(&self, bytes: &mut Vec<u8>) {
        bytes.clear();
        bytes.extend(self.counts.nodes.to_le_bytes());
        bytes.extend(self.counts.tablebase_hits.to_le_bytes());
        write_line(self.line.as_ref(), bytes);
        write_line(self.iteration.as_ref(), bytes);
        bytes.extend((self.marks.len() as u16).to_le_bytes());
        bytes.extend(self.marks.iter().flat_map(|mark| mark.0.to_le_bytes()));
        for &(key, entry) in &self.entries {
            bytes.extend(key.to_le_bytes());
            bytes.extend(entry.best_move().to_le_bytes());
            bytes.extend(entry.score().to_le_bytes());
            bytes.extend(entry.evaluation().to_le_bytes());
            bytes.extend([entry.depth(), entry.bound() as u8 | u8::from(entry.is_pv()) << 2]);
        }
    }

    pub fn read(bytes: &[u8]) -> Option<Self> {
        let mut reader = Reader(bytes);
        let counts = Counts { nodes: reader.u64()?, tablebase_hits: reader.u64()? };
        let mut read_line = || match reader.take()? {
            [0] => Some(None),
            [length] => reader.line(length).map(Some),
        };
        let line = read_line()?;
        let iteration = read_line()?;
        let marks = (0..reader.u16()?).map(|_| reader.u64().map(Mark)).collect::<Option<_>>()?;
        let mut entries = Vec::with_capacity(reader.0.len() / 16);
        while !reader.0.is_empty() {
            entries.push((reader.u64()?, reader.entry()?));
        }
        Some(Self { counts, line, iteration, marks, entries })
    }
}

fn write_line(line: Option<&RootLine>, bytes: &mut Vec<u8>) {
    let Some(line) = line else { return bytes.push(0) };
    bytes.extend([line.moves.len() as u8, line.depth as u8, line.selective_depth as u8, line.failed_high.into()]);
    bytes.extend((line.value as i16).to_le_bytes());
    bytes.extend(line.moves.iter().flat_map(|mv| mv.bits().to_le_bytes()));
}

struct Reader<'a>(&'a [u8]);

impl Reader<'_> {
    fn take<const N: usize>(&mut self) -> Option<[u8; N]> {
        let (first, rest) = self.0.split_first_chunk()?;
        self.0 = rest;
        Some(*first)
    }

    fn u16(&mut self) -> Option<u16> {
        self.take().map(u16::from_le_bytes)
    }

    fn u64(&mut self) -> Option<u64> {
        self.take().map(u64::from_le_bytes)
    }

    fn line(&mut self, length: u8) -> Option<RootLine> {
        let [depth, selective_depth, failed_high] = self.take()?;
        Some(RootLine {
            depth: depth.into(),
            selective_depth: selective_depth.into(),
            failed_high: failed_high != 0,
            value: (self.u16()? as i16).into(),
            moves: (0..length).map(|_| self.u16().map(Move::from_bits)).collect::<Option<_>>()?,
        })
    }

    fn entry(&mut self) -> Option<Entry> {
        let mv = self.u16()?;
        let score = self.u16()?;
        let evaluation = self.u16()?;
        let [depth, flags] = self.take()?;
        let bound = [Bound::None, Bound::Lower, Bound::Upper, Bound::Exact][usize::from(flags & 3)];
        let entry = Entry::new(depth, bound, score as i16).with_move(mv).with_evaluation(evaluation as i16);
        Some(entry.with_pv(flags & 4 != 0))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_batch_survives_the_journey() {
        let entry = |bound| Entry::new(200, bound, -31_000).with_move(0xABCD).with_evaluation(-7).with_pv(true);
        let entries = [Bound::None, Bound::Lower, Bound::Upper, Bound::Exact].map(|bound| (u64::MAX, entry(bound)));
        let moves = vec![Move::from_bits(796), Move::from_bits(2356)];
        let line =
            RootLine { moves: moves.clone(), value: -31_990, failed_high: true, depth: 100, selective_depth: 127 };
        let counts = Counts { nodes: 1 << 40, tablebase_hits: 3 };
        let mut bytes = Vec::new();
        let iteration = Some(RootLine { depth: 99, ..line.clone() });
        Batch { counts, line: Some(line), iteration, marks: vec![Mark(5)], entries: entries.to_vec() }
            .write(&mut bytes);

        let read = Batch::read(&bytes).unwrap();
        let line = read.line.unwrap();
        assert_eq!((read.counts.nodes, read.counts.tablebase_hits, read.marks[0].0), (1 << 40, 3, 5));
        assert!(line.failed_high);
        assert_eq!((line.moves, line.value, line.depth, line.selective_depth), (moves, -31_990, 100, 127));
        assert_eq!(read.iteration.unwrap().depth, 99);
        assert_eq!(read.entries, entries);
        assert!(Batch::read(&bytes[..bytes.len() - 1]).is_none());
    }
}
