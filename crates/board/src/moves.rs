//! Moves and lists of them.

use core::{fmt, ops};

use arrayvec::ArrayVec;

use crate::{PieceKind, Square, Wing};

/// A move in 16 bits. Get one from a generator or from [`Position::parse_move`](crate::Position::parse_move).
///
/// It displays in coordinates (`e2e4`, `e7e8q`, `e1g1`), as [`Notation::Coordinate`](crate::Notation::Coordinate).
///
/// ```
/// use gambol_board::{Position, Square};
///
/// let position = Position::start();
/// let mv = position.parse_move("g1f3")?;
/// assert_eq!((mv.from(), mv.to()), (Square::G1, Square::F3));
/// assert_eq!(position.san(mv), "Nf3");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Move(u16);

const CASTLING: u16 = 1;
const EN_PASSANT: u16 = 2;
/// Followed by the bishop, rook and queen.
const KNIGHT_PROMOTION: u16 = 4;

impl Move {
    /// Passing the turn. It is never legal; its bits are zero and it displays as `0000`.
    pub const NULL: Self = Self(0);

    #[inline]
    const fn with_flag(from: Square, to: Square, flag: u16) -> Self {
        Self(from.index() as u16 | (to.index() as u16) << 6 | flag << 12)
    }

    #[inline]
    pub(crate) const fn plain(from: Square, to: Square) -> Self {
        Self::with_flag(from, to, 0)
    }

    #[inline]
    pub(crate) const fn castle(king: Square, rook: Square) -> Self {
        Self::with_flag(king, rook, CASTLING)
    }

    #[inline]
    pub(crate) const fn en_passant(from: Square, to: Square) -> Self {
        Self::with_flag(from, to, EN_PASSANT)
    }

    #[inline]
    pub(crate) const fn promote(from: Square, to: Square, kind: PieceKind) -> Self {
        Self::with_flag(from, to, KNIGHT_PROMOTION + kind as u16 - PieceKind::Knight as u16)
    }

    #[inline]
    const fn flag(self) -> u16 {
        self.0 >> 12
    }

    /// Neither castling, en passant nor a promotion.
    #[inline]
    pub(crate) const fn is_plain(self) -> bool {
        self.flag() == 0
    }

    /// Where the piece starts; for castling, the king.
    #[inline]
    pub const fn from(self) -> Square {
        Square::from_low_bits(self.0 as u8)
    }

    /// Where the piece lands; for castling, the square of the rook. See [`landing`](Self::landing).
    #[inline]
    pub const fn to(self) -> Square {
        Square::from_low_bits((self.0 >> 6) as u8)
    }

    /// Where the piece lands; for castling, the king's new square.
    #[inline]
    pub const fn landing(self) -> Square {
        match self.castling_wing() {
            Some(wing) => wing.king_landing(self.from().rank()),
            None => self.to(),
        }
    }

    /// What a pawn becomes.
    #[inline]
    pub const fn promotion(self) -> Option<PieceKind> {
        if self.flag() & KNIGHT_PROMOTION == 0 {
            None
        } else {
            Some(PieceKind::from_index((self.flag() & 3) as u8 + 1))
        }
    }

    /// Whether it castles.
    #[inline]
    pub const fn is_castling(self) -> bool {
        self.flag() == CASTLING
    }

    /// The side to which it castles.
    #[inline]
    pub const fn castling_wing(self) -> Option<Wing> {
        if self.is_castling() { Some(Wing::of(self.from(), self.to())) } else { None }
    }

    /// Whether it captures en passant.
    #[inline]
    pub const fn is_en_passant(self) -> bool {
        self.flag() == EN_PASSANT
    }

    /// The same move in the position that [`Position::color_flipped`](crate::Position::color_flipped) gives.
    #[must_use]
    pub fn color_flipped(self) -> Self {
        if self == Self::NULL {
            self
        } else {
            Self::with_flag(self.from().flip_rank(), self.to().flip_rank(), self.flag())
        }
    }

    /// The move as a number, for a table in memory. The encoding may change between releases.
    #[inline]
    pub const fn bits(self) -> u16 {
        self.0
    }

    /// The inverse of [`bits`](Self::bits). Check the result with [`is_legal`](crate::Position::is_legal).
    #[inline]
    pub const fn from_bits(bits: u16) -> Self {
        Self(bits)
    }

    /// The second square as coordinates write it. Only in orthodox castling does the king's landing name the move.
    pub(crate) fn written_target(self) -> Square {
        let orthodox = self.from().file() == 4 && matches!(self.to().file(), 0 | 7);
        if orthodox { self.landing() } else { self.to() }
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if *self == Self::NULL {
            return f.write_str("0000");
        }
        write!(f, "{}{}", self.from(), self.written_target())?;
        self.promotion().map_or(Ok(()), |kind| write!(f, "{}", kind.letter().to_ascii_lowercase()))
    }
}

impl fmt::Debug for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// The move cannot be played in the position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("`{0}` is not a legal move here")]
pub struct IllegalMove(pub Move);

/// The moves of one position, held without allocation. It dereferences to a slice.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct MoveList(ArrayVec<Move, { Self::CAPACITY }>);

impl MoveList {
    /// No valid position has more moves: fifteen queens in the centre, and a king that can also castle twice.
    pub const CAPACITY: usize = 15 * 27 + 10;

    #[inline]
    pub(crate) fn push(&mut self, mv: Move) {
        self.0.push(mv);
    }

    /// Keeps only the moves that `keep` accepts.
    pub fn retain(&mut self, mut keep: impl FnMut(Move) -> bool) {
        self.0.retain(|mv| keep(*mv));
    }
}

impl ops::Deref for MoveList {
    type Target = [Move];

    #[inline]
    fn deref(&self) -> &[Move] {
        &self.0
    }
}

impl ops::DerefMut for MoveList {
    #[inline]
    fn deref_mut(&mut self) -> &mut [Move] {
        &mut self.0
    }
}

impl<'a> IntoIterator for &'a MoveList {
    type Item = &'a Move;
    type IntoIter = core::slice::Iter<'a, Move>;

    #[inline]
    fn into_iter(self) -> Self::IntoIter {
        self.0.iter()
    }
}

impl IntoIterator for MoveList {
    type Item = Move;
    type IntoIter = MoveListIter;

    #[inline]
    fn into_iter(self) -> MoveListIter {
        MoveListIter(self.0.into_iter())
    }
}

impl fmt::Debug for MoveList {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// The moves of a [`MoveList`], by value.
#[derive(Clone, Debug)]
pub struct MoveListIter(arrayvec::IntoIter<Move, { MoveList::CAPACITY }>);

impl Iterator for MoveListIter {
    type Item = Move;

    #[inline]
    fn next(&mut self) -> Option<Move> {
        self.0.next()
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        self.0.size_hint()
    }
}

impl ExactSizeIterator for MoveListIter {}
