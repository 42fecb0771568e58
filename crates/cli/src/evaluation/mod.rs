//! The commands that explain and tune the evaluator.

mod selfplay;
mod tune;

use std::path::Path;
use std::process::ExitCode;

use anyhow::Context;
use gambol_eval::Weights;

use crate::input;

#[derive(Debug, clap::Subcommand)]
pub enum Command {
    /// Fits the evaluator's weights to labelled positions
    Tune(tune::Arguments),
    /// Plays games against itself, and writes their quiet positions with labels
    Selfplay(selfplay::Arguments),
}

impl Command {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        match self {
            Self::Tune(arguments) => arguments.run(),
            Self::Selfplay(arguments) => arguments.run(),
        }
    }
}

/// The weights in a file, or else the built-in ones.
pub fn read_weights(path: Option<&Path>) -> anyhow::Result<Weights> {
    let Some(path) = path else { return Ok(Weights::default()) };
    let read = || anyhow::Ok(gambol_formats::read_text(input::open(path)?)?.parse()?);
    read().with_context(|| format!("cannot use the weights {}", input::name(path)))
}
