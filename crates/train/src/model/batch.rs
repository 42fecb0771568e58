//! A batch of records, arranged for the slabs.

use gambol_board::{Color, PieceKind, Square};
use gambol_nnue::KingBuckets;
use gambol_nnue::internal::{INPUTS, head};

use super::{SCALE, sigmoid};
use crate::Record;

/// A slab's gradients for so many views fit the second-level cache.
pub const VIEWS_PER_GROUP: usize = 2048;

/// One record as one side sees it.
#[derive(Clone, Copy)]
pub struct View {
    pub sample: u32,
    pub input_count: u8,
    pub output_row: u8,
}

/// Views of one king bucket. Those with as many pieces lie together, so the processor foresees the ends of loops.
#[derive(Clone)]
pub struct Group {
    pub views: Vec<View>,
    /// Those of each view in turn.
    pub inputs: Vec<u16>,
    /// For each input, the views that have it.
    pub users: Vec<Vec<u16>>,
}

pub struct Batch {
    king_buckets: KingBuckets,
    result_weight: f32,
    /// For each sample, the share of the point that it should promise, and its head.
    pub targets: Vec<f32>,
    pub heads: Vec<u8>,
    /// By king bucket.
    pub groups: Vec<Vec<Group>>,
    /// Empty groups, kept for their memory.
    spare: Vec<Group>,
}

impl Batch {
    pub fn new(king_buckets: KingBuckets, result_weight: f32) -> Self {
        let groups = vec![Vec::new(); king_buckets.count()];
        Self { king_buckets, result_weight, targets: Vec::new(), heads: Vec::new(), groups, spare: Vec::new() }
    }

    /// Replaces its contents.
    pub fn fill(&mut self, records: &[Record]) {
        self.targets.clear();
        self.heads.clear();
        for mut group in self.groups.iter_mut().flat_map(|groups| groups.drain(..)) {
            group.views.clear();
            group.inputs.clear();
            group.users.iter_mut().for_each(Vec::clear);
            self.spare.push(group);
        }
        let mut by_size = vec![Vec::new(); 33];
        for record in records {
            if let Some(alike) = by_size.get_mut(record.piece_count() as usize) {
                alike.push(record);
            }
        }
        by_size.into_iter().skip(2).flatten().for_each(|record| self.add(record));
    }

    fn add(&mut self, record: &Record) {
        let (sample, head) = (self.targets.len() as u32, head(record.piece_count()) as u8);
        let promised = sigmoid(record.centipawns() as f32 / f32::from(SCALE));
        self.targets.push(promised + self.result_weight * (f32::from(record.result() as u8) / 2.0 - promised));
        self.heads.push(head);

        let (mut pieces, mut kings) = ([(0, 0, 0); 32], [Square::A1; 2]);
        for (piece, (square, color, kind)) in pieces.iter_mut().zip(record.pieces()) {
            *piece = (color as u8, kind.min(PieceKind::King.index()) as u8, square.index() as u8);
            kings[color] = if kind == PieceKind::King.index() { square } else { kings[color] };
        }
        let pieces = &pieces[..record.piece_count() as usize];
        for side in Color::ALL {
            let perspective = self.king_buckets.perspective(side, kings[side.index()]);
            let group = self.group_with_room(perspective.bucket());
            let (view, first) = (group.views.len() as u16, group.inputs.len());
            let input =
                |&(color, kind, square): &(u8, u8, u8)| perspective.input(color.into(), kind.into(), square.into());
            group.inputs.extend(pieces.iter().map(|piece| input(piece) as u16));
            group.inputs[first..].iter().for_each(|&input| group.users[usize::from(input)].push(view));
            group.views.push(View {
                sample,
                input_count: pieces.len() as u8,
                output_row: 2 * head + side.index() as u8,
            });
        }
    }

    fn group_with_room(&mut self, bucket: usize) -> &mut Group {
        let groups = &mut self.groups[bucket];
        if groups.last().is_none_or(|group| group.views.len() == VIEWS_PER_GROUP) {
            let new = || Group { views: Vec::new(), inputs: Vec::new(), users: vec![Vec::new(); INPUTS] };
            groups.push(self.spare.pop().unwrap_or_else(new));
        }
        let last = groups.len() - 1;
        &mut groups[last]
    }
}
