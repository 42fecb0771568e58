//! What the client needs of a protocol.

use std::fmt;

use gambol_engine::{Ending, Game, Move, Position};

use super::{Decision, EngineOption, Limits, Variation};
use crate::Fault;

/// One protocol's half of the talk: it words the commands and reads the answers, and does no I/O.
pub(super) trait Dialect: fmt::Debug + Send {
    fn set_option(&mut self, option: &EngineOption, value: &str) -> String;

    /// A question, and the answer that shows that all earlier commands are done.
    fn ping(&mut self) -> Option<(String, String)>;

    /// Whether the program must be started afresh for another game.
    fn is_spent(&self) -> bool {
        false
    }

    fn new_game(&mut self, game: &Game, limits: &Limits) -> Result<String, Fault>;

    /// Whether this search can follow the last without a new game.
    fn can_continue(&self, game: &Game, limits: &Limits) -> bool;

    fn go(&mut self, game: &Game, limits: &Limits) -> String;

    fn stop(&mut self) -> Stop;

    fn end_game(&mut self, _: &Ending) -> Option<String> {
        None
    }

    /// Reads a line that comes between searches, which matters only if it refuses a command.
    fn check(&self, _line: &str) -> Result<(), Fault> {
        Ok(())
    }

    /// Reads a line that comes during a search of this position.
    fn read(&mut self, line: &str, position: &Position) -> Result<Option<Message>, Fault>;

    /// The best lines so far, where the protocol leaves the ranking to its host.
    fn ranking(&self) -> Option<&[Variation]> {
        None
    }
}

pub(super) struct Stop {
    pub command: &'static str,
    pub brings_answer: bool,
}

#[derive(Debug, PartialEq)]
pub(super) enum Message {
    Variation(Variation),
    Nodes(u64),
    /// With the move to ponder on.
    Decision(Decision, Option<Move>),
}

/// What an engine declares when it starts.
pub(super) struct Greeting {
    pub name: Option<String>,
    pub options: Vec<EngineOption>,
    pub dialect: Box<dyn Dialect>,
}
