//! Sets of squares in 64 bits.

use core::{fmt, iter::FusedIterator, ops};

use crate::{Color, Square};

/// A set of squares (a bitboard), with `&`, `|`, `^`, `-` and `!`. It iterates from a1 to h8.
///
/// ```
/// use gambol_board::{Square, SquareSet};
///
/// let crossing = SquareSet::file(4) & SquareSet::rank(3);
/// assert_eq!(crossing.first(), Some(Square::E4));
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct SquareSet(u64);

impl SquareSet {
    /// No square.
    pub const EMPTY: Self = Self(0);
    /// Every square.
    pub const ALL: Self = Self(!0);
    /// The squares of a1's colour.
    pub const DARK: Self = Self(0xAA55_AA55_AA55_AA55);
    /// The squares of h1's colour.
    pub const LIGHT: Self = Self(!Self::DARK.0);

    pub(crate) const END_RANKS: Self = Self(Self::rank(0).0 | Self::rank(7).0);

    /// The set whose bit `n` stands for the square with index `n`.
    #[inline]
    pub const fn from_bits(bits: u64) -> Self {
        Self(bits)
    }

    /// The inverse of [`from_bits`](Self::from_bits).
    #[inline]
    pub const fn bits(self) -> u64 {
        self.0
    }

    /// A whole file, counted from 0 and taken modulo 8.
    #[inline]
    pub const fn file(file: u8) -> Self {
        Self(0x0101_0101_0101_0101 << (file & 7))
    }

    /// A whole rank, counted from 0 and taken modulo 8.
    #[inline]
    pub const fn rank(rank: u8) -> Self {
        Self(0xFF << (8 * (rank & 7)))
    }

    /// Whether it holds no square.
    #[inline]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// The number of squares.
    #[inline]
    pub const fn len(self) -> u32 {
        self.0.count_ones()
    }

    /// Whether it holds two squares or more.
    #[inline]
    pub const fn has_several(self) -> bool {
        self.0 & self.0.wrapping_sub(1) != 0
    }

    /// Whether it holds `square`.
    #[inline]
    pub const fn contains(self, square: Square) -> bool {
        self.intersects(square.to_set())
    }

    /// Whether the two sets share a square.
    #[inline]
    pub const fn intersects(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    /// The square with the lowest index.
    #[inline]
    pub const fn first(self) -> Option<Square> {
        if self.is_empty() { None } else { Some(self.lowest()) }
    }

    /// The square with the highest index.
    #[inline]
    pub const fn last(self) -> Option<Square> {
        if self.is_empty() { None } else { Some(Square::from_low_bits(self.0.ilog2() as u8)) }
    }

    /// The square of a set that holds exactly one.
    #[inline]
    pub const fn only(self) -> Option<Square> {
        if self.has_several() { None } else { self.first() }
    }

    /// The first square of a set known not to be empty.
    #[inline]
    pub(crate) const fn lowest(self) -> Square {
        Square::from_low_bits(self.0.trailing_zeros() as u8)
    }

    /// Every square moved one rank towards the opponent of `side`.
    #[inline]
    #[must_use]
    pub const fn forward(self, side: Color) -> Self {
        match side {
            Color::White => Self(self.0 << 8),
            Color::Black => Self(self.0 >> 8),
        }
    }

    /// Every square moved one file towards the h-file.
    #[inline]
    #[must_use]
    pub const fn east(self) -> Self {
        Self(self.0 << 1 & !Self::file(0).0)
    }

    /// Every square moved one file towards the a-file.
    #[inline]
    #[must_use]
    pub const fn west(self) -> Self {
        Self(self.0 >> 1 & !Self::file(7).0)
    }

    /// The set as `side` sees it: unchanged for White, upside down for Black.
    #[inline]
    #[must_use]
    pub const fn relative_to(self, side: Color) -> Self {
        match side {
            Color::White => self,
            Color::Black => Self(self.0.swap_bytes()),
        }
    }
}

macro_rules! set_operator {
    ($trait:ident $method:ident, $assign_trait:ident $assign_method:ident, |$a:ident, $b:ident| $bits:expr) => {
        impl<T: Into<SquareSet>> ops::$trait<T> for SquareSet {
            type Output = Self;

            #[inline]
            fn $method(self, other: T) -> Self {
                let $a = self.0;
                let $b = other.into().0;
                Self($bits)
            }
        }

        impl<T: Into<SquareSet>> ops::$assign_trait<T> for SquareSet {
            #[inline]
            fn $assign_method(&mut self, other: T) {
                *self = ops::$trait::$method(*self, other);
            }
        }
    };
}

set_operator!(BitAnd bitand, BitAndAssign bitand_assign, |a, b| a & b);
set_operator!(BitOr bitor, BitOrAssign bitor_assign, |a, b| a | b);
set_operator!(BitXor bitxor, BitXorAssign bitxor_assign, |a, b| a ^ b);
set_operator!(Sub sub, SubAssign sub_assign, |a, b| a & !b);

impl ops::Not for SquareSet {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        Self(!self.0)
    }
}

impl From<Square> for SquareSet {
    #[inline]
    fn from(square: Square) -> Self {
        square.to_set()
    }
}

impl FromIterator<Square> for SquareSet {
    #[inline]
    fn from_iter<I: IntoIterator<Item = Square>>(squares: I) -> Self {
        squares.into_iter().fold(Self::EMPTY, |set, square| set | square)
    }
}

impl IntoIterator for SquareSet {
    type Item = Square;
    type IntoIter = Squares;

    #[inline]
    fn into_iter(self) -> Squares {
        Squares(self)
    }
}

impl fmt::Debug for SquareSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(*self).finish()
    }
}

/// The squares of a [`SquareSet`], from a1 to h8.
#[derive(Clone, Debug)]
pub struct Squares(SquareSet);

impl Iterator for Squares {
    type Item = Square;

    #[inline]
    fn next(&mut self) -> Option<Square> {
        let square = self.0.first()?;
        self.0.0 &= self.0.0 - 1;
        Some(square)
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        let len = self.0.len() as usize;
        (len, Some(len))
    }
}

impl DoubleEndedIterator for Squares {
    #[inline]
    fn next_back(&mut self) -> Option<Square> {
        let square = self.0.last()?;
        self.0 ^= square;
        Some(square)
    }
}

impl ExactSizeIterator for Squares {}

impl FusedIterator for Squares {}

impl Square {
    /// The set that holds only this square.
    #[inline]
    pub const fn to_set(self) -> SquareSet {
        SquareSet::from_bits(1 << self.index())
    }
}
