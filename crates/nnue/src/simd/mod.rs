//! The arithmetic on rows. It wraps on overflow, so every instruction set gives the same value for any weights.

#![allow(unsafe_code)]

#[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
mod arm;
mod portable;
mod sets;
#[cfg(target_arch = "x86_64")]
mod x86;

use core::marker::PhantomData;

use bytemuck::{Pod, Zeroable};
#[cfg(any(target_arch = "x86_64", all(target_arch = "aarch64", target_feature = "neon")))]
use gambol_board::internal::Kind;
use gambol_board::internal::Set;

pub use self::sets::Sets;
use crate::shape::{FIRST_UNITS, LANES, Quantisation, STRIP, unit_of};

const MOST_SUM: i16 = Quantisation::Narrow.input_scale();

/// One cache line of sums, or of little-endian 16-bit weights.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Block(pub [i16; LANES]);

impl Block {
    pub const ZERO: Self = Self([0; LANES]);

    #[inline(always)]
    fn zip(mut self, other: &impl Lanes, operation: impl Fn(i16, i16) -> i16) -> Self {
        for lane in 0..LANES {
            self.0[lane] = operation(self.0[lane], other.weight(lane));
        }
        self
    }
}

/// The 8-bit weights for a block of sums.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(32))]
pub struct NarrowBlock([i8; LANES]);

/// The weights for a block of sums.
pub trait Lanes: Pod {
    const QUANTISATION: Quantisation;

    fn weight(&self, lane: usize) -> i16;
}

impl Lanes for Block {
    const QUANTISATION: Quantisation = Quantisation::Wide;

    #[inline(always)]
    fn weight(&self, lane: usize) -> i16 {
        i16::from_le(self.0[lane])
    }
}

impl Lanes for NarrowBlock {
    const QUANTISATION: Quantisation = Quantisation::Narrow;

    #[inline(always)]
    fn weight(&self, lane: usize) -> i16 {
        self.0[lane].into()
    }
}

/// The sums that feed one hidden unit, or weights for them.
type Strip = [Block; STRIP / LANES];

/// One side's sums.
#[derive(Clone, Copy)]
pub struct Side<'a> {
    pub pieces: &'a [Block],
    /// What threats add to the last of them.
    pub threats: &'a [Block],
}

/// Hears of each block of sums as it is made, while that is still in registers.
pub trait Sink: Copy {
    /// The same sink, known to have room for so many blocks.
    #[must_use]
    fn fitted(self, blocks: usize) -> Self;

    fn take(&mut self, index: usize, block: Block);

    fn total(self) -> i32;
}

impl Sink for () {
    #[inline(always)]
    fn fitted(self, _: usize) {}

    #[inline(always)]
    fn take(&mut self, _: usize, _: Block) {}

    #[inline(always)]
    fn total(self) -> i32 {
        0
    }
}

/// Sets `sums` to `parent` plus one row and less others, and gives the sink's total. The compiler makes vector code of
/// this and [`combine_many`].
#[inline(always)]
pub fn combine<L: Lanes, const N: usize>(
    sums: &mut [Block],
    parent: &[Block],
    added: &[L],
    mut removed: [&[L]; N],
    sink: impl Sink,
) -> i32 {
    // With one length for all, the loop checks no bounds.
    let blocks = sums.len();
    let parent = &parent[..blocks];
    let added = &added[..blocks];
    for row in &mut removed {
        *row = &row[..blocks];
    }
    let mut sink = sink.fitted(blocks);
    for index in 0..blocks {
        let mut block = parent[index].zip(&added[index], i16::wrapping_add);
        for row in removed {
            block = block.zip(&row[index], i16::wrapping_sub);
        }
        sums[index] = block;
        sink.take(index, block);
    }
    sink.total()
}

/// The same for any number of rows, which `start` finds in `weights`.
#[inline(always)]
pub fn combine_many<L: Lanes, T: Copy>(
    sums: &mut [Block],
    parent: &[Block],
    weights: &[L],
    [added, removed]: [&[T]; 2],
    start: impl Fn(T) -> usize,
    mut sink: impl Sink,
) -> i32 {
    // Four blocks stay in registers while all the rows go by. In an array, the compiler might keep them in memory.
    let in_fours = sums.len() / 4 * 4;
    for first in (0..in_fours).step_by(4) {
        let old = &parent[first..][..4];
        let mut four = Four(old[0], old[1], old[2], old[3]);
        for &row in added {
            four = four.zip(&weights[start(row) + first..], i16::wrapping_add);
        }
        for &row in removed {
            four = four.zip(&weights[start(row) + first..], i16::wrapping_sub);
        }
        four.store(sums, first, &mut sink);
    }
    for index in in_fours..sums.len() {
        let mut block = parent[index];
        for &row in added {
            block = block.zip(&weights[start(row) + index], i16::wrapping_add);
        }
        for &row in removed {
            block = block.zip(&weights[start(row) + index], i16::wrapping_sub);
        }
        sums[index] = block;
        sink.take(index, block);
    }
    sink.total()
}

#[derive(Clone, Copy)]
struct Four(Block, Block, Block, Block);

impl Four {
    #[inline(always)]
    fn zip(self, row: &[impl Lanes], operation: impl Fn(i16, i16) -> i16 + Copy) -> Self {
        let row = &row[..4];
        Self(
            self.0.zip(&row[0], operation),
            self.1.zip(&row[1], operation),
            self.2.zip(&row[2], operation),
            self.3.zip(&row[3], operation),
        )
    }

    #[inline(always)]
    fn store(self, sums: &mut [Block], first: usize, sink: &mut impl Sink) {
        let sums = &mut sums[first..][..4];
        sums[0] = self.0;
        sums[1] = self.1;
        sums[2] = self.2;
        sums[3] = self.3;
        sink.take(first, self.0);
        sink.take(first + 1, self.1);
        sink.take(first + 2, self.2);
        sink.take(first + 3, self.3);
    }
}

/// Adds up each sum, clipped to `most` and squared, times its weight.
#[inline(always)]
pub fn dot_squares<S: Set>(sums: &[Block], weights: &[Block], most: i16) -> i32 {
    match S::KIND {
        // SAFETY: code gets an `S` only on a processor that has it.
        #[cfg(target_arch = "x86_64")]
        Kind::Avx2 => unsafe { x86::dot_squares_avx2(sums, weights, most) },
        // SAFETY: likewise.
        #[cfg(target_arch = "x86_64")]
        Kind::Avx512 => unsafe { x86::dot_squares_avx512(sums, weights, most) },
        // SAFETY: likewise.
        #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
        Kind::Neon => unsafe { arm::dot_squares(sums, weights, most) },
        _ => portable::dot_squares(sums, weights, most),
    }
}

/// [`dot_squares`] as a sink, which saves a pass over the sums.
pub struct DotSquares<'a, S> {
    weights: &'a [Block],
    most: i16,
    /// Vector code keeps a total in each lane.
    totals: [i32; LANES / 2],
    set: PhantomData<S>,
}

impl<S> Clone for DotSquares<'_, S> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<S> Copy for DotSquares<'_, S> {}

impl<'a, S: Set> DotSquares<'a, S> {
    #[inline(always)]
    pub const fn new(weights: &'a [Block], most: i16) -> Self {
        Self { weights, most, totals: [0; LANES / 2], set: PhantomData }
    }
}

impl<S: Set> Sink for DotSquares<'_, S> {
    #[inline(always)]
    fn fitted(self, blocks: usize) -> Self {
        Self { weights: &self.weights[..blocks], ..self }
    }

    #[inline(always)]
    fn take(&mut self, index: usize, block: Block) {
        let weights = self.weights[index];
        match S::KIND {
            // SAFETY: code gets an `S` only on a processor that has it.
            #[cfg(target_arch = "x86_64")]
            Kind::Avx2 => self.totals = unsafe { x86::add_squares_avx2(self.totals, block, weights, self.most) },
            // SAFETY: likewise.
            #[cfg(target_arch = "x86_64")]
            Kind::Avx512 => self.totals = unsafe { x86::add_squares_avx512(self.totals, block, weights, self.most) },
            _ => self.totals[0] = self.totals[0].wrapping_add(dot_squares::<S>(&[block], &[weights], self.most)),
        }
    }

    #[inline(always)]
    fn total(self) -> i32 {
        self.totals.into_iter().fold(0, i32::wrapping_add)
    }
}

/// The integer sums of the first hidden layer. Every square counts twice: for the first unit, and for its strip's.
///
/// `weights` has a row for each side's share in the first unit, and then one for each side's share in the strips'.
#[inline(always)]
pub fn first_layer<S: Set>(sides: [Side; 2], weights: &[Block]) -> [i32; FIRST_UNITS] {
    match S::KIND {
        // SAFETY: code gets an `S` only on a processor that has it.
        #[cfg(target_arch = "x86_64")]
        Kind::Avx2 => unsafe {
            x86::add_up_avx2(&first_layer_parts(sides, weights, |sums, rows| x86::weigh_strip_avx2(sums, rows)))
        },
        // SAFETY: likewise.
        #[cfg(target_arch = "x86_64")]
        Kind::Avx512 => unsafe {
            x86::add_up_avx512(&first_layer_parts(sides, weights, |sums, rows| x86::weigh_strip_avx512(sums, rows)))
        },
        _ => first_layer_parts(sides, weights, portable::weigh_strip).map(|[total]| total),
    }
}

/// The sums of [`first_layer`], each in `N` parts, which vector code keeps in its lanes.
///
/// `weigh_strip` gives the total of a strip's squares by each of two rows of weights.
#[inline(always)]
fn first_layer_parts<const N: usize>(
    sides: [Side; 2],
    weights: &[Block],
    weigh_strip: impl Fn(&Strip, [&Strip; 2]) -> [[i32; N]; 2],
) -> [[i32; N]; FIRST_UNITS] {
    let strips = sides[0].pieces.as_chunks::<2>().0.len();
    let weights: &[Strip] = weights.as_chunks().0;
    let mut of_first = [0; N];
    let mut of_strips = [[0; N]; FIRST_UNITS];
    for (side, Side { pieces, threats }) in sides.into_iter().enumerate() {
        let pieces: &[Strip] = &pieces.as_chunks().0[..strips];
        let threats: &[Strip] = threats.as_chunks().0;
        let to_first = &weights[side * strips..][..strips];
        let to_strip = &weights[(2 + side) * strips..][..strips];
        for strip in 0..strips {
            let mut sums = pieces[strip];
            if let Some([low, high]) = threats.get((strip + threats.len()).wrapping_sub(strips)) {
                sums = [sums[0].zip(low, i16::wrapping_add), sums[1].zip(high, i16::wrapping_add)];
            }
            let [for_first, for_strip] = weigh_strip(&sums, [&to_first[strip], &to_strip[strip]]);
            add_parts(&mut of_first, for_first);
            add_parts(&mut of_strips[unit_of(strip, side)], for_strip);
        }
    }
    add_parts(&mut of_strips[0], of_first);
    of_strips
}

#[inline(always)]
fn add_parts<const N: usize>(totals: &mut [i32; N], parts: [i32; N]) {
    for (total, part) in totals.iter_mut().zip(parts) {
        *total = total.wrapping_add(part);
    }
}

/// A bit for each word that is not zero. They are at most 32, and a multiple of four.
#[inline(always)]
pub fn non_zero<S: Set>(words: &[u64]) -> u32 {
    match S::KIND {
        // SAFETY: code gets an `S` only on a processor that has it.
        #[cfg(target_arch = "x86_64")]
        Kind::Avx2 | Kind::Avx512 => unsafe { x86::non_zero_avx2(words) },
        _ => words.iter().rev().fold(0, |bits, &word| bits << 1 | u32::from(word != 0)),
    }
}

#[cfg(test)]
mod tests {
    use std::vec::Vec;

    use gambol_board::internal::{Instructions, Job};

    use super::*;

    /// Two rows of sums, a row of output weights, and four rows for a hidden layer.
    #[derive(Clone, Copy)]
    struct Arithmetic<'a>([&'a [Block]; 3], &'a [Block]);

    impl Job for Arithmetic<'_> {
        type Output = (i32, [i32; FIRST_UNITS]);

        #[inline(always)]
        fn run<S: Set>(self) -> Self::Output {
            let Self([own, other, outputs], weights) = self;
            let sides = [Side { pieces: own, threats: &other[..2] }, Side { pieces: other, threats: &own[..2] }];
            (dot_squares::<S>(own, outputs, 255), first_layer::<S>(sides, weights))
        }
    }

    #[test]
    fn every_instruction_set_gives_the_portable_value() {
        let mut random = fastrand::Rng::with_seed(1);
        for (blocks, sums) in
            [(4, -100..=100), (12, -900..=200), (16, 127..=127), (8, -5..=0), (32, i16::MIN..=i16::MAX)]
        {
            let mut block = || Block(core::array::from_fn(|_| random.i16(sums.clone())));
            let rows: [Vec<_>; 3] = core::array::from_fn(|_| (0..blocks).map(|_| block()).collect());
            let mut weights = std::vec![Block::ZERO; 4 * blocks];
            random.fill(bytemuck::cast_slice_mut(&mut weights));
            let job = Arithmetic(rows.each_ref().map(Vec::as_slice), &weights);
            for instructions in Instructions::available() {
                assert_eq!(instructions.run(job), Instructions::PORTABLE.run(job), "{instructions:?}");
            }
        }
    }
}
