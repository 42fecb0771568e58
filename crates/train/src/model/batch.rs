//! A batch of records, arranged for the slabs.

use std::ops::Range;

use gambol_board::{Color, PieceKind, Square};
use gambol_nnue::internal::INPUTS;

use super::SCALE;
use super::architecture::Architecture;
use super::layers::TILE;
use crate::Record;

/// A slab's gradients for so many views fit the first-level cache, and a byte tells them apart.
pub const VIEWS_PER_GROUP: usize = 256;

/// One record as one side sees it.
#[derive(Clone, Copy)]
pub struct View {
    pub sample: u32,
    /// 0 for the side to move.
    pub side: u8,
    pub head: u8,
    input_count: u8,
}

/// Views of one king bucket. Those with as many pieces lie together, so the processor foresees the ends of loops.
#[derive(Clone, Default)]
pub struct Group {
    pub views: Vec<View>,
    /// The views, cut into runs of one head and side.
    pub tiles: Vec<Range<usize>>,
    /// Those of each view in turn.
    inputs: Vec<u16>,
    /// How many views have each input that occurs, the rarest first.
    counts: Vec<(u16, u16)>,
    /// The views that have each of those in turn.
    users: Vec<u8>,
}

impl Group {
    /// Each view's inputs.
    #[inline(always)]
    pub fn by_view(&self) -> impl Iterator<Item = &[u16]> {
        let mut rest = &self.inputs[..];
        self.views.iter().map(move |view| rest.split_off(..view.input_count.into()).unwrap_or_default())
    }

    /// Each input with the views that have it.
    #[inline(always)]
    pub fn by_input(&self) -> impl Iterator<Item = (usize, &[u8])> {
        let mut rest = &self.users[..];
        self.counts
            .iter()
            .map(move |&(count, input)| (input.into(), rest.split_off(..count.into()).unwrap_or_default()))
    }

    fn cut_into_tiles(&mut self) {
        self.tiles.clear();
        let mut start = 0;
        for tile in self.views.chunk_by(|a, b| (a.head, a.side) == (b.head, b.side)).flat_map(|run| run.chunks(TILE)) {
            self.tiles.push(start..start + tile.len());
            start += tile.len();
        }
    }

    /// Lists the users of each input, by a counting sort.
    fn transpose(&mut self) {
        let mut places = [0_u16; INPUTS];
        self.inputs.iter().for_each(|&input| places[usize::from(input)] += 1);
        self.counts.clear();
        self.counts.extend(places.into_iter().zip(0..).filter(|&(count, _)| count > 0));
        self.counts.sort_unstable_by_key(|&(count, _)| count);
        let mut next = 0;
        for &(count, input) in &self.counts {
            places[usize::from(input)] = next;
            next += count;
        }
        let mut users = std::mem::take(&mut self.users);
        users.resize(self.inputs.len(), 0);
        for (view, inputs) in self.by_view().enumerate() {
            for &input in inputs {
                let place = &mut places[usize::from(input)];
                users[usize::from(*place)] = view as u8;
                *place += 1;
            }
        }
        self.users = users;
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
            group.inputs.clear();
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
        for group in self.groups.iter_mut().flatten() {
            group.cut_into_tiles();
            group.transpose();
        }
    }

    /// Adds the records of one head.
    fn add(&mut self, head: usize, records: &[&Record]) {
        let first = self.targets.len();
        self.heads.push((head, first..first + records.len()));
        self.targets.extend(records.iter().map(|record| record.target(SCALE.into(), self.result_weight)));

        let boards: Vec<_> = records.iter().map(|record| Pieces::of(record)).collect();
        for side in Color::ALL {
            for (sample, pieces) in (first as u32..).zip(&boards) {
                let perspective = self.architecture.king_buckets.perspective(side, pieces.kings[side.index()]);
                let input =
                    |&[color, kind, square]: &[u8; 3]| perspective.input(color.into(), kind.into(), square.into());
                let group = self.group_with_room(perspective.bucket());
                group.inputs.extend(pieces.all[..pieces.count].iter().map(|piece| input(piece) as u16));
                group.views.push(View {
                    sample,
                    side: side.index() as u8,
                    head: head as u8,
                    input_count: pieces.count as u8,
                });
            }
        }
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
