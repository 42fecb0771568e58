//! The sums of the input weights, brought from board to board by what differs.

use alloc::boxed::Box;
use alloc::vec;
use alloc::vec::Vec;

use gambol_board::Color;

use crate::Network;
use crate::board::Board;
use crate::inputs::Perspective;
use crate::shape::INPUTS;
use crate::simd::{self, Block, Lanes};

type Sums = Box<[Block]>;

/// One ply of the line under search.
#[derive(Clone)]
struct Frame {
    board: Board,
    /// Whether the rest belongs to `board` yet.
    is_ready: bool,
    perspectives: [Perspective; 2],
    sums: [Sums; 2],
}

/// The last board that was summed from one perspective ("Finny table").
#[derive(Clone)]
struct Cached {
    board: Board,
    sums: Sums,
}

/// Every set of sums is kept with the board that it belongs to, so any order of calls gives the right value.
#[derive(Clone)]
pub struct Accumulators {
    frames: Vec<Frame>,
    ply: usize,
    cache: Vec<Cached>,
    /// The sums of an empty board.
    biases: Sums,
}

impl Accumulators {
    pub fn new(network: &Network) -> Self {
        let mut biases = Sums::from(vec![Block::ZERO; network.blocks()]);
        if !network.biases().is_empty() {
            simd::adjust(&mut biases, [network.biases()], []);
        }
        let board = Board::default();
        let cache = vec![Cached { board, sums: biases.clone() }; 4 * network.king_buckets().count()];
        let sums = [biases.clone(), biases.clone()];
        let root = Frame { board, is_ready: false, perspectives: Default::default(), sums };
        Self { frames: vec![root], ply: 0, cache, biases }
    }

    pub const fn return_to_root(&mut self) {
        self.ply = 0;
    }

    /// Only notes the board that is left: many are never evaluated, nor is anything after them.
    #[inline(always)]
    pub fn push(&mut self, before: Board) {
        self.show(before);
        self.ply += 1;
        if self.ply == self.frames.len() {
            self.grow();
        }
    }

    #[inline(always)]
    pub const fn pop(&mut self) {
        self.ply = self.ply.saturating_sub(1);
    }

    #[cold]
    fn grow(&mut self) {
        self.frames.extend_from_within(..1);
    }

    #[inline(always)]
    fn show(&mut self, board: Board) {
        let frame = &mut self.frames[self.ply];
        frame.is_ready &= frame.board.difference(&board).is_empty();
        frame.board = board;
    }

    /// A board's sums: the mover's, and the other side's.
    #[inline(always)]
    pub fn sums<L: Lanes>(&mut self, network: &Network, board: Board, mover: Color) -> [&[Block]; 2] {
        self.show(board);
        let last_ready = self.frames[..=self.ply].iter().rposition(|frame| frame.is_ready);
        for ply in last_ready.map_or(0, |ply| ply + 1)..=self.ply {
            self.update::<L>(network, ply);
        }
        let sums = &self.frames[self.ply].sums;
        [&sums[mover.index()], &sums[(!mover).index()]]
    }

    /// Makes a frame ready, from the ready one before it or, if the king has changed the perspective, from the cache.
    #[inline(always)]
    fn update<L: Lanes>(&mut self, network: &Network, ply: usize) {
        let (earlier, [frame, ..]) = self.frames.split_at_mut(ply) else { return };
        for side in Color::ALL {
            let perspective = network.king_buckets().perspective(side, frame.board.king(side));
            let inputs = Inputs::<L> { rows: network.input_rows(), biases: &self.biases, perspective };
            let sums = &mut frame.sums[side.index()];
            if let Some(parent) = earlier.last().filter(|parent| parent.perspectives[side.index()] == perspective) {
                inputs.derive(sums, &frame.board, &parent.sums[side.index()], &parent.board);
            } else {
                let cached = &mut self.cache[perspective.index()];
                inputs.change(&mut cached.sums, &cached.board, &frame.board);
                cached.board = frame.board;
                sums.copy_from_slice(&cached.sums);
            }
            frame.perspectives[side.index()] = perspective;
        }
        frame.is_ready = true;
    }
}

/// The input rows of one perspective.
#[derive(Clone, Copy)]
struct Inputs<'a, L> {
    /// Those of all buckets.
    rows: &'a [L],
    biases: &'a [Block],
    perspective: Perspective,
}

impl<'a, L: Lanes> Inputs<'a, L> {
    /// The rows of the pieces that `board` has and `other` has not.
    #[inline(always)]
    fn only_on(self, board: &Board, other: &Board) -> impl ExactSizeIterator<Item = &'a [L]> {
        (board.difference(other) & board.occupied()).into_iter().map(
            #[inline(always)]
            move |square| {
                let row = self.perspective.bucket() * INPUTS + board.input(square, self.perspective);
                &self.rows[row * self.biases.len()..][..self.biases.len()]
            },
        )
    }

    /// A quiet move or a capture takes one pass over the sums.
    #[inline(always)]
    fn derive(self, sums: &mut [Block], board: &Board, parent_sums: &[Block], parent: &Board) {
        let mut added = self.only_on(board, parent);
        let mut removed = self.only_on(parent, board);
        let is_one_move = (added.len() == 1) & (removed.len() <= 2);
        if is_one_move && let (Some(to), Some(from)) = (added.next(), removed.next()) {
            match removed.next() {
                None => simd::combine(sums, parent_sums, to, [from]),
                Some(victim) => simd::combine(sums, parent_sums, to, [from, victim]),
            }
        } else {
            sums.copy_from_slice(parent_sums);
            self.change(sums, parent, board);
        }
    }

    #[inline(always)]
    fn change(self, sums: &mut [Block], old: &Board, new: &Board) {
        let mut added = self.only_on(new, old);
        let mut removed = self.only_on(old, new);
        if removed.len() > new.occupied().len() as usize - added.len() {
            // Fewer pieces stay than go, so starting afresh is quicker.
            sums.copy_from_slice(self.biases);
            for row in self.only_on(new, &Board::default()) {
                simd::adjust(sums, [row], []);
            }
            return;
        }
        loop {
            match (added.next(), removed.next()) {
                (Some(to), Some(from)) => simd::adjust(sums, [to], [from]),
                (Some(to), None) => simd::adjust(sums, [to], []),
                (None, Some(from)) => simd::adjust(sums, [], [from]),
                (None, None) => break,
            }
        }
    }
}
