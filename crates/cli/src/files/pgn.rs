//! `gambol pgn`.

use std::io::{self, BufWriter, Write};

use std::process::ExitCode;

use gambol_formats::pgn::GameView;
use serde_json::{Map, Value, json};

use crate::input::{Faults, Games};

#[derive(Debug, clap::Subcommand)]
pub enum Command {
    /// Prints a line of JSON for each game: its plies, final position and tags, or its error
    List(Games),
    /// Plays every move, and reports the games that are broken
    Check(Games),
    /// Writes the games in export format, with their comments, variations and glyphs
    Convert(Games),
}

impl Command {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        let (mut faults, mut out) = (Faults::default(), BufWriter::new(io::stdout().lock()));
        match self {
            Self::List(games) => games.for_each_result(false, |_, game| {
                faults.0 += u64::from(game.is_err());
                let line = game.map_or_else(
                    |error| json!({"error": error.reason().to_string(), "line": error.line(), "column": error.column(), "game": error.game()}),
                    |game| summary(&game),
                );
                Ok(writeln!(out, "{line}")?)
            })?,
            Self::Check(games) => {
                let (mut sound, mut plies) = (0_u64, 0);
                games.for_each(&mut faults, |game| {
                    (sound, plies) = (sound + 1, plies + game.plies());
                    Ok(())
                })?;
                writeln!(out, "{sound} games, {plies} plies, {} errors", faults.0)?;
            }
            Self::Convert(games) => games.for_each(&mut faults, |game| Ok(write!(out, "{}", game.to_game())?))?,
        }
        out.flush()?;
        Ok(faults.exit_code())
    }
}

fn summary(game: &GameView) -> Value {
    let mut tags = Map::new();
    for (name, value) in game.tags() {
        tags.entry(name).or_insert(value.into());
    }
    json!({"plies": game.plies(), "fen": game.end().to_string(), "result": game.result().to_string(), "tags": tags})
}
