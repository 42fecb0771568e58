//! Moves as text.

mod algebraic;
mod error;
mod letters;
mod numeric;
mod pattern;
pub(crate) mod quick;
mod write;

use alloc::string::String;
use core::{fmt, str::FromStr};

pub use error::{MoveError, MoveErrorKind, UnknownName};
pub use letters::Letters;

use crate::{Move, Position};

/// A way of writing moves. It parses from and displays as its name, which leaves out the letters.
///
/// ```
/// use gambol_board::{Letters, Notation, Position};
///
/// let start = Position::start();
/// let mv = start.parse_move("Nf3")?;
/// assert_eq!(start.write_move(mv, Notation::San(Letters::German)), "Sf3");
/// assert_eq!(start.write_move(mv, Notation::LongAlgebraic(Letters::Figurines)), "♘g1-f3");
/// assert_eq!(start.parse_move_in("7163", Notation::Iccf)?, mv);
/// # Ok::<(), gambol_board::MoveError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Notation {
    /// `san`, standard algebraic: `Nf3`, `exd5`, `O-O`, `e8=Q+`.
    San(Letters),
    /// `long`: `Ng1-f3`, `e4xd5`, `O-O`, `e7-e8=Q+`.
    LongAlgebraic(Letters),
    /// `coordinate`, as in UCI: `g1f3`, `e1g1`, `e7e8q`. Castling that standard chess lacks names the rook's square.
    Coordinate,
    /// `chess960`: coordinates in which castling always names the rook's square, `e1h1`.
    Chess960,
    /// `smith`: coordinates with the piece taken, `e4d5p`, `e5d6E`, `e1g1c`, `b7a8rQ`.
    Smith,
    /// `iccf`, numeric: `7163`, `5171`, `57581`.
    Iccf,
}

impl Notation {
    /// Standard algebraic notation in English.
    pub const SAN: Self = Self::San(Letters::English);

    /// Every notation, with English letters.
    pub const ALL: &[Self] =
        &[Self::SAN, Self::LongAlgebraic(Letters::English), Self::Coordinate, Self::Chess960, Self::Smith, Self::Iccf];

    /// The same notation with other piece letters, if it has any.
    #[must_use]
    pub const fn with_letters(self, letters: Letters) -> Self {
        match self {
            Self::San(_) => Self::San(letters),
            Self::LongAlgebraic(_) => Self::LongAlgebraic(letters),
            other => other,
        }
    }

    const fn name(self) -> &'static str {
        match self {
            Self::San(_) => "san",
            Self::LongAlgebraic(_) => "long",
            Self::Coordinate => "coordinate",
            Self::Chess960 => "chess960",
            Self::Smith => "smith",
            Self::Iccf => "iccf",
        }
    }
}

impl Default for Notation {
    fn default() -> Self {
        Self::SAN
    }
}

impl fmt::Display for Notation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Notation {
    type Err = UnknownName;

    fn from_str(name: &str) -> Result<Self, UnknownName> {
        UnknownName::look_up(name, Self::ALL, Self::name)
    }
}

impl Position {
    /// Reads a move in English or figurine algebraic, short or long, or in coordinates.
    ///
    /// Any spelling that names exactly one legal move will do: `Nge2` for `Ne2`, `e8Q`, `0-0`, `hxg6e.p.`, `Nf3!?`.
    /// Marks of capture and check are not compared with the position. The null move is not a legal move.
    ///
    /// # Errors
    /// If the text is no move, or names no legal move, or several. The error says why.
    #[inline]
    pub fn parse_move(&self, text: impl AsRef<[u8]>) -> Result<Move, MoveError> {
        self.parse_move_in(text, Notation::SAN)
    }

    /// Reads a move in the given notation, as leniently as [`parse_move`](Self::parse_move). Plain coordinates
    /// are understood in every notation.
    ///
    /// # Errors
    /// As [`parse_move`](Self::parse_move).
    #[inline]
    pub fn parse_move_in(&self, text: impl AsRef<[u8]>, notation: Notation) -> Result<Move, MoveError> {
        let text = text.as_ref();
        let result = match notation {
            Notation::San(letters) | Notation::LongAlgebraic(letters) => algebraic::read(self, text, letters),
            Notation::Coordinate | Notation::Chess960 => algebraic::read(self, text, Letters::English),
            Notation::Smith => numeric::read_smith(self, text),
            Notation::Iccf => numeric::read_iccf(self, text),
        };
        result.map_err(|cause| MoveError::new(text, cause))
    }

    /// Writes a legal move in English standard algebraic notation.
    pub fn san(&self, mv: Move) -> String {
        self.write_move(mv, Notation::SAN)
    }

    /// Writes a legal move. [`Move::NULL`] is `--` in the algebraic notations and `0000` in the others.
    pub fn write_move(&self, mv: Move, notation: Notation) -> String {
        write::write(self, mv, notation)
    }
}
