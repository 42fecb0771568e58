//! The `gambol` binary.

mod evaluation;
mod files;
mod input;
mod measure;
mod protocol;
mod settings;

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::settings::Settings;

/// A chess engine for XBoard, UCI and the terminal.
///
/// Without a command it speaks CECP on the standard streams, or UCI if the first line is `uci`.
#[derive(Debug, Parser)]
#[command(name = "gambol", version, args_conflicts_with_subcommands = true)]
#[allow(clippy::doc_markdown, reason = "the comment is the help text")]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    /// Append every line to and from the interface to this file
    #[arg(long, value_name = "FILE")]
    log: Option<PathBuf>,
    #[command(flatten)]
    settings: Settings,
}

#[derive(Debug, Subcommand)]
enum Command {
    #[command(flatten)]
    Evaluation(evaluation::Command),
    #[command(flatten)]
    Files(files::Command),
    #[command(flatten)]
    Measure(measure::Command),
}

impl Arguments {
    fn run(self) -> anyhow::Result<ExitCode> {
        match self.command {
            None => protocol::serve(self.settings.session()?, self.log.as_deref()),
            Some(Command::Evaluation(command)) => command.run(),
            Some(Command::Files(command)) => command.run(),
            Some(Command::Measure(command)) => command.run(),
        }
    }
}

fn main() -> ExitCode {
    Arguments::parse().run().unwrap_or_else(|error| report(&error))
}

fn report(error: &anyhow::Error) -> ExitCode {
    // A reader such as `head` that has seen enough is no fault.
    if error.chain().filter_map(|cause| cause.downcast_ref()).any(|e: &io::Error| e.kind() == io::ErrorKind::BrokenPipe)
    {
        return ExitCode::SUCCESS;
    }
    let _ = writeln!(io::stderr(), "gambol: {error:#}");
    ExitCode::FAILURE
}
