//! How a game ends.

use std::fmt;

use gambol_board::{Color, Game, Reason};
use gambol_formats::pgn::GameResult;

/// Why a game is over.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Cause {
    /// What happened on the board.
    Rule(Reason),
    /// The loser resigned.
    Resignation,
    /// A flag fell.
    Time,
    /// The players agreed.
    Agreement,
    /// Anything else, in an arbiter's words.
    Other(String),
}

/// The end of a game. It displays as a sentence without its full stop: `White wins by checkmate`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Ending {
    /// Who won; nobody in a draw.
    pub winner: Option<Color>,
    /// Why.
    pub cause: Cause,
}

impl Ending {
    /// An ending with this winner, or a draw.
    pub const fn new(winner: Option<Color>, cause: Cause) -> Self {
        Self { winner, cause }
    }

    /// The ending that the game has reached without a claim.
    pub fn reached(game: &Game) -> Option<Self> {
        game.outcome().map(|outcome| Self::new(outcome.winner, Cause::Rule(outcome.reason)))
    }

    /// The draw that a player could claim.
    pub fn claimable(game: &Game) -> Option<Self> {
        game.claimable_draw().map(|reason| Self::new(None, Cause::Rule(reason)))
    }

    /// The result as PGN has it.
    pub fn result(&self) -> GameResult {
        self.winner.map_or(GameResult::Draw, GameResult::Win)
    }
}

impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.winner, &self.cause) {
            (_, Cause::Other(words)) if !words.is_empty() => f.write_str(words),
            (Some(winner), Cause::Rule(reason)) => write!(f, "{winner} wins by {reason}"),
            (Some(winner), Cause::Resignation) => write!(f, "{} resigns", !winner),
            (Some(winner), Cause::Time) => write!(f, "{winner} wins on time"),
            (Some(winner), _) => write!(f, "{winner} wins"),
            (None, Cause::Rule(reason)) => write!(f, "Draw by {reason}"),
            (None, Cause::Time) => f.write_str("Draw: a flag fell, but the other side has too little to mate"),
            (None, Cause::Agreement) => f.write_str("Draw by agreement"),
            (None, _) => f.write_str("Draw"),
        }
    }
}
