//! The `gambol` binary.

mod evaluation;
mod files;
mod input;
mod measure;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::{Parser, Subcommand};

/// A chess engine for XBoard, UCI and the terminal.
#[derive(Debug, Parser)]
#[command(name = "gambol", version)]
#[allow(clippy::doc_markdown, reason = "the comment is the help text")]
struct Arguments {
    #[command(subcommand)]
    command: Command,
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

fn main() -> ExitCode {
    let result = match Arguments::parse().command {
        Command::Evaluation(command) => command.run(),
        Command::Files(command) => command.run(),
        Command::Measure(command) => command.run(),
    };
    result.unwrap_or_else(|error| report(&error))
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
