//! The sums of the threat inputs' rows. They are kept apart from the pieces', since no king bucket applies to them.

use alloc::vec;

use gambol_board::Color;

use super::Sums;
use crate::Network;
use crate::board::Board;
use crate::simd::{self, Block};
use crate::threats::{MOST_THREATS, Threats};

/// Room for the inputs that are added, and for those that are removed.
pub type Room = [[u16; MOST_THREATS]; 2];

#[derive(Clone)]
pub struct ThreatSums {
    board: Board,
    threats: Threats,
    flips: [u16; 2],
    /// For White and for Black.
    pub sums: [Sums; 2],
}

impl ThreatSums {
    /// Those of an empty board.
    pub fn new(network: &Network) -> Self {
        let zeros = Sums::from(vec![Block::ZERO; network.threat_blocks()]);
        Self { board: Board::default(), threats: Threats::default(), flips: [0; 2], sums: [zeros.clone(), zeros] }
    }

    /// Sums a board from any other.
    #[inline(always)]
    pub fn derive(&mut self, network: &Network, board: &Board, parent: &Self, empty: &Self, room: &mut Room) {
        let blocks = network.threat_blocks();
        if blocks == 0 {
            return;
        }
        self.board = *board;
        self.threats = Threats::of(board);
        for side in Color::ALL {
            self.flips[side.index()] = network.king_buckets().perspective(side, board.king(side)).threat_flip();
        }

        // When a king crosses the middle, its side sees every input mirrored.
        let parent = if self.flips == parent.flips { parent } else { empty };
        let changed = board.difference(&parent.board);
        let [for_added, for_removed] = room;
        let added = self.threats.only_here(&parent.threats, changed).list(board, for_added);
        let removed = parent.threats.only_here(&self.threats, changed).list(&parent.board, for_removed);
        for ((sums, parent_sums), flip) in self.sums.iter_mut().zip(&parent.sums).zip(self.flips) {
            let start = |input: u16| usize::from(input ^ flip) * blocks;
            simd::combine_many(sums, parent_sums, network.threat_rows(), [added, removed], start, ());
        }
    }
}
