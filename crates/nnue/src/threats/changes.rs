//! The threat inputs in which two boards differ.

use gambol_board::SquareSet;
use gambol_board::internal::Set;

use super::{Threats, input, piece_code};
use crate::board::Board;
use crate::shape::THREAT_PLANES;
use crate::simd;

/// No board has more threat inputs. As a power of two, it makes a cheap bound for an index.
const MOST_INPUTS: usize = (32 * THREAT_PLANES).next_power_of_two();

/// A board with its threats. The default is an empty one.
#[derive(Clone)]
pub struct Survey {
    board: Board,
    threats: Threats,
    /// Only those of occupied squares mean anything.
    piece_codes: [u8; 64],
}

impl Default for Survey {
    fn default() -> Self {
        Self { board: Board::default(), threats: Threats::default(), piece_codes: [0; 64] }
    }
}

impl Survey {
    /// Becomes that of a board. The more like it the other is, the quicker.
    #[inline(always)]
    pub fn derive<S: Set>(&mut self, board: &Board, other: &Self) {
        self.board = *board;
        self.threats.find::<S>(board);
        self.piece_codes = other.piece_codes;
        for square in board.only_here(&other.board) {
            self.piece_codes[square.index()] = piece_code(board, square);
        }
    }
}

/// The inputs that are added, and those that are removed.
#[derive(Clone)]
pub struct Changes {
    inputs: [[u16; MOST_INPUTS]; 2],
    counts: [usize; 2],
}

impl Changes {
    pub const NONE: Self = Self { inputs: [[0; MOST_INPUTS]; 2], counts: [0; 2] };

    #[inline(always)]
    pub fn find<S: Set>(&mut self, new: &Survey, old: &Survey) {
        let mut added = Queue::only_in::<S>(new, old);
        let mut removed = Queue::only_in::<S>(old, new);
        let mut counts = [0; 2];
        // One loop for all planes of both, since the processor cannot foresee the end of any.
        while added.planes_left | removed.planes_left != 0 {
            added.move_one(&mut self.inputs[0], &mut counts[0]);
            removed.move_one(&mut self.inputs[1], &mut counts[1]);
        }
        self.counts = counts;
    }

    #[inline(always)]
    pub fn lists(&self) -> [&[u16]; 2] {
        [&self.inputs[0][..self.counts[0]], &self.inputs[1][..self.counts[1]]]
    }
}

/// The inputs of one board that are yet to be listed.
struct Queue<'a> {
    /// Filled up with empty ones, so that each bit of `planes_left` has one.
    planes: [u64; 32],
    /// A bit for each that is not empty.
    planes_left: u32,
    piece_codes: &'a [u8; 64],
}

impl<'a> Queue<'a> {
    #[inline(always)]
    fn only_in<S: Set>(survey: &'a Survey, other: &Survey) -> Self {
        // Another piece on the same square has other inputs.
        let unchanged: SquareSet = !survey.board.difference(&other.board);
        let mut planes = [0; 32];
        for ((only, &here), &there) in planes.iter_mut().zip(&survey.threats.0).zip(&other.threats.0) {
            *only = (here - (there & unchanged)).bits();
        }
        let planes_left = simd::non_zero::<S>(&planes[..THREAT_PLANES.next_multiple_of(4)]);
        Self { planes, planes_left, piece_codes: &survey.piece_codes }
    }

    /// Once it is empty, it writes nonsense beyond the list's end, which is quicker than to ask.
    #[inline(always)]
    fn move_one(&mut self, list: &mut [u16; MOST_INPUTS], count: &mut usize) {
        let index = self.planes_left.trailing_zeros() as usize % 32;
        let plane = self.planes[index];
        let square = plane.trailing_zeros() as usize % 64;
        list[*count % MOST_INPUTS] = input(index, self.piece_codes[square], square);
        *count += usize::from(plane != 0);

        let rest = plane & plane.wrapping_sub(1);
        self.planes[index] = rest;
        self.planes_left &= !(u32::from(rest == 0) << index);
    }
}
