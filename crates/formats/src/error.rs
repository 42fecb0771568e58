//! What can be wrong with a file.

use std::{fmt, io};

use gambol_board::{FenError, Letters, MoveError, MoveErrorKind};

/// The broad kinds of [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The input could not be read. Nothing follows this error.
    Io,
    /// The text does not follow the format.
    Syntax,
    /// A FEN is malformed, or its position invalid.
    Position,
    /// A move is unreadable, illegal or ambiguous.
    Move,
    /// The game is not standard chess or Chess960.
    Variant,
    /// A game or a line is too long, or variations are too deep.
    Limit,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum Cause {
    #[error("{0}")]
    Io(#[from] io::Error),
    #[error("{0}")]
    Syntax(String),
    #[error("bad FEN: {0}")]
    Position(#[from] FenError),
    #[error("{0}")]
    Move(#[from] MoveError),
    #[error("{0}; it is one with other piece letters, such as the {1} ones")]
    ForeignMove(MoveError, Letters),
    #[error("the side to move is in check and cannot pass")]
    PassInCheck,
    #[error("the variant `{0}` is not supported")]
    Variant(String),
    #[error("{0}")]
    Limit(&'static str),
}

impl Cause {
    pub fn syntax(message: impl Into<String>) -> Self {
        Self::Syntax(message.into())
    }
}

/// A fault in a game, a record or a book, with its place.
///
/// It displays as `412:9: game 17: cause`, ready to follow a file's name and a colon.
#[derive(Debug)]
pub struct Error(Box<Details>);

#[derive(Debug)]
struct Details {
    cause: Cause,
    line: u64,
    column: Option<u64>,
    game: Option<u64>,
}

impl Error {
    pub(crate) fn in_game(game: u64, (line, column): (u64, u64), cause: Cause) -> Self {
        Self(Box::new(Details { cause, line, column: Some(column), game: Some(game) }))
    }

    pub(crate) fn on_line(line: u64, cause: Cause) -> Self {
        Self(Box::new(Details { cause, line, column: None, game: None }))
    }

    /// Counts the games that came before the part in which it was found.
    pub(crate) fn after_games(mut self, games: u64) -> Self {
        self.0.game = self.0.game.map(|game| game + games);
        self
    }

    /// What kind of fault it is.
    pub fn kind(&self) -> ErrorKind {
        match self.0.cause {
            Cause::Io(_) => ErrorKind::Io,
            Cause::Syntax(_) => ErrorKind::Syntax,
            Cause::Position(_) => ErrorKind::Position,
            Cause::Move(_) | Cause::ForeignMove(..) | Cause::PassInCheck => ErrorKind::Move,
            Cause::Variant(_) => ErrorKind::Variant,
            Cause::Limit(_) => ErrorKind::Limit,
        }
    }

    /// If it is a fault of a move, in what way the move is wrong.
    pub fn move_kind(&self) -> Option<MoveErrorKind> {
        match &self.0.cause {
            Cause::Move(error) | Cause::ForeignMove(error, _) => Some(error.kind()),
            Cause::PassInCheck => Some(MoveErrorKind::Illegal),
            _ => None,
        }
    }

    /// The line, from 1.
    pub fn line(&self) -> u64 {
        self.0.line
    }

    /// In PGN, the column, in characters from 1.
    pub fn column(&self) -> Option<u64> {
        self.0.column
    }

    /// In PGN, the number of the game, from 1.
    pub fn game(&self) -> Option<u64> {
        self.0.game
    }

    /// The cause without the place.
    pub fn reason(&self) -> impl fmt::Display {
        &self.0.cause
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:", self.line())?;
        self.column().map_or(Ok(()), |column| write!(f, "{column}:"))?;
        self.game().map_or(Ok(()), |game| write!(f, " game {game}:"))?;
        write!(f, " {}", self.reason())
    }
}

impl std::error::Error for Error {}
