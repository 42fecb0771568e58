//! A batch of records, arranged for the slabs.

use gambol_board::{Color, PieceKind, Square};
use gambol_nnue::KingBuckets;
use gambol_nnue::internal::{INPUTS, head};

use super::{SCALE, sigmoid};
use crate::Record;

/// A slab's gradients for so many views fit the first-level cache, and a byte tells them apart.
pub const VIEWS_PER_GROUP: usize = 256;

/// One record as one side sees it.
#[derive(Clone, Copy)]
pub struct View {
    pub sample: u32,
    pub input_count: u8,
    pub output_row: u8,
}

/// Views of one king bucket. Those with as many pieces lie together, so the processor foresees the ends of loops.
#[derive(Clone, Default)]
pub struct Group {
    pub views: Vec<View>,
    /// Those of each view in turn.
    inputs: Vec<u16>,
    /// How many views have each input that occurs, the rarest first.
    counts: Vec<(u16, u16)>,
    /// The views that have each of those in turn.
    users: Vec<u8>,
}

impl Group {
    /// Each view with its inputs.
    #[inline(always)]
    pub fn by_view(&self) -> impl Iterator<Item = (View, &[u16])> {
        let mut rest = &self.inputs[..];
        self.views.iter().map(move |&view| (view, rest.split_off(..view.input_count.into()).unwrap_or_default()))
    }

    /// Each input with the views that have it.
    #[inline(always)]
    pub fn by_input(&self) -> impl Iterator<Item = (usize, &[u8])> {
        let mut rest = &self.users[..];
        self.counts
            .iter()
            .map(move |&(count, input)| (input.into(), rest.split_off(..count.into()).unwrap_or_default()))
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
        for (view, (_, inputs)) in self.by_view().enumerate() {
            for &input in inputs {
                let place = &mut places[usize::from(input)];
                users[usize::from(*place)] = view as u8;
                *place += 1;
            }
        }
        self.users = users;
    }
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
            self.spare.push(group);
        }
        let mut by_size = vec![Vec::new(); 33];
        for record in records {
            if let Some(alike) = by_size.get_mut(record.piece_count() as usize) {
                alike.push(record);
            }
        }
        by_size.into_iter().skip(2).flatten().for_each(|record| self.add(record));
        self.groups.iter_mut().flatten().for_each(Group::transpose);
    }

    fn add(&mut self, record: &Record) {
        let (sample, head) = (self.targets.len() as u32, head(record.piece_count()) as u8);
        let promised = sigmoid(record.centipawns() as f32 / f32::from(SCALE));
        self.targets.push(promised + self.result_weight * (f32::from(record.result() as u8) / 2.0 - promised));
        self.heads.push(head);

        let (mut pieces, mut kings) = ([[0; 3]; 32], [Square::A1; 2]);
        for (piece, (square, color, kind)) in pieces.iter_mut().zip(record.pieces()) {
            *piece = [color as u8, kind.min(PieceKind::King.index()) as u8, square.index() as u8];
            kings[color] = if kind == PieceKind::King.index() { square } else { kings[color] };
        }
        let pieces = &pieces[..record.piece_count() as usize];
        for side in Color::ALL {
            let perspective = self.king_buckets.perspective(side, kings[side.index()]);
            let group = self.group_with_room(perspective.bucket());
            let input = |&[color, kind, square]: &[u8; 3]| perspective.input(color.into(), kind.into(), square.into());
            group.inputs.extend(pieces.iter().map(|piece| input(piece) as u16));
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
            groups.push(self.spare.pop().unwrap_or_default());
        }
        let last = groups.len() - 1;
        &mut groups[last]
    }
}
