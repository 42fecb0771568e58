//! `gambol pgn`.

use std::io::{self, BufWriter, Write};
use std::process::ExitCode;

use super::collection::Collection;
use super::convert::{Conversion, Search};
use super::explorer;
use crate::input::Faults;

#[derive(Debug, clap::Subcommand)]
pub enum Command {
    /// Prints a line of JSON for each game: its plies, final position and tags, or its error
    List(Collection),
    /// Plays every move, and reports the games that are broken
    Check(Collection),
    /// Writes the games in export format, with their comments, variations and glyphs
    Convert(Conversion),
    /// Writes the games that meet every condition
    Filter(Search),
    /// Counts the moves that were played in a position, across transpositions
    Explore(explorer::Arguments),
}

impl Command {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        let mut faults = Faults::default();
        let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
        match self {
            Self::List(collection) => collection.list(&mut faults, &mut out)?,
            Self::Check(collection) => collection.check(&mut faults, &mut out)?,
            Self::Convert(conversion) => conversion.run(&mut faults, &mut out)?,
            Self::Filter(search) => search.run(&mut faults, &mut out)?,
            Self::Explore(arguments) => arguments.run(&mut faults, &mut out)?,
        }
        out.flush()?;
        Ok(faults.exit_code())
    }
}
