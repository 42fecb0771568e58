//! The sums for a search that tells of no moves. Its line is guessed from the boards that it asks about.

use gambol_board::Color;
use gambol_board::internal::Set;

use super::{Accumulators, Inputs, Sums, ThreatSums, sides};
use crate::Network;
use crate::board::Board;
use crate::inputs::Perspective;
use crate::simd::{Lanes, Side, Sink};

/// Twice as many would save only a fiftieth of the rows.
const SLOTS: usize = 8;

/// A ring of boards with their sums. A new board is summed from the one most like it, and takes the slot after that.
/// So the ring comes to hold the end of the search's line, and after a jump back the parent is still there.
#[derive(Clone)]
pub struct Recent {
    boards: [Board; SLOTS],
    perspectives: [[Perspective; 2]; SLOTS],
    sums: [[Sums; 2]; SLOTS],
    threats: [ThreatSums; SLOTS],
    latest: usize,
}

impl Recent {
    pub fn new(biases: &Sums, no_threats: &ThreatSums) -> Self {
        Self {
            boards: Default::default(),
            perspectives: Default::default(),
            sums: core::array::from_fn(|_| [biases.clone(), biases.clone()]),
            threats: core::array::from_fn(|_| no_threats.clone()),
            latest: 0,
        }
    }

    /// The slot that differs on the fewest squares. Of equals it takes the earliest in the line, so that a parent wins
    /// over a sibling.
    #[inline(always)]
    fn nearest(&self, board: &Board) -> usize {
        let mut best = usize::MAX;
        for (slot, other) in self.boards.iter().enumerate() {
            let place_in_line = (slot + SLOTS - 1 - self.latest) % SLOTS;
            best = best.min(other.difference(board).len() as usize * SLOTS + place_in_line);
        }
        (best + self.latest + 1) % SLOTS
    }
}

impl Accumulators {
    /// The sums of any board: the mover's, and the other side's. Each goes through its sink as it is made, and the
    /// total of both comes with them.
    #[inline(always)]
    pub fn sums_from_recent<S: Set, L: Lanes>(
        &mut self,
        network: &Network,
        board: Board,
        mover: Color,
        sinks: [impl Sink; 2],
    ) -> ([Side<'_>; 2], i32) {
        let Self { recent, cache, biases, scratch, .. } = self;
        let parent = recent.nearest(&board);
        let slot = (parent + 1) % SLOTS;
        let (Ok([parent_sums, sums]), Ok([parent_threats, threats])) =
            (recent.sums.get_disjoint_mut([parent, slot]), recent.threats.get_disjoint_mut([parent, slot]))
        else {
            unreachable!("a slot does not follow itself")
        };
        threats.derive::<S>(network, &board, Some(parent_threats), scratch);
        let rows = network.input_rows();
        let mut total: i32 = 0;
        for side in Color::ALL {
            let perspective = network.king_buckets().perspective(side, board.king(side));
            let inputs = Inputs::<L> { rows, biases, perspective };
            let sums = &mut sums[side.index()];
            let sink = sinks[usize::from(side != mover)];
            total = total.wrapping_add(if recent.perspectives[parent][side.index()] == perspective {
                inputs.derive(sums, &board, &parent_sums[side.index()], &recent.boards[parent], sink)
            } else {
                inputs.refresh(sums, &board, cache, sink)
            });
            recent.perspectives[slot][side.index()] = perspective;
        }
        recent.boards[slot] = board;
        recent.latest = slot;
        (sides(sums, threats, mover), total)
    }
}
