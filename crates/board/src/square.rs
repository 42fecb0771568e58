//! The 64 squares.

use core::{fmt, str::FromStr};

use crate::Color;

/// A square, numbered from a1 = 0 along the ranks to h8 = 63. Files and ranks count from 0.
///
/// ```
/// use gambol_board::Square;
///
/// let square: Square = "e4".parse()?;
/// assert_eq!((square, square.index(), square.file(), square.rank()), (Square::E4, 28, 4, 3));
/// # Ok::<(), gambol_board::ParseSquareError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square(u8);

macro_rules! name_squares {
    ($($name:ident)*) => {
        enum Index { $($name),* }

        #[allow(missing_docs)]
        impl Square {
            $(pub const $name: Self = Self(Index::$name as u8);)*

            /// Every square, from a1 to h8.
            pub const ALL: [Self; 64] = [$(Self::$name),*];
        }
    };
}

name_squares! {
    A1 B1 C1 D1 E1 F1 G1 H1  A2 B2 C2 D2 E2 F2 G2 H2  A3 B3 C3 D3 E3 F3 G3 H3  A4 B4 C4 D4 E4 F4 G4 H4
    A5 B5 C5 D5 E5 F5 G5 H5  A6 B6 C6 D6 E6 F6 G6 H6  A7 B7 C7 D7 E7 F7 G7 H7  A8 B8 C8 D8 E8 F8 G8 H8
}

impl Square {
    /// The square on this file and rank, if both are under 8.
    #[inline]
    pub const fn new(file: u8, rank: u8) -> Option<Self> {
        if file < 8 && rank < 8 { Some(Self::at(file, rank)) } else { None }
    }

    /// The square with this index, if it is under 64.
    #[inline]
    pub const fn from_index(index: usize) -> Option<Self> {
        if index < 64 { Some(Self(index as u8)) } else { None }
    }

    #[inline]
    pub(crate) const fn at(file: u8, rank: u8) -> Self {
        Self::from_low_bits(rank << 3 | file)
    }

    #[inline]
    pub(crate) const fn from_low_bits(bits: u8) -> Self {
        Self(bits & 63)
    }

    /// 0 to 63.
    #[inline]
    pub const fn index(self) -> usize {
        // The mask lets the compiler drop bounds checks on tables of 64.
        (self.0 & 63) as usize
    }

    /// 0 for the a-file to 7 for the h-file.
    #[inline]
    pub const fn file(self) -> u8 {
        self.0 & 7
    }

    /// 0 for the first rank to 7 for the eighth.
    #[inline]
    pub const fn rank(self) -> u8 {
        self.0 >> 3 & 7
    }

    /// The same file on the opposite rank: a1 becomes a8.
    #[inline]
    #[must_use]
    pub const fn flip_rank(self) -> Self {
        Self(self.0 ^ 0b111_000)
    }

    /// The same rank on the opposite file: a1 becomes h1.
    #[inline]
    #[must_use]
    pub const fn flip_file(self) -> Self {
        Self(self.0 ^ 0b111)
    }

    /// The square as `side` sees it: unchanged for White, on the opposite rank for Black.
    #[inline]
    #[must_use]
    pub const fn relative_to(self, side: Color) -> Self {
        Self(self.0 ^ (side as u8 * 0b111_000))
    }

    /// The square so many files to the right and ranks up, if it is on the board.
    #[inline]
    pub const fn offset(self, files: i8, ranks: i8) -> Option<Self> {
        Self::new(self.file().wrapping_add_signed(files), self.rank().wrapping_add_signed(ranks))
    }

    /// Adds to the index, for callers who know that the result is on the board.
    #[inline]
    pub(crate) const fn shifted(self, delta: i8) -> Self {
        Self::from_low_bits(self.0.wrapping_add_signed(delta))
    }

    /// The number of king moves to `other`.
    #[inline]
    pub const fn distance(self, other: Self) -> u8 {
        let (files, ranks) = (self.file().abs_diff(other.file()), self.rank().abs_diff(other.rank()));
        if files > ranks { files } else { ranks }
    }

    pub(crate) const fn file_letter(self) -> char {
        (b'a' + self.file()) as char
    }

    pub(crate) const fn rank_digit(self) -> char {
        (b'1' + self.rank()) as char
    }

    #[inline]
    pub(crate) const fn from_ascii(file: u8, rank: u8) -> Option<Self> {
        Self::new(file.wrapping_sub(b'a'), rank.wrapping_sub(b'1'))
    }
}

/// The text is not the name of a square.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a square is a letter from a to h and a digit from 1 to 8")]
#[non_exhaustive]
pub struct ParseSquareError;

impl FromStr for Square {
    type Err = ParseSquareError;

    fn from_str(text: &str) -> Result<Self, ParseSquareError> {
        let &[file, rank] = text.as_bytes() else { return Err(ParseSquareError) };
        Self::from_ascii(file.to_ascii_lowercase(), rank).ok_or(ParseSquareError)
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.file_letter(), self.rank_digit())
    }
}

impl fmt::Debug for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
