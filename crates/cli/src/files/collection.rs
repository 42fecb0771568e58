//! `gambol pgn list` and `gambol pgn check`.

use std::io::Write;
use std::path::Path;

use gambol_formats::pgn::GameView;
use serde_json::{Map, Value, json};

use crate::input::{self, Faults, Games, Writing};
use crate::output;

#[derive(Debug, clap::Args)]
pub struct Collection {
    #[command(flatten)]
    pub games: Games,
    /// The threads that read; the output is the same
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..=256))]
    pub threads: u16,
}

impl Collection {
    pub fn list(&self, faults: &mut Faults, out: &mut impl Write) -> anyhow::Result<()> {
        let describe = |game: &GameView| output::json(&summary(game));
        self.games.map((Writing::Meanwhile, self.threads.into(), None), describe, |_, game| {
            let line = game.unwrap_or_else(|error| {
                faults.0 += 1;
                let reason = error.reason().to_string();
                output::json(
                    &json!({"error": reason, "line": error.line(), "column": error.column(), "game": error.game()}),
                )
            });
            Ok(writeln!(out, "{line}")?)
        })
    }

    pub fn check(&self, faults: &mut Faults, out: &mut impl Write) -> anyhow::Result<()> {
        let (mut sound, mut plies) = (0_u64, 0);
        let examine = |game: &GameView| (game.plies(), warning(game));
        self.games.map((Writing::Afterwards, self.threads.into(), None), examine, |path, game| {
            if let Some((length, warning)) = faults.sift(path, game)? {
                (sound, plies) = (sound + 1, plies + length);
                warn(path, warning);
            }
            Ok(())
        })?;
        Ok(writeln!(out, "{sound} games, {plies} plies, {} errors", faults.0)?)
    }
}

pub fn warning(game: &GameView) -> Option<String> {
    game.warning().map(|warning| format!("{}: warning: {warning}", game.line()))
}

pub fn warn(path: &Path, warning: Option<String>) {
    if let Some(warning) = warning {
        input::remark(path, warning);
    }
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
