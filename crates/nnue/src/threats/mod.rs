//! Threat inputs: facts about each piece that a network could hardly work out from the pieces' squares alone.

mod changes;
mod geometry;
mod king;
mod pawns;
mod pieces;
#[cfg(test)]
mod tests;
mod view;

use gambol_board::PieceKind::{Bishop, King, Knight, Pawn, Queen, Rook};
use gambol_board::internal::{Instructions, Job, Set};
use gambol_board::{Square, SquareSet};

pub use self::changes::{Changes, Survey};
use self::view::View;
use crate::board::Board;
use crate::shape::{INPUTS, THREAT_PLANES};
use crate::simd::Sets;

/// The first planes mean the same for every kind of piece. The others have a meaning for pawns, one for the king, and
/// one for the rest.
const COMMON_PLANES: usize = 10;

/// Each plane holds the pieces of which one thing is true. A piece has an input in each plane that holds it, so the
/// inputs that differ between any two boards are found as cheaply as those that a move changes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Threats([SquareSet; THREAT_PLANES]);

impl Threats {
    /// The board must have its kings.
    pub fn of(board: &Board) -> Self {
        Instructions::fastest().run(Request(board))
    }

    #[inline(always)]
    fn find<S: Set>(&mut self, board: &Board) {
        let view = View::<S>::of(board);
        let mut by_kind = pawns::planes(&view);
        for ((plane, of_pieces), of_king) in by_kind.iter_mut().zip(pieces::planes(&view)).zip(king::planes(&view)) {
            *plane |= of_pieces | of_king;
        }
        let (first, rest) = self.0.split_at_mut(COMMON_PLANES);
        for (plane, sets) in first.iter_mut().zip(common_planes(&view)) {
            *plane = sets.to_board();
        }
        for (plane, sets) in rest.iter_mut().zip(by_kind) {
            *plane = sets.to_board();
        }
    }

    /// Gives each input as White sees it on a board that is not mirrored. Another perspective's are these, each
    /// exclusive-or its `threat_flip`.
    #[inline(always)]
    pub fn for_each_input(&self, board: &Board, mut take: impl FnMut(u16)) {
        for (plane, &squares) in self.0.iter().enumerate() {
            for square in squares {
                take(input(plane, piece_code(board, square), square.index()));
            }
        }
    }
}

/// A board's threats, as work for the processor's best instructions.
struct Request<'a>(&'a Board);

impl Job for Request<'_> {
    type Output = Threats;

    #[inline(always)]
    fn run<S: Set>(self) -> Threats {
        let mut threats = Threats::default();
        threats.find::<S>(self.0);
        threats
    }
}

/// Tells the twelve pieces apart, with the colour in the lowest bit.
#[inline(always)]
fn piece_code(board: &Board, square: Square) -> u8 {
    let (color, kind) = board.piece(square);
    (2 * kind + color) as u8
}

#[inline(always)]
fn input(plane: usize, piece_code: u8, square: usize) -> u16 {
    (INPUTS * plane + 64 * usize::from(piece_code) + square) as u16
}

/// Who attacks and defends each piece but the king, and which ones shield a king.
#[inline(always)]
fn common_planes<S: Set>(view: &View<S>) -> [Sets<S>; COMMON_PLANES] {
    let View { own, enemy, .. } = view;
    let men = view.men - view.ours(King);
    let hanging = enemy.once - own.once;
    let outnumbered = (enemy.twice & own.once) - own.twice - own.by(Pawn);
    [
        men & enemy.by(Pawn),
        men & enemy.by(Knight),
        men & enemy.by(Bishop),
        men & enemy.by(Rook),
        men & enemy.by(Queen),
        men & enemy.by(King),
        men & own.by(Pawn),
        men & hanging,
        men & outnumbered,
        Sets::halves(Sets::EMPTY, view.royals.shields),
    ]
}
