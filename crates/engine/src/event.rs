//! What a session has to say.

use gambol_board::{Move, Position};
use gambol_search::{Line, Report};
use gambol_traits::Score;

use crate::Ending;

/// Something that happened in a [`Session`](crate::Session).
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Event {
    /// A search has got further.
    Thought(Box<Thought>),
    /// The engine has played a move in the game.
    Moved(Box<Choice>),
    /// The answer to [`ask`](crate::Session::ask); none if there is no legal move.
    Answer(Option<Box<Choice>>),
    /// The answer to [`hint`](crate::Session::hint): a move for the side to move.
    Hint(Move),
    /// The engine offers a draw with the move that follows, or claims the draw that this move brings about.
    DrawOffer,
    /// The game is over, by the rules or because the engine resigns.
    Ended(Ending),
    /// Something failed, such as reading a book; the session goes on without it.
    Trouble(String),
}

/// The state of a search.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Thought {
    /// The position that the lines start from.
    pub position: Position,
    /// While the engine ponders, the opponent's expected move, which leads from the game's position to this one.
    pub expected: Option<Move>,
    /// The lines to show, best first. The last thought before a move begins with that move.
    pub lines: Vec<Line>,
    /// The search's counts and time.
    pub report: Report,
}

/// Why a move was chosen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Source {
    /// The search found it best.
    Search,
    /// It is in the opening book.
    Book,
    /// It leads to a named opening, and the engine is weakened and has no book.
    Opening,
    /// The desire favoured it.
    Desire,
    /// The opponent has done badly after it.
    Study,
    /// It looked best to a player of the chosen level or rating.
    Level,
}

/// A move that the engine has settled on.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Choice {
    /// The position before the move.
    pub position: Position,
    /// The move.
    pub mv: Move,
    /// The reply that the engine expects.
    pub expected: Option<Move>,
    /// The move's score for the mover; none if the search failed.
    pub score: Option<Score>,
    /// Why this move.
    pub source: Source,
}
