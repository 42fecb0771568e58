//! The commands that explain and tune the evaluator.

mod explain;
mod picture;
mod selfplay;
mod tune;

use std::path::Path;
use std::process::ExitCode;
use std::str::FromStr;

use anyhow::Context;

use crate::input;

#[derive(Debug, clap::Subcommand)]
pub enum Command {
    /// Explains a position's static score
    Eval(explain::Arguments),
    /// Fits the evaluator's weights to labelled positions
    Tune(tune::Arguments),
    /// Plays games against itself, and writes their quiet positions with labels
    Selfplay(selfplay::Arguments),
}

impl Command {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        match self {
            Self::Eval(arguments) => arguments.run(),
            Self::Tune(arguments) => arguments.run(),
            Self::Selfplay(arguments) => arguments.run(),
        }
    }
}

/// The weights or rules in a file, or else the built-in ones.
fn read_or_default<T: Default + FromStr<Err: Into<anyhow::Error>>>(path: Option<&Path>) -> anyhow::Result<T> {
    let Some(path) = path else { return Ok(T::default()) };
    let text = gambol_formats::read_text(input::open(path)?).with_context(|| input::name(path))?;
    text.parse().map_err(Into::<anyhow::Error>::into).with_context(|| input::name(path))
}
