//! Correction history: how far the evaluator has been wrong in positions like this one.

use gambol_board::{Color, PieceKind, Position};

use crate::ordering::{Counter, PieceTo, boxed};

const SLOTS: usize = 1 << 14;
const FEATURES: usize = 5;

/// Where a position's features point in the tables.
#[derive(Clone, Copy, Default)]
pub struct Features([u16; FEATURES]);

impl Features {
    /// The pawns, each side's pieces, the kings with the minor pieces, and the last two moves.
    #[inline]
    pub fn new(position: &Position, last_moves: [PieceTo; 2]) -> Self {
        let pieces = |side| (position.by_color(side) - position.by_kind(PieceKind::Pawn)).bits();
        let minors = position.by_kind(PieceKind::Knight) | position.by_kind(PieceKind::Bishop);
        let features = [
            position.pawn_key(),
            pieces(Color::White),
            pieces(Color::Black),
            (minors | position.by_kind(PieceKind::King)).bits(),
            (last_moves[0].index() << 10 | last_moves[1].index()) as u64,
        ];
        Self(features.map(|bits| ((bits ^ bits >> 29).wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 50) as u16))
    }
}

/// By feature, slot and side to move.
pub struct Corrections([Box<[[Counter; 2]; SLOTS]>; FEATURES]);

impl Corrections {
    pub fn new() -> Self {
        Self(std::array::from_fn(|_| boxed([Counter::default(); 2])))
    }

    /// Starts fetching what [`get`](Self::get) will read.
    #[inline]
    pub fn prefetch(&self, features: Features) {
        for (table, slot) in self.0.iter().zip(features.0) {
            prefetch_index::prefetch_index(table.as_slice(), usize::from(slot));
        }
    }

    /// In centipawns, for the side to move.
    #[inline]
    pub fn get(&self, side: Color, features: Features) -> i32 {
        const WEIGHTS: [i32; FEATURES] = [5, 4, 4, 3, 4];
        let counter = |feature: usize| self.0[feature][usize::from(features.0[feature]) % SLOTS][side.index()];
        (0..FEATURES).map(|feature| WEIGHTS[feature] * counter(feature).get()).sum::<i32>() / 1536
    }

    /// Learns that a search of this many plies came out `error` above the corrected evaluation.
    #[inline]
    pub fn learn(&mut self, side: Color, features: Features, error: i32, plies: i32) {
        let change = (2 * error * plies).clamp(-Counter::LIMIT / 4, Counter::LIMIT / 4);
        for (table, slot) in self.0.iter_mut().zip(features.0) {
            table[usize::from(slot) % SLOTS][side.index()].add(change);
        }
    }
}
