//! Positions that have not been checked yet.

use alloc::vec::Vec;
use core::{fmt, ops};

use crate::{Color, Piece, PieceKind, Square, SquareSet, Wing};

/// A position as a FEN or a board editor gives it, valid or not. Index it by square to place pieces.
///
/// ```
/// use gambol_board::{Piece, Position, Setup, Square};
///
/// let mut setup = Setup::default();
/// setup[Square::E1] = Piece::from_letter('K');
/// assert_eq!(Position::try_from(&setup).unwrap_err().to_string(), "Black has no king");
/// setup[Square::E8] = Piece::from_letter('k');
/// assert!(Position::try_from(&setup).is_ok());
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Setup {
    pub(crate) board: [Option<Piece>; 64],
    /// Whose turn it is.
    pub side_to_move: Color,
    /// The rooks that may castle. A right that cannot be used is dropped, not refused.
    pub castling_rooks: SquareSet,
    /// The square that a pawn has just passed. It is dropped if no capture there is legal.
    pub en_passant: Option<Square>,
    /// The plies since the last capture or pawn move.
    pub halfmove_clock: u32,
    /// The number of the move being played; 0 is taken as 1.
    pub move_number: u32,
}

impl Default for Setup {
    /// An empty board with White to move.
    fn default() -> Self {
        Self {
            board: [None; 64],
            side_to_move: Color::White,
            castling_rooks: SquareSet::EMPTY,
            en_passant: None,
            halfmove_clock: 0,
            move_number: 1,
        }
    }
}

impl Setup {
    /// Grants the castling rights of standard chess wherever king and rook are on their starting squares.
    pub fn infer_castling(&mut self) {
        self.castling_rooks = SquareSet::EMPTY;
        for side in Color::ALL {
            if self.squares_of(side, PieceKind::King).contains(Square::E1.relative_to(side)) {
                let corners = (Square::A1.to_set() | Square::H1).relative_to(side);
                self.castling_rooks |= corners & self.squares_of(side, PieceKind::Rook);
            }
        }
    }

    pub(crate) fn squares_of(&self, side: Color, kind: PieceKind) -> SquareSet {
        Square::ALL.into_iter().filter(|&square| self[square] == Some(Piece::new(side, kind))).collect()
    }

    /// The rook that FEN's `K`, `Q`, `k` or `q` stands for.
    pub(crate) fn outermost_rook(&self, side: Color, wing: Wing) -> Option<Square> {
        let king = (self.squares_of(side, PieceKind::King) & SquareSet::rank(0).relative_to(side)).first()?;
        wing.outermost(king, self.squares_of(side, PieceKind::Rook))
    }
}

impl ops::Index<Square> for Setup {
    type Output = Option<Piece>;

    fn index(&self, square: Square) -> &Option<Piece> {
        &self.board[square.index()]
    }
}

impl ops::IndexMut<Square> for Setup {
    fn index_mut(&mut self, square: Square) -> &mut Option<Piece> {
        &mut self.board[square.index()]
    }
}

/// One reason why a [`Setup`] is not a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Fault {
    /// This side has no king.
    #[error("{0} has no king")]
    NoKing(Color),
    /// This side has two kings or more.
    #[error("{0} has more than one king")]
    SeveralKings(Color),
    /// This side has more than 16 pieces.
    #[error("{0} has more than 16 pieces")]
    TooManyMen(Color),
    /// This side has more than 8 pawns.
    #[error("{0} has more than 8 pawns")]
    TooManyPawns(Color),
    /// A pawn stands on the first or eighth rank.
    #[error("a pawn cannot stand on {0}")]
    PawnOnEndRank(Square),
    /// This side is in check though it is the other's turn.
    #[error("{0} is in check but not to move")]
    WaitingSideInCheck(Color),
}

/// Everything that is wrong with a [`Setup`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SetupError(pub(crate) Vec<Fault>);

impl SetupError {
    /// The faults; there is at least one.
    pub fn faults(&self) -> &[Fault] {
        &self.0
    }
}

impl fmt::Display for SetupError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().enumerate().try_for_each(|(i, fault)| write!(f, "{}{fault}", if i == 0 { "" } else { "; " }))
    }
}

impl core::error::Error for SetupError {}
