//! The commands that explain and tune the evaluator.

mod explain;
mod tune;

use std::process::ExitCode;

#[derive(Debug, clap::Subcommand)]
pub enum Command {
    /// Explains a position's static score
    Eval(explain::Arguments),
    /// Fits Rebel's weights to labelled positions
    Tune(tune::Arguments),
}

impl Command {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        match self {
            Self::Eval(arguments) => arguments.run(),
            Self::Tune(arguments) => arguments.run(),
        }
    }
}
