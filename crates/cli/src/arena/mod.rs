//! The commands that play engines against each other, and rate them.

mod conditions;
mod entrant;
mod interrupt;
mod journal;
mod lineup;
mod log;
mod matches;
mod parameters;
mod progress;
mod rate;
mod spsa;
mod summary;

use std::process::ExitCode;

pub use self::entrant::Entrant;

#[derive(Debug, clap::Subcommand)]
pub enum Command {
    /// Plays engines against each other, and gives the Elo between them; run it again to resume
    Match(Box<matches::Arguments>),
    /// Gives ratings with intervals from finished games, whichever program ran them
    Rate(rate::Arguments),
    /// Tunes an engine's parameters by games; run it again to resume
    Spsa(Box<spsa::Arguments>),
}

impl Command {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        match self {
            Self::Match(arguments) => arguments.run(),
            Self::Rate(arguments) => arguments.run(),
            Self::Spsa(arguments) => arguments.run(),
        }
    }
}
