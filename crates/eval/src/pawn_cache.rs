//! Remembers the terms that depend on kings and pawns alone.

use alloc::boxed::Box;
use alloc::vec;

use gambol_board::PieceKind::{King, Pawn};
use gambol_board::{Color, SquareSet};

use crate::sink::{Adder, Sums};
use crate::terms::{self, Structure};
use crate::{Placement, Weights};

const BITS: u32 = 14;

/// The key is the whole of what the terms read, so an entry is never mistaken for another.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct Entry {
    /// Each side's king and pawns, and both kings.
    key: [SquareSet; 3],
    sums: Sums,
    structure: Structure,
}

#[derive(Clone)]
pub(crate) struct PawnCache(Box<[Entry]>);

impl PawnCache {
    pub fn new() -> Self {
        Self(vec![Entry::default(); 1 << BITS].into())
    }

    #[inline(always)]
    pub fn get(&mut self, placement: &Placement, weights: &Weights) -> (Sums, Structure) {
        let pieces = placement.by_kind(Pawn) | placement.by_kind(King);
        let key = [
            pieces & placement.by_color(Color::White),
            pieces & placement.by_color(Color::Black),
            placement.by_kind(King),
        ];
        let hash = key[0].bits().wrapping_mul(0x9E37_79B9_7F4A_7C15)
            ^ key[1].bits().swap_bytes().wrapping_mul(0xC2B2_AE3D_27D4_EB4F);
        let entry = &mut self.0[(hash >> (64 - BITS)) as usize];
        if !((entry.key[0] ^ key[0]) | (entry.key[1] ^ key[1]) | (entry.key[2] ^ key[2])).is_empty() {
            let mut adder = Adder::new(weights, Sums::default());
            let structure = terms::kings_and_pawns(placement, &mut adder);
            *entry = Entry { key, sums: adder.sums, structure };
        }
        (entry.sums, entry.structure)
    }
}
