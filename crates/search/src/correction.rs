//! Correction history: how far the evaluator has been wrong in positions like this one.

use std::sync::Arc;

use gambol_board::PieceKind::{Bishop, King, Knight, Pawn, Queen, Rook};
use gambol_board::{Color, Move, PieceKind, Position};

use crate::Parameters;
use crate::ordering::{HistoryScore, PieceTo, SharedScore, shared};

const SLOTS: usize = 1 << 14;
const FEATURES: usize = 6;

/// A material key: four bits for each side's count of each kind.
#[derive(Clone, Copy)]
pub struct Material(u64);

impl Material {
    pub const NONE: Self = Self(0);

    pub fn of(position: &Position) -> Self {
        let count = |side, kind| u64::from(position.pieces(side, kind).len()) * Self::unit(side, kind);
        Self(Color::ALL.into_iter().flat_map(|side| PieceKind::ALL.map(|kind| count(side, kind))).sum())
    }

    #[inline]
    pub fn after(self, mover: Color, mv: Move, captured: Option<PieceKind>) -> Self {
        let promoted = mv.promotion().map_or(0, |kind| Self::unit(mover, kind) - Self::unit(mover, Pawn));
        Self(self.0 + promoted - captured.map_or(0, |kind| Self::unit(!mover, kind)))
    }

    #[inline]
    fn unit(side: Color, kind: PieceKind) -> u64 {
        1 << (8 * kind.index() + 4 * side.index())
    }
}

/// Where a position's features point in the tables.
#[derive(Clone, Copy, Default)]
pub struct Features([u16; FEATURES]);

impl Features {
    /// The pawns, each side's pieces, the kings with the minor pieces, the last two moves, and the material.
    #[inline]
    pub fn new(position: &Position, last_moves: [PieceTo; 2], material: Material) -> Self {
        let kind = |kind| position.by_kind(kind).bits();
        let diagonal = kind(Bishop) | kind(Queen);
        let straight = kind(Rook) | kind(Queen);
        let pieces = |side| {
            let own = position.by_color(side).bits() & !kind(Pawn);
            own ^ (own & diagonal).rotate_left(21) ^ (own & straight).rotate_left(43)
        };
        let features = [
            position.pawn_key(),
            pieces(Color::White),
            pieces(Color::Black),
            kind(Knight) | kind(Bishop) | kind(King),
            (last_moves[0].index() << 10 | last_moves[1].index()) as u64,
            material.0,
        ];
        Self(features.map(|bits| ((bits ^ bits >> 29).wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 50) as u16))
    }

    #[inline]
    fn indices(self, side: Color) -> [usize; FEATURES] {
        std::array::from_fn(|feature| (feature * SLOTS + usize::from(self.0[feature]) % SLOTS) * 2 + side.index())
    }
}

/// By feature, slot and side to move. Clones share them, so each thread gains by what the others learn.
#[derive(Clone)]
pub struct Corrections(Arc<[SharedScore; FEATURES * SLOTS * 2]>);

impl Corrections {
    pub fn new() -> Self {
        Self(shared(SharedScore::default))
    }

    /// Starts fetching what [`get`](Self::get) will read.
    #[inline]
    pub fn prefetch(&self, side: Color, features: Features) {
        for index in features.indices(side) {
            prefetch_index::prefetch_index(self.0.as_slice(), index);
        }
    }

    /// In centipawns, for the side to move.
    #[inline]
    pub fn get(&self, side: Color, features: Features, parameters: &Parameters) -> i32 {
        let weights = [
            parameters.correction_pawns,
            parameters.correction_pieces,
            parameters.correction_pieces,
            parameters.correction_minors,
            parameters.correction_moves,
            parameters.correction_material,
        ];
        let scores = features.indices(side).map(|index| self.0[index].get());
        weights.iter().zip(scores).map(|(weight, score)| weight * score).sum::<i32>() / 15_360
    }

    /// Moves each feature's score by `change`.
    #[inline]
    pub fn update(&self, side: Color, features: Features, change: i32) {
        let change = change.clamp(-HistoryScore::LIMIT / 4, HistoryScore::LIMIT / 4);
        for index in features.indices(side) {
            self.0[index].add(change);
        }
    }
}
