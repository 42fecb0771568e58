//! All that a reader meets in a file, for those who must account for it.

use std::fmt;

use super::{GameView, Tags};
use crate::Error;

/// What [`Reader::next_entry`](super::Reader::next_entry) meets next.
#[derive(Debug)]
pub enum Entry<G> {
    /// A sound game that passes the filter.
    Game(G),
    /// A game that does not pass the filter. There is a doubt if the user may have wanted it all the same.
    LeftOut(Option<Doubt>),
    /// A comment or a line of prose outside the games. It may hold line breaks.
    Remark(String),
    /// A broken game, or the end of a file that cannot be read on.
    Fault(Error),
}

impl<G> Entry<G> {
    /// Changes the game, if it is one.
    pub fn map<T>(self, change: impl FnOnce(G) -> T) -> Entry<T> {
        match self {
            Self::Game(game) => Entry::Game(change(game)),
            Self::LeftOut(doubt) => Entry::LeftOut(doubt),
            Self::Remark(text) => Entry::Remark(text),
            Self::Fault(error) => Entry::Fault(error),
        }
    }
}

/// Why a game was left out although it may be one that was meant. It displays as words that follow "a game".
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Doubt {
    /// A player's name is like one that was asked for.
    SimilarName(String),
    /// It has no date, or no year.
    NoDate,
    /// Its date is not understood.
    UnreadableDate(String),
    /// It matters whether the day or the month comes first in its date.
    AmbiguousDate(String),
    /// A player has no rating.
    NoRating,
    /// A rating is not understood.
    UnreadableRating(String),
    /// It has the pieces of the position, but other rights to castle or to take en passant.
    OtherRights,
}

impl Doubt {
    /// The tag's value that it is about, if any.
    pub fn text(&self) -> Option<&str> {
        match self {
            Self::SimilarName(text)
            | Self::UnreadableDate(text)
            | Self::AmbiguousDate(text)
            | Self::UnreadableRating(text) => Some(text),
            Self::NoDate | Self::NoRating | Self::OtherRights => None,
        }
    }
}

impl fmt::Display for Doubt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::SimilarName(_) => "with a similar name",
            Self::NoDate => "without a date",
            Self::UnreadableDate(_) => "with a date that is not understood",
            Self::AmbiguousDate(_) => "with a date whose day and month cannot be told apart",
            Self::NoRating => "without a rating",
            Self::UnreadableRating(_) => "with a rating that is not understood",
            Self::OtherRights => "with that position but for castling or en passant",
        })
    }
}

/// Whether a game is wanted and, if not, whether that is in doubt.
pub(super) type Verdict = Result<(), Option<Doubt>>;

/// What a reader asks of a filter.
pub(super) trait Selection: fmt::Debug + Send + Sync {
    /// The moves of a game that fails here are never played.
    fn by_tags(&self, tags: &Tags) -> Verdict;

    fn by_moves(&self, game: &GameView) -> Verdict;
}
