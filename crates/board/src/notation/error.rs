//! Why a text names no move.

use alloc::{boxed::Box, string::String, vec::Vec};
use core::fmt;

use crate::excerpt::excerpt;
use crate::{PieceKind, Square, SquareSet};

/// The three ways in which a move can be wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum MoveErrorKind {
    /// The text is not written like a move.
    Unreadable,
    /// It names no legal move.
    Illegal,
    /// It names several legal moves.
    Ambiguous,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Cause {
    Unreadable,
    NoOwnPiece(Square),
    CannotReach(PieceKind, Square),
    KingInCheck,
    CannotPromote,
    WrongCapture,
    NoCastlingRight,
    CastlingBlocked,
    CastlingInCheck,
    NoPromotionPiece,
    Several(PieceKind, SquareSet),
    SeveralTargets,
}

/// A text that does not name exactly one legal move.
///
/// ```
/// # use gambol_board::Position;
/// let position: Position = "4k3/8/8/8/8/5N2/8/1N2K3 w - - 0 1".parse()?;
/// let error = position.parse_move("Nd2").unwrap_err();
/// assert_eq!(error.to_string(), "`Nd2` is ambiguous: the knights on b1 and f3 can both go there");
/// # Ok::<(), gambol_board::FenError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MoveError(Box<(String, Cause)>);

impl MoveError {
    #[cold]
    pub(super) fn new(text: &[u8], cause: Cause) -> Self {
        Self(Box::new((excerpt(&String::from_utf8_lossy(&text[..text.len().min(256)])), cause)))
    }

    /// Whether the text was unreadable, illegal or ambiguous.
    pub fn kind(&self) -> MoveErrorKind {
        match self.0.1 {
            Cause::Unreadable => MoveErrorKind::Unreadable,
            Cause::NoPromotionPiece | Cause::Several(..) | Cause::SeveralTargets => MoveErrorKind::Ambiguous,
            _ => MoveErrorKind::Illegal,
        }
    }

    /// The reason alone, without the text: "the king would be in check".
    pub fn reason(&self) -> impl fmt::Display + use<> {
        self.0.1
    }
}

impl fmt::Display for Cause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Unreadable => f.write_str("it is not written like a move"),
            Self::NoOwnPiece(square) => write!(f, "the side to move has no piece on {square}"),
            Self::CannotReach(kind, square) => write!(f, "no such {kind} can go to {square}"),
            Self::KingInCheck => f.write_str("the king would be in check"),
            Self::CannotPromote => {
                f.write_str("only a pawn on the last rank promotes, and to a queen, rook, bishop or knight")
            }
            Self::WrongCapture => f.write_str("the move does not make that capture"),
            Self::NoCastlingRight => f.write_str("there is no right to castle on that side"),
            Self::CastlingBlocked => f.write_str("a piece stands in the way of castling"),
            Self::CastlingInCheck => f.write_str("the king cannot castle out of, through or into check"),
            Self::NoPromotionPiece => f.write_str("it does not say what the pawn becomes"),
            Self::SeveralTargets => f.write_str("several pawn captures fit it"),
            Self::Several(kind, squares) => {
                write!(f, "the {kind}s on ")?;
                for (left, square) in (0..squares.len()).rev().zip(squares) {
                    write!(f, "{square}{}", ["", " and ", ", "][left.min(2) as usize])?;
                }
                write!(f, " can {} go there", if squares.len() == 2 { "both" } else { "all" })
            }
        }
    }
}

impl fmt::Display for MoveError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (text, cause) = &*self.0;
        match self.kind() {
            MoveErrorKind::Unreadable => write!(f, "`{text}` is not a move"),
            MoveErrorKind::Illegal => write!(f, "`{text}` is illegal: {cause}"),
            MoveErrorKind::Ambiguous => write!(f, "`{text}` is ambiguous: {cause}"),
        }
    }
}

impl core::error::Error for MoveError {}

/// The name of no notation or language.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("`{name}` is not one of {}", .known.join(", "))]
pub struct UnknownName {
    name: String,
    known: Vec<&'static str>,
}

impl UnknownName {
    pub(super) fn look_up<T: Copy>(name: &str, all: &[T], name_of: fn(T) -> &'static str) -> Result<T, Self> {
        let found = all.iter().copied().find(|&item| name_of(item).eq_ignore_ascii_case(name));
        found.ok_or_else(|| Self { name: excerpt(name), known: all.iter().copied().map(name_of).collect() })
    }
}
