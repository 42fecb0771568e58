//! A batch of records, arranged for the slabs.

use std::ops::Range;

use gambol_board::{Color, PieceKind, Square, SquareSet};
use gambol_nnue::internal::{Board, THREAT_INPUTS, Threats};

use super::architecture::Architecture;
use super::layers::TILE;
use super::lists::Lists;
use crate::Record;
use crate::simd::vectorised;

/// A slab's gradients for so many views fit the first-level cache, and a byte tells them apart.
pub const VIEWS_PER_GROUP: usize = 256;

/// One record as one side sees it.
#[derive(Clone, Copy)]
pub struct View {
    pub sample: u32,
    /// 0 for the side to move.
    pub side: u8,
    pub head: u8,
}

/// Views of one king bucket. Those with as many pieces lie together, so the processor foresees the ends of loops.
#[derive(Clone, Default)]
pub struct Group {
    pub views: Vec<View>,
    /// The views, cut into runs of one head and side.
    pub tiles: Vec<Range<usize>>,
    pub pieces: Lists,
    /// Empty if the network has no threat inputs.
    pub threats: Lists,
}

impl Group {
    fn cut_into_tiles(&mut self) {
        self.tiles.clear();
        let mut start = 0;
        for tile in self.views.chunk_by(|a, b| (a.head, a.side) == (b.head, b.side)).flat_map(|run| run.chunks(TILE)) {
            self.tiles.push(start..start + tile.len());
            start += tile.len();
        }
    }
}

/// A record's pieces, each as the indices of its colour, kind and square.
struct Pieces {
    all: [[u8; 3]; 32],
    count: usize,
    kings: [Square; 2],
}

impl Pieces {
    fn of(record: &Record) -> Self {
        let mut pieces = Self { all: [[0; 3]; 32], count: record.piece_count() as usize, kings: [Square::A1; 2] };
        for (piece, (square, color, kind)) in pieces.all.iter_mut().zip(record.pieces()) {
            *piece = [color as u8, kind.min(PieceKind::King.index()) as u8, square.index() as u8];
            pieces.kings[color] = if kind == PieceKind::King.index() { square } else { pieces.kings[color] };
        }
        pieces
    }

    fn board(&self) -> Board {
        let mut black = SquareSet::EMPTY;
        let mut by_kind = [SquareSet::EMPTY; 6];
        for &[color, kind, square] in &self.all[..self.count] {
            black |= SquareSet::from_bits(u64::from(color) << square);
            by_kind[usize::from(kind)] |= SquareSet::from_bits(1 << square);
        }
        Board::new(black, |kind| by_kind[kind.index()])
    }
}

pub struct Batch {
    architecture: Architecture,
    result_weight: f32,
    /// For each sample, the share of the point that it should promise.
    pub targets: Vec<f32>,
    /// The samples of each head that has any.
    pub heads: Vec<(usize, Range<usize>)>,
    /// By king bucket.
    pub groups: Vec<Vec<Group>>,
    /// Empty groups, kept for their memory.
    spare: Vec<Group>,
}

impl Batch {
    pub fn new(architecture: Architecture, result_weight: f32) -> Self {
        let groups = vec![Vec::new(); architecture.king_buckets.count()];
        Self { architecture, result_weight, targets: Vec::new(), heads: Vec::new(), groups, spare: Vec::new() }
    }

    /// Replaces its contents. The samples are the records in the order of their number of pieces.
    pub fn fill(&mut self, records: &[Record]) {
        self.targets.clear();
        self.heads.clear();
        for mut group in self.groups.iter_mut().flat_map(|groups| groups.drain(..)) {
            group.views.clear();
            group.pieces.clear();
            group.threats.clear();
            self.spare.push(group);
        }
        let mut by_size = vec![Vec::new(); 33];
        for record in records {
            if let Some(alike) = by_size.get_mut(record.piece_count() as usize) {
                alike.push(record);
            }
        }
        let in_order: Vec<_> = by_size.into_iter().skip(2).flatten().collect();
        let architecture = self.architecture;
        let head = |record: &Record| architecture.head(record.piece_count());
        for alike in in_order.chunk_by(|a, b| head(a) == head(b)) {
            self.add(head(alike[0]), alike);
        }
        let mut places = vec![0; THREAT_INPUTS];
        for group in self.groups.iter_mut().flatten() {
            group.cut_into_tiles();
            group.pieces.transpose(&mut places);
            group.threats.transpose(&mut places);
        }
    }

    /// Adds the records of one head.
    fn add(&mut self, head: usize, records: &[&Record]) {
        let first = self.targets.len();
        self.heads.push((head, first..first + records.len()));
        let scale = self.architecture.scale.into();
        self.targets.extend(records.iter().map(|record| record.target(scale, self.result_weight)));

        let boards: Vec<_> = records.iter().map(|record| Pieces::of(record)).collect();
        let (threats, ends) = vectorised!(self.threat_inputs(&boards));
        for side in Color::ALL {
            for ((sample, pieces), ends) in (first as u32..).zip(&boards).zip(ends.windows(2)) {
                let perspective = self.architecture.king_buckets.perspective(side, pieces.kings[side.index()]);
                let input =
                    |&[color, kind, square]: &[u8; 3]| perspective.input(color.into(), kind.into(), square.into());
                let group = self.group_with_room(perspective.bucket());
                group.pieces.push(pieces.all[..pieces.count].iter().map(input));
                let flip = perspective.threat_flip();
                group.threats.push(threats[ends[0]..ends[1]].iter().map(|input| usize::from(input ^ flip)));
                group.views.push(View { sample, side: side.index() as u8, head: head as u8 });
            }
        }
    }

    /// Those of each board in turn, and the places between one board's and the next's.
    #[inline(always)]
    fn threat_inputs(&self, boards: &[Pieces]) -> (Vec<u16>, Vec<usize>) {
        let mut inputs = Vec::new();
        let mut ends = vec![0];
        for pieces in boards {
            if self.architecture.threat_width > 0 {
                let board = pieces.board();
                Threats::of(&board).for_each_input(&board, |input| inputs.push(input));
            }
            ends.push(inputs.len());
        }
        (inputs, ends)
    }

    fn group_with_room(&mut self, bucket: usize) -> &mut Group {
        let groups = &mut self.groups[bucket];
        if groups.last().is_none_or(|group| group.views.len() == VIEWS_PER_GROUP) {
            groups.push(self.spare.pop().unwrap_or_default());
        }
        let last = groups.len() - 1;
        &mut groups[last]
    }
}
