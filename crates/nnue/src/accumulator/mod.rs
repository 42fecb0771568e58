//! The sums of the input weights, brought from board to board by what differs.

mod recent;
mod threat_sums;

use alloc::boxed::Box;
use alloc::vec;
use alloc::vec::Vec;

use gambol_board::internal::Set;
use gambol_board::{Color, Square, SquareSet};

use self::recent::Recent;
use self::threat_sums::{Scratch, ThreatSums};
use crate::Network;
use crate::board::Board;
use crate::inputs::Perspective;
use crate::shape::INPUTS;
use crate::simd::{self, Block, Lanes, Side, Sink};

const MOST_PIECES: usize = 32;

type Sums = Box<[Block]>;

/// One ply of the line under search.
#[derive(Clone)]
struct Frame {
    board: Board,
    /// Whether the rest belongs to `board` yet.
    is_ready: bool,
    perspectives: [Perspective; 2],
    sums: [Sums; 2],
    threats: ThreatSums,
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
    recent: Recent,
    cache: Vec<Cached>,
    /// The sums of an empty board.
    biases: Sums,
    scratch: Box<Scratch>,
}

impl Accumulators {
    pub fn new(network: &Network) -> Self {
        let mut biases = Sums::from(vec![Block::ZERO; network.blocks()]);
        for (sums, stored) in biases.iter_mut().zip(network.biases()) {
            sums.0 = stored.0.map(i16::from_le);
        }
        let board = Board::default();
        let cache = vec![Cached { board, sums: biases.clone() }; 4 * network.king_buckets().count()];
        let sums = [biases.clone(), biases.clone()];
        let threats = ThreatSums::new(network);
        let recent = Recent::new(&biases, &threats);
        let root = Frame { board, is_ready: false, perspectives: Default::default(), sums, threats };
        Self { frames: vec![root], ply: 0, recent, cache, biases, scratch: Box::new(Scratch::new(network)) }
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

    /// The sums of the board that ends the line: the mover's, and the other side's.
    #[inline(always)]
    pub fn sums<S: Set, L: Lanes>(&mut self, network: &Network, board: Board, mover: Color) -> [Side<'_>; 2] {
        self.show(board);
        let mut ready = self.frames[..=self.ply].iter().rposition(|frame| frame.is_ready);
        for ply in ready.map_or(0, |ply| ply + 1)..=self.ply {
            // After a null move, the sums before it serve.
            if ready.is_none_or(|ready| !self.frames[ready].board.difference(&self.frames[ply].board).is_empty()) {
                self.update::<S, L>(network, ply, ready);
                ready = Some(ply);
            }
        }
        let frame = &self.frames[ready.unwrap_or(0)];
        sides(&frame.sums, &frame.threats, mover)
    }

    /// Makes a frame ready, from an earlier one that is or, if the king has changed the perspective, from the cache.
    #[inline(always)]
    fn update<S: Set, L: Lanes>(&mut self, network: &Network, ply: usize, ready: Option<usize>) {
        let (earlier, [frame, ..]) = self.frames.split_at_mut(ply) else { return };
        let parent = ready.map(|ready| &earlier[ready]);
        frame.threats.derive::<S>(network, &frame.board, parent.map(|parent| &parent.threats), &mut self.scratch);
        for side in Color::ALL {
            let perspective = network.king_buckets().perspective(side, frame.board.king(side));
            let inputs = Inputs::<L> { rows: network.input_rows(), biases: &self.biases, perspective };
            let sums = &mut frame.sums[side.index()];
            if let Some(parent) = parent.filter(|parent| parent.perspectives[side.index()] == perspective) {
                inputs.derive(sums, &frame.board, &parent.sums[side.index()], &parent.board, ());
            } else {
                inputs.refresh(sums, &frame.board, &mut self.cache, ());
            }
            frame.perspectives[side.index()] = perspective;
        }
        frame.is_ready = true;
    }
}

/// The mover's sums, and the other side's.
#[inline(always)]
fn sides<'a>(sums: &'a [Sums; 2], threats: &'a ThreatSums, mover: Color) -> [Side<'a>; 2] {
    let of = |side: Color| Side { pieces: &sums[side.index()], threats: &threats.sums[side.index()] };
    [of(mover), of(!mover)]
}

/// The input rows of one perspective.
#[derive(Clone, Copy)]
struct Inputs<'a, L> {
    /// Those of all buckets.
    rows: &'a [L],
    biases: &'a [Block],
    perspective: Perspective,
}

impl<L: Lanes> Inputs<'_, L> {
    /// Where the row of the piece on an occupied square starts.
    #[inline(always)]
    fn start(self, board: &Board, square: Square) -> usize {
        (self.perspective.bucket() * INPUTS + board.input(square, self.perspective)) * self.biases.len()
    }

    /// Sums a board from another, and gives the sink's total.
    #[inline(always)]
    fn derive(self, sums: &mut [Block], board: &Board, parent_sums: &[Block], parent: &Board, sink: impl Sink) -> i32 {
        let mut added = board.only_here(parent).into_iter();
        let mut removed = parent.only_here(board).into_iter();
        let is_one_move = (added.len() == 1) & (removed.len() <= 2);
        if is_one_move && let (Some(to), Some(from)) = (added.next(), removed.next()) {
            let to = &self.rows[self.start(board, to)..];
            let from = &self.rows[self.start(parent, from)..];
            return match removed.next() {
                None => simd::combine(sums, parent_sums, to, [from], sink),
                Some(victim) => {
                    simd::combine(sums, parent_sums, to, [from, &self.rows[self.start(parent, victim)..]], sink)
                }
            };
        }
        self.derive_from_afar(sums, board, parent_sums, parent, sink)
    }

    /// Works from the last board that was summed from this perspective.
    #[inline(always)]
    fn refresh(self, sums: &mut [Block], board: &Board, cache: &mut [Cached], sink: impl Sink) -> i32 {
        let cached = &mut cache[self.perspective.index()];
        let total = self.derive_from_afar(sums, board, &cached.sums, &cached.board, sink);
        cached.board = *board;
        cached.sums.copy_from_slice(sums);
        total
    }

    #[inline(always)]
    fn derive_from_afar(
        self,
        sums: &mut [Block],
        new: &Board,
        old_sums: &[Block],
        old: &Board,
        sink: impl Sink,
    ) -> i32 {
        let mut added = new.only_here(old);
        let mut removed = old.only_here(new);
        let mut base = old_sums;
        if removed.len() > new.occupied().len() - added.len() {
            // Fewer pieces stay than go, so starting afresh is quicker.
            added = new.occupied();
            removed = SquareSet::EMPTY;
            base = self.biases;
        }
        let mut room = [[0; MOST_PIECES]; 2];
        let [for_added, for_removed] = &mut room;
        let starts = [self.list(new, added, for_added), self.list(old, removed, for_removed)];
        simd::combine_many(sums, base, self.rows, starts, |start| start as usize, sink)
    }

    /// Where the rows of the pieces on some squares start.
    #[inline(always)]
    fn list<'b>(self, board: &Board, squares: SquareSet, room: &'b mut [u32; MOST_PIECES]) -> &'b [u32] {
        for (start, square) in room.iter_mut().zip(squares) {
            *start = self.start(board, square) as u32;
        }
        &room[..squares.len() as usize]
    }
}
