//! One byte of the array.

use core::fmt;

use crate::{Color, Piece, PieceKind};

const KIND: u8 = 0b111;
const WHITE: u8 = 0b1000;
const BLACK: u8 = 0b1_0000;

/// What a cell of the array holds: a piece, nothing, or border.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Cell(u8);

impl Cell {
    /// A square with no piece.
    pub const EMPTY: Self = Self(0);
    /// A cell off the board. It has both colours' bits, so one test stops a piece at its own pieces and at the edge.
    pub const BORDER: Self = Self(WHITE | BLACK | KIND);

    /// The cell that holds this piece.
    #[inline]
    pub const fn new(color: Color, kind: PieceKind) -> Self {
        Self(Self::color_bit(color) | kind as u8)
    }

    /// The piece here, if any.
    #[inline]
    pub const fn piece(self) -> Option<Piece> {
        if self.0 == Self::EMPTY.0 || self.0 == Self::BORDER.0 {
            return None;
        }
        Some(Piece::new(if self.0 & BLACK == 0 { Color::White } else { Color::Black }, self.kind()))
    }

    /// Whether a piece of `side` may land here: the cell is empty or holds an enemy.
    #[inline]
    pub const fn admits(self, side: Color) -> bool {
        self.0 & Self::color_bit(side) == 0
    }

    /// Whether a piece of `side` stands here.
    #[inline]
    pub const fn belongs_to(self, side: Color) -> bool {
        self.0 & (WHITE | BLACK) == Self::color_bit(side)
    }

    #[inline]
    pub(crate) const fn color_bit(color: Color) -> u8 {
        WHITE << color as u8
    }

    /// The kind of a cell known to hold a piece.
    #[inline]
    pub(crate) const fn kind(self) -> PieceKind {
        PieceKind::from_index(self.0 & KIND)
    }

    /// Like `kind().index()`, for tables of eight.
    #[inline]
    pub(crate) const fn kind_slot(self) -> usize {
        (self.0 & KIND) as usize
    }

    /// A different number under 16 for each piece.
    #[inline]
    pub(crate) const fn piece_slot(self) -> usize {
        (self.0 & (WHITE | KIND)) as usize
    }

    #[inline]
    pub(crate) const fn bits(self) -> u8 {
        self.0
    }
}

impl fmt::Debug for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.piece() {
            Some(piece) => write!(f, "{piece}"),
            None => f.write_str(if *self == Self::EMPTY { "." } else { "#" }),
        }
    }
}
