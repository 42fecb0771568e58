//! Attack boards in the format of Rebel: one byte a square tells what attacks it.

use core::{fmt, ops::Index};

use crate::PieceKind::{self, Bishop, King, Knight, Pawn, Queen, Rook};
use crate::{Color, Placement, Square, SquareSet, attacks};

/// The byte for one side's attacks on one square: the count in bits 0 to 2, then a bit each for pawn, minor piece,
/// rook, queen and king.
///
/// A slider that stands behind own sliders of the same direction adds to the count but sets no bit, and so does a
/// bishop or queen for the one square beyond an own pawn that it supports from behind. The count stops at 7.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Attackers(u8);

const COUNT_BITS: u8 = 0b111;

impl Attackers {
    #[inline]
    const fn bit(kind: PieceKind) -> u8 {
        [8, 16, 16, 32, 64, 128][kind.index()]
    }

    /// The attackers that a byte stands for.
    #[inline]
    pub const fn from_bits(bits: u8) -> Self {
        Self(bits)
    }

    /// The byte.
    #[inline]
    pub const fn bits(self) -> u8 {
        self.0
    }

    /// How many pieces attack the square.
    #[inline]
    pub const fn count(self) -> u8 {
        self.0 & COUNT_BITS
    }

    /// Whether such a piece attacks it directly. Knights and bishops are not told apart.
    #[inline]
    pub const fn includes(self, kind: PieceKind) -> bool {
        self.0 & Self::bit(kind) != 0
    }
}

impl fmt::Debug for Attackers {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Attackers({:#010b})", self.0)
    }
}

/// One side's [`Attackers`] of every square, occupied or not. Index it by square.
///
/// ```
/// use gambol_board::{AttackBoard, Color, Position, Square};
///
/// let white = AttackBoard::new(&(&Position::start()).into(), Color::White);
/// assert_eq!(white[Square::F2].bits(), 129); // the king alone
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct AttackBoard([Attackers; 64]);

impl AttackBoard {
    /// The attacks of `side`.
    pub fn new(placement: &Placement, side: Color) -> Self {
        let mut board = [Attackers::default(); 64];
        for kind in PieceKind::ALL {
            for from in placement.pieces(side, kind) {
                let lines = Lines::of(placement, side, kind, from);
                for square in lines.with_x_rays {
                    let Attackers(byte) = &mut board[square.index()];
                    if *byte & COUNT_BITS != COUNT_BITS {
                        *byte += 1;
                    }
                    if lines.direct.contains(square) {
                        *byte |= Attackers::bit(kind);
                    }
                }
            }
        }
        Self(board)
    }
}

impl Index<Square> for AttackBoard {
    type Output = Attackers;

    fn index(&self, square: Square) -> &Attackers {
        &self.0[square.index()]
    }
}

/// One piece's attacks.
#[derive(Clone, Copy, Debug)]
pub struct Lines {
    /// Up to the first piece on each line.
    pub direct: SquareSet,
    /// With the squares that it reaches through pieces of its own.
    pub with_x_rays: SquareSet,
}

impl Lines {
    /// The attacks of the piece on `from`.
    #[inline(always)]
    pub fn of(placement: &Placement, side: Color, kind: PieceKind, from: Square) -> Self {
        let plain = |direct| Self { direct, with_x_rays: direct };
        match kind {
            Pawn => plain(attacks::pawn(side, from)),
            Knight => plain(attacks::knight(from)),
            King => plain(attacks::king(from)),
            Bishop => Self::diagonal(placement, side, from),
            Rook => Self::straight(placement, side, from),
            Queen => {
                let bishop = Self::diagonal(placement, side, from);
                let rook = Self::straight(placement, side, from);
                Self { direct: bishop.direct | rook.direct, with_x_rays: bishop.with_x_rays | rook.with_x_rays }
            }
        }
    }

    #[inline(always)]
    fn diagonal(placement: &Placement, side: Color, from: Square) -> Self {
        let direct = attacks::bishop(from, placement.occupied());
        let friends = placement.pieces(side, Bishop) | placement.pieces(side, Queen);
        let through = attacks::bishop(from, placement.occupied() - friends);
        let past_pawns = attacks::pawns(side, through & placement.pieces(side, Pawn)) & attacks::bishop_lines(from);
        Self { direct, with_x_rays: through | past_pawns }
    }

    #[inline(always)]
    fn straight(placement: &Placement, side: Color, from: Square) -> Self {
        let direct = attacks::rook(from, placement.occupied());
        let friends = placement.pieces(side, Rook) | placement.pieces(side, Queen);
        let through = attacks::rook(from, placement.occupied() - friends);
        Self { direct, with_x_rays: through }
    }
}
