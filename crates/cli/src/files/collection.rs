//! `gambol pgn list` and `gambol pgn check`.

use std::io::Write;

use gambol_formats::pgn::{Entry, Filter, GameView};
use serde_json::{Map, Value, json};

use crate::input::{self, Faults, Games, Pass, Writing};
use crate::output;

#[derive(Debug, clap::Args)]
pub struct Collection {
    #[command(flatten)]
    pub games: Games,
    /// The threads that read; the output is the same
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..=256))]
    threads: u16,
}

impl Collection {
    pub fn pass<'a>(&self, writing: Writing, filter: Option<&'a Filter>) -> Pass<'a> {
        Pass { writing, threads: self.threads.into(), filter }
    }

    pub fn list(&self, faults: &mut Faults, out: &mut impl Write) -> anyhow::Result<()> {
        let describe = |game: &GameView| output::json(&summary(game));
        self.games.map(self.pass(Writing::Meanwhile, None), faults, describe, |_, entry| {
            let line = match entry {
                Entry::Game(line) => line,
                Entry::Fault(error) => output::json(&json!({
                    "error": error.reason().to_string(),
                    "line": error.line(),
                    "column": error.column(),
                    "game": error.game(),
                })),
                Entry::LeftOut(_) | Entry::Remark(_) => return Ok(()),
            };
            Ok(writeln!(out, "{line}")?)
        })
    }

    pub fn check(&self, faults: &mut Faults, out: &mut impl Write) -> anyhow::Result<()> {
        let mut sound = 0_u64;
        let mut plies = 0;
        let examine = |game: &GameView| (game.plies(), warning(game));
        self.games.map(self.pass(Writing::Afterwards, None), faults, examine, |path, entry| {
            match entry {
                Entry::Game((length, warning)) => {
                    sound += 1;
                    plies += length;
                    if let Some(warning) = warning {
                        input::remark(path, warning);
                    }
                }
                Entry::Fault(error) => input::remark(path, error),
                Entry::LeftOut(_) | Entry::Remark(_) => {}
            }
            Ok(())
        })?;
        Ok(writeln!(out, "{sound} games, {plies} plies, {} errors", faults.0)?)
    }
}

pub fn warning(game: &GameView) -> Option<String> {
    game.warning().map(|warning| format!("{}: warning: {warning}", game.line()))
}

fn summary(game: &GameView) -> Value {
    let mut tags = Map::new();
    for (name, value) in game.tags() {
        tags.entry(name).or_insert(value.into());
    }
    let mut summary = json!({"plies": game.plies(), "fen": game.end().to_string(), "result": game.result().to_string(), "tags": tags});
    if let Some(warning) = game.warning() {
        summary["warning"] = warning.into();
    }
    summary
}
