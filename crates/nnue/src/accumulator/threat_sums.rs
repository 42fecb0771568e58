//! The sums of the threat inputs' rows. They are kept apart from the pieces', since no king bucket applies to them.

use alloc::vec;

use gambol_board::Color;
use gambol_board::internal::{Instructions, Job, Set};

use super::Sums;
use crate::Network;
use crate::board::Board;
use crate::simd::{self, Block};
use crate::threats::{Changes, Survey};

#[derive(Clone)]
pub struct ThreatSums {
    survey: Survey,
    flips: [u16; 2],
    /// For White and for Black.
    pub sums: [Sums; 2],
}

impl ThreatSums {
    /// Those of an empty board.
    pub fn new(network: &Network) -> Self {
        let zeros = Sums::from(vec![Block::ZERO; network.threat_blocks()]);
        Self { survey: Survey::default(), flips: [0; 2], sums: [zeros.clone(), zeros] }
    }

    /// Sums a board from any other, if the network sees threats.
    #[inline(always)]
    pub fn derive<S: Set>(&mut self, network: &Network, board: &Board, parent: Option<&Self>, scratch: &mut Scratch) {
        if network.threat_blocks() > 0 {
            Instructions::of::<S>().run(Derivation { network, new: self, board, parent, scratch });
        }
    }
}

/// What all derivations share.
#[derive(Clone)]
pub struct Scratch {
    empty: ThreatSums,
    changes: Changes,
}

impl Scratch {
    pub fn new(network: &Network) -> Self {
        Self { empty: ThreatSums::new(network), changes: Changes::NONE }
    }
}

/// As a job of its own it is compiled once for each instruction set, and not again for each caller.
struct Derivation<'a> {
    network: &'a Network,
    new: &'a mut ThreatSums,
    board: &'a Board,
    parent: Option<&'a ThreatSums>,
    scratch: &'a mut Scratch,
}

impl Job for Derivation<'_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Set>(self) {
        let Self { network, new, board, parent, scratch: Scratch { empty, changes } } = self;
        for side in Color::ALL {
            new.flips[side.index()] = network.king_buckets().perspective(side, board.king(side)).threat_flip();
        }
        // When a king crosses the middle, its side sees every input mirrored.
        let parent = parent.filter(|parent| parent.flips == new.flips).unwrap_or(empty);
        new.survey.derive::<S>(board, &parent.survey);
        changes.find::<S>(&new.survey, &parent.survey);

        let blocks = network.threat_blocks();
        for ((sums, parent_sums), flip) in new.sums.iter_mut().zip(&parent.sums).zip(new.flips) {
            let start = |input: u16| usize::from(input ^ flip) * blocks;
            simd::combine_many(sums, parent_sums, network.threat_rows(), changes.lists(), start, ());
        }
    }
}
