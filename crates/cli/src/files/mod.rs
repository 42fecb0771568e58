//! The commands that read and write games, suites and books.

mod book;
mod collection;
mod conditions;
mod convert;
mod epd;
mod explorer;
mod pgn;
mod spool;
mod summary;

use std::process::ExitCode;

#[derive(Debug, clap::Subcommand)]
pub enum Command {
    /// Lists, checks, searches and rewrites games
    #[command(subcommand)]
    Pgn(Box<pgn::Command>),
    /// Runs or lists a test suite
    Epd(Box<epd::Arguments>),
    /// Builds and looks into opening books
    #[command(subcommand)]
    Book(book::Command),
}

impl Command {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        match self {
            Self::Pgn(command) => command.run(),
            Self::Epd(arguments) => arguments.run(),
            Self::Book(command) => command.run(),
        }
    }
}
