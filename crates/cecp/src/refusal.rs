//! Saying no without upsetting the interface.

use std::fmt::Display;

use gambol_engine::options::OptionError;
use gambol_engine::text::{excerpt, printable};

pub type Outcome = Result<(), Refusal>;

impl From<OptionError> for Refusal {
    fn from(error: OptionError) -> Self {
        Self::error(error)
    }
}

/// Why a line was not acted on.
#[derive(Debug)]
pub enum Refusal {
    Error(String),
    IllegalMove(String),
    IllegalPosition(String),
}

impl Refusal {
    pub fn error(cause: impl Display) -> Self {
        Self::Error(cause.to_string())
    }

    pub fn illegal_move(cause: impl Display) -> Self {
        Self::IllegalMove(cause.to_string())
    }

    /// The answer to the line `command`.
    pub fn line(&self, command: &str) -> String {
        // Interfaces find the end of the cause by its bracket.
        let bracketed = |cause: &str| cause.replace('(', "[").replace(')', "]");
        let command = excerpt(command);
        harmless(&match self {
            Self::Error(cause) => format!("Error ({}): {command}", bracketed(cause)),
            Self::IllegalMove(cause) => {
                format!("Illegal move ({}): {}", bracketed(cause), command.trim_start_matches("usermove").trim())
            }
            Self::IllegalPosition(cause) => format!("tellusererror Illegal position: {cause}"),
        })
    }
}

/// Phrases that `XBoard` acts on wherever they stand in a line, most by giving the engine up for dead.
const TRIGGERS: [(&str, &str); 7] = [
    ("No such file or directory", "it does not exist"),
    ("No such file", "no file"),
    ("not found", "missing"),
    ("Permission denied", "access is refused"),
    ("unknown host", "unknown_host"),
    ("No remote directory", "no remote directory"),
    ("can't alloc", "cannot alloc"),
];

/// A line of free text, with nothing in it that an interface would take for something else.
pub fn harmless(text: &str) -> String {
    let mut text = printable(text);
    for (trigger, safe) in TRIGGERS {
        text = text.replace(trigger, safe);
    }
    // A line with both words is a draw offer.
    if text.contains("draw") { text.replace("offer", "Offer") } else { text }
}
