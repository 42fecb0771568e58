//! Threat inputs: what attacks or defends each piece, and how it is placed.

use gambol_board::PieceKind::{Bishop, King, Knight, Pawn, Queen, Rook};
use gambol_board::{Color, Piece, PieceKind, Square, SquareSet, attacks};

use crate::board::Board;
use crate::shape::{INPUTS, THREAT_PLANES};

/// After a plane of the attacked and one of the defended for each kind, four planes tell how pieces are placed.
const PLACED: usize = 2 * PieceKind::ALL.len();

/// For a knight, a bishop, a rook and a queen: the most safe moves with which it is cramped, the most with which it is
/// hemmed in, and the fewest with which it is free.
const CRAMPED: [u32; 4] = [1, 2, 2, 4];
const HEMMED: [u32; 4] = [3, 4, 4, 8];
const FREE: [u32; 4] = [6, 8, 9, 15];

/// Each plane holds the pieces of which one thing is true. A piece has an input in each plane that holds it, so the
/// inputs that differ between any two boards are found as cheaply as those that a move changes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Threats([SquareSet; THREAT_PLANES]);

impl Threats {
    /// The board must have its kings.
    #[inline(always)]
    pub fn of(board: &Board) -> Self {
        let mut threats = Self::default();
        for side in Color::ALL {
            threats.add_pawns(board, side);
            threats.add_pieces(board, side);
        }
        threats
    }

    #[inline(always)]
    fn add_pawns(&mut self, board: &Board, side: Color) {
        let pawns = board.pieces(side, Pawn);
        self.add_attacks(board, side, Pawn, attacks::pawns(side, pawns));

        let opposed = filled(board.pieces(!side, Pawn).forward(!side), !side);
        let watched = opposed.east() | opposed.west();
        let beside = pawns.east() | pawns.west();
        let [passed, half_open, unsupported, abreast] = self.placed();
        *passed |= pawns - opposed - watched;
        *half_open |= (pawns - opposed) & watched;
        *unsupported |= pawns - filled(beside, side);
        *abreast |= pawns & beside;
    }

    #[inline(always)]
    fn add_pieces(&mut self, board: &Board, side: Color) {
        self.add_attacks(board, side, King, attacks::king(board.king(side)));
        let safe = !(board.by_color(side) | attacks::pawns(!side, board.pieces(!side, Pawn)));
        let around_king = attacks::king(board.king(!side));
        // Written out, so that each is compiled for its kind.
        self.add_kind(board, Piece::new(side, Knight), safe, around_king);
        self.add_kind(board, Piece::new(side, Bishop), safe, around_king);
        self.add_kind(board, Piece::new(side, Rook), safe, around_king);
        self.add_kind(board, Piece::new(side, Queen), safe, around_king);
    }

    #[inline(always)]
    fn add_kind(&mut self, board: &Board, piece: Piece, safe: SquareSet, around_king: SquareSet) {
        let row = piece.kind.index() - 1;
        let mut all = SquareSet::EMPTY;
        for square in board.pieces(piece.color, piece.kind) {
            let reach = attacks::piece(piece, square, board.occupied());
            all |= reach;
            let moves = (reach & safe).len();
            let [cramped, hemmed, free, at_king] = self.placed();
            *cramped |= only_if(moves <= CRAMPED[row], square);
            *hemmed |= only_if(moves <= HEMMED[row], square);
            *free |= only_if(moves >= FREE[row], square);
            *at_king |= only_if(reach.intersects(around_king), square);
        }
        self.add_attacks(board, piece.color, piece.kind, all);
    }

    #[inline(always)]
    fn add_attacks(&mut self, board: &Board, side: Color, kind: PieceKind, reach: SquareSet) {
        self.0[2 * kind.index()] |= reach & board.by_color(!side);
        self.0[2 * kind.index() + 1] |= reach & board.by_color(side);
    }

    #[inline(always)]
    fn placed(&mut self) -> &mut [SquareSet; THREAT_PLANES - PLACED] {
        self.0.last_chunk_mut().unwrap_or_else(|| unreachable!("there are more planes than these"))
    }

    /// What these have and the others have not. `changed` are the squares on which their boards differ.
    #[inline(always)]
    #[must_use]
    pub fn only_here(&self, other: &Self, changed: SquareSet) -> Self {
        let mut only = *self;
        for (plane, &other) in only.0.iter_mut().zip(&other.0) {
            *plane -= other - changed;
        }
        only
    }

    /// Writes their inputs as White sees them on a board that is not mirrored. Another perspective's are these, each
    /// exclusive-or its `threat_flip`.
    #[inline(always)]
    pub fn list<'a>(mut self, board: &Board, room: &'a mut [u16; MOST_THREATS]) -> &'a [u16] {
        let mut planes_left = 0_u32;
        for (index, plane) in self.0.iter().enumerate() {
            planes_left |= u32::from(!plane.is_empty()) << index;
        }
        // One loop for all planes, since the processor cannot foresee the end of any.
        let mut count = 0;
        while planes_left != 0 {
            let index = planes_left.trailing_zeros() as usize % THREAT_PLANES;
            let plane = self.0[index].bits();
            let square = Square::ALL[plane.trailing_zeros() as usize % 64];
            let rest = plane & (plane - 1);
            self.0[index] = SquareSet::from_bits(rest);
            planes_left ^= u32::from(rest == 0) << index;

            let (color, kind) = board.piece(square);
            room[count % MOST_THREATS] = (INPUTS * index + 128 * kind + 64 * color + square.index()) as u16;
            count += 1;
        }
        &room[..count]
    }
}

/// No board has more threat inputs.
pub const MOST_THREATS: usize = 32 * THREAT_PLANES;

#[inline(always)]
fn only_if(condition: bool, square: Square) -> SquareSet {
    SquareSet::from_bits(u64::from(condition) << square.index())
}

/// The squares, and all those ahead of them as `side` sees it.
#[inline(always)]
fn filled(squares: SquareSet, side: Color) -> SquareSet {
    let mut bits = squares.bits();
    for shift in [8, 16, 32] {
        bits |= if side == Color::White { bits << shift } else { bits >> shift };
    }
    SquareSet::from_bits(bits)
}

#[cfg(test)]
mod tests {
    use std::string::{String, ToString};
    use std::vec::Vec;

    use gambol_board::Position;

    use super::*;

    fn board(fen: &str) -> Board {
        Board::from(&fen.parse::<Position>().unwrap())
    }

    fn names(squares: SquareSet) -> String {
        squares.into_iter().map(|square| square.to_string()).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn each_plane_holds_the_pieces_of_which_it_is_true() {
        let planes = Threats::of(&board("6k1/5p2/2n5/3P4/8/8/PP6/R5RK b - -")).0.map(names);
        let attacks = ["c6", "", "", "", "", "", "g8", "a1 g1 h1 a2", "", "", "", "g1 f7"];
        assert_eq!(planes[..PLACED], attacks);
        assert_eq!(planes[PLACED..], ["a2 b2 d5 f7", "", "g1 d5 c6 f7", "g1 a2 b2"]);
    }

    #[test]
    fn a_piece_that_changes_on_its_square_changes_its_inputs() {
        let [knight, bishop] = ["4k3/8/8/3n4/4P3/8/8/4K3 w - -", "4k3/8/8/3b4/4P3/8/8/4K3 w - -"].map(board);
        let only_bishop = Threats::of(&bishop).only_here(&Threats::of(&knight), bishop.difference(&knight));
        let attacked_by_pawn = 128 * Bishop.index() + 64 + Square::D5.index();
        assert_eq!(usize::from(only_bishop.list(&bishop, &mut [0; MOST_THREATS])[0]), attacked_by_pawn);
    }
}
