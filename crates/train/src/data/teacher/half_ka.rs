//! The values of a network of Stockfish 15 to 17 (`HalfKAv2_hm`), for many positions at once.
//!
//! Such a network has up to 140 MB of input rows, and one position after the other waits for memory. But the two sides'
//! sums meet only in the first layer, which is linear. So each side's view of each position is taken by itself, all those
//! of one king's square in turn, whose rows stay in the cache.

use bytemuck::{Pod, Zeroable, cast_slice};
use gambol_board::{Color, PieceKind, Position, SquareSet};

use crate::simd::{Vectors, vectorised};

/// The squares of a king on files e to h.
pub const BUCKETS: usize = 32;
/// For each kind of piece but the king, the own and the opponent's; and both kings.
const PLANES: usize = 11;
pub const INPUTS: usize = 64 * PLANES;
pub const HEADS: usize = 8;
/// The first layer's units. The last goes straight to the output.
pub const UNITS: usize = 16;
/// So many sums stay in registers while rows are added to them.
pub const STRIP: usize = 128;
/// An activation of 1.
const ONE: i32 = 127;
/// A weight of 1 is two to this power.
const WEIGHT_BITS: u32 = 6;
/// An output of 1, in the network's units.
const OUTPUT_VALUE: i32 = 600;
/// Sums are kept in parts of the network's units, of which so many make one.
const PARTS: i32 = 16;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Strip([i16; STRIP]);

pub struct HalfKa {
    pub biases: Vec<Strip>,
    pub rows: Vec<Strip>,
    /// For each input and head, a value that goes straight to the output.
    pub material: Vec<[i32; HEADS]>,
    pub heads: Vec<Head>,
}

pub struct Head {
    pub first: Layer,
    pub second: Layer,
    pub last: Layer,
}

pub struct Layer {
    pub biases: Vec<i32>,
    /// A row for each unit.
    pub weights: Vec<i16>,
}

/// A position as one side sees it: from its own end, and mirrored so that its king is on files e to h.
struct View {
    bucket: usize,
    planes: [u64; PLANES],
    position: usize,
    head: usize,
    is_mover: bool,
}

/// What both views of a position add up to.
#[derive(Clone, Copy, Default)]
struct Totals {
    first: [i32; UNITS],
    material: i32,
}

/// The sums of the last view.
struct Sums {
    planes: [u64; PLANES],
    strips: Vec<Strip>,
    material: [i32; HEADS],
}

impl HalfKa {
    pub fn blank(width: usize) -> Self {
        Self {
            biases: bytemuck::zeroed_vec(width / STRIP),
            rows: bytemuck::zeroed_vec(BUCKETS * INPUTS * width / STRIP),
            material: bytemuck::zeroed_vec(BUCKETS * INPUTS),
            heads: Vec::new(),
        }
    }

    /// In the network's own units, for the side to move.
    pub fn values(&self, positions: &[&Position]) -> Vec<i32> {
        let mut buckets: [Vec<View>; BUCKETS] = Default::default();
        for side in Color::ALL {
            for (index, position) in positions.iter().enumerate() {
                let view = View::new(position, index, side);
                buckets[view.bucket].push(view);
            }
        }
        let mut totals = vec![Totals::default(); positions.len()];
        for views in &buckets {
            vectorised!(|vectors| self.add_views(vectors, views, &mut totals));
        }
        let value = |(position, totals)| vectorised!(self.heads[head(position)].value(totals));
        positions.iter().copied().zip(totals).map(value).collect()
    }

    /// For the views of one bucket. Neighbours are mostly from one game, and differ by a few pieces.
    #[inline(always)]
    fn add_views(&self, vectors: Vectors, views: &[View], totals: &mut [Totals]) {
        let half = self.biases.len() * STRIP / 2;
        let mut sums = Sums { planes: [0; PLANES], strips: self.biases.clone(), material: [0; HEADS] };
        let mut activations = vec![0; half];
        let mut changes = [Vec::new(), Vec::new()];
        for view in views {
            self.update(vectors, &mut sums, view, &mut changes);
            let (first, second) = cast_slice::<_, i16>(&sums.strips).split_at(half);
            for ((activation, &first), &second) in activations.iter_mut().zip(first).zip(second) {
                *activation = (first.max(0).min(ONE as i16) * second.max(0).min(ONE as i16)) >> 7;
            }
            let totals = &mut totals[view.position];
            let rows = self.heads[view.head].first.weights.chunks(2 * half);
            for (total, row) in totals.first.iter_mut().zip(rows) {
                *total += dot(&activations, if view.is_mover { &row[..half] } else { &row[half..] });
            }
            let material = sums.material[view.head];
            totals.material =
                totals.material.wrapping_add(if view.is_mover { material } else { material.wrapping_neg() });
        }
    }

    /// Brings the sums to a view, by what differs or, if that is more, from an empty board.
    #[inline(always)]
    fn update(&self, vectors: Vectors, sums: &mut Sums, view: &View, [added, removed]: &mut [Vec<usize>; 2]) {
        let differences: u32 = view.planes.iter().zip(sums.planes).map(|(new, old)| (new ^ old).count_ones()).sum();
        if differences > view.planes.iter().map(|plane| plane.count_ones()).sum() {
            sums.planes = [0; PLANES];
            sums.strips.copy_from_slice(&self.biases);
            sums.material = [0; HEADS];
        }
        added.clear();
        removed.clear();
        for (plane, (new, old)) in view.planes.into_iter().zip(sums.planes).enumerate() {
            let inputs = |bits| {
                SquareSet::from_bits(bits).into_iter().map(|square| view.bucket * INPUTS + 64 * plane + square.index())
            };
            added.extend(inputs(new & !old));
            removed.extend(inputs(old & !new));
        }
        sums.planes = view.planes;

        for (inputs, sign) in [(&*added, 1), (&*removed, -1)] {
            for &input in inputs {
                for head in 0..HEADS {
                    sums.material[head] =
                        sums.material[head].wrapping_add(self.material[input][head].wrapping_mul(sign));
                }
            }
        }
        let strips = self.biases.len();
        for (index, strip) in sums.strips.iter_mut().enumerate() {
            let mut lanes = strip.0;
            for input in &*added {
                vectors.add(&mut lanes, &self.rows[input * strips + index].0);
            }
            for input in &*removed {
                vectors.subtract(&mut lanes, &self.rows[input * strips + index].0);
            }
            strip.0 = lanes;
        }
    }
}

impl Head {
    #[inline(always)]
    fn value(&self, totals: Totals) -> i32 {
        let first: [i32; UNITS] = std::array::from_fn(|unit| totals.first[unit].wrapping_add(self.first.biases[unit]));
        let mut inputs = [0; 2 * UNITS];
        for unit in 0..UNITS - 1 {
            inputs[unit] = (i64::from(first[unit]).pow(2) >> (2 * WEIGHT_BITS + 7)).min(ONE.into()) as i16;
            inputs[UNITS - 1 + unit] = clip(first[unit]);
        }
        let second: [i16; 2 * UNITS] = std::array::from_fn(|unit| clip(self.second.sum(unit, &inputs)));
        let shortcut = first[UNITS - 1].wrapping_mul(OUTPUT_VALUE * PARTS) / (ONE << WEIGHT_BITS);
        totals.material / 2 / PARTS + self.last.sum(0, &second).wrapping_add(shortcut) / PARTS
    }
}

impl Layer {
    #[inline(always)]
    fn sum<const N: usize>(&self, unit: usize, inputs: &[i16; N]) -> i32 {
        self.biases[unit].wrapping_add(dot(inputs, &self.weights[unit * N..][..N]))
    }
}

impl View {
    fn new(position: &Position, index: usize, side: Color) -> Self {
        let king = position.king(side).relative_to(side);
        let is_mirrored = king.file() < 4;
        let seen = |squares: SquareSet| {
            let bits = squares.relative_to(side).bits();
            if is_mirrored { bits.reverse_bits().swap_bytes() } else { bits }
        };
        let plane = |plane: usize| match PieceKind::ALL[plane / 2] {
            PieceKind::King => position.by_kind(PieceKind::King),
            kind => position.pieces(if plane.is_multiple_of(2) { side } else { !side }, kind),
        };
        Self {
            bucket: usize::from(4 * (7 - king.rank()) + king.file().min(7 - king.file())),
            planes: std::array::from_fn(|index| seen(plane(index))),
            position: index,
            head: head(position),
            is_mover: side == position.side_to_move(),
        }
    }
}

fn head(position: &Position) -> usize {
    (position.occupied().len() as usize - 1) / 4 % HEADS
}

#[inline(always)]
fn clip(sum: i32) -> i16 {
    (sum >> WEIGHT_BITS).clamp(0, ONE) as i16
}

#[inline(always)]
fn dot(values: &[i16], weights: &[i16]) -> i32 {
    values
        .iter()
        .zip(weights)
        .fold(0, |sum: i32, (&value, &weight)| sum.wrapping_add(i32::from(value) * i32::from(weight)))
}
