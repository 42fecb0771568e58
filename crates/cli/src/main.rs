//! The `gambol` program. To embed Gambol, use `gambol-search`, `gambol-engine` or `gambol-host`.

#![forbid(unsafe_code)]

mod annotate;
mod arena;
mod evaluation;
mod files;
mod input;
mod manual;
mod measure;
mod output;
mod play;
mod settings;
mod training;

use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::Context;
use clap::{CommandFactory, Parser, Subcommand};
use gambol_analysis::svg;
use gambol_engine::Session;
use gambol_host::Program;

/// A chess engine for XBoard, UCI and the terminal.
///
/// Without a command it speaks CECP on the standard streams, or UCI if the first line is `uci`.
#[derive(Debug, Parser)]
#[command(name = "gambol", version, args_conflicts_with_subcommands = true)]
#[allow(clippy::doc_markdown, reason = "the comment is the help text")]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    program: Program,
}

#[derive(Debug, Subcommand)]
enum Command {
    /// Plays a game in the terminal
    Play(play::Arguments),
    /// Writes games back with scores, the mistakes and their reasons, and better lines
    Annotate(annotate::Arguments),
    #[command(flatten)]
    Files(files::Command),
    #[command(flatten)]
    Evaluation(evaluation::Command),
    #[command(flatten)]
    Training(training::Command),
    #[command(flatten)]
    Arena(arena::Command),
    #[command(flatten)]
    Measure(measure::Command),
    /// Prints a configuration file with every key, commented
    Config {
        /// Prints where the file is looked for instead
        #[arg(long)]
        path: bool,
        /// Prints the keys as Markdown tables instead
        #[arg(long, conflicts_with = "path")]
        markdown: bool,
    },
    /// Prints a shell's completions
    Completions { shell: clap_complete::Shell },
    /// Prints the manual page
    Man,
}

impl Command {
    fn run(self) -> anyhow::Result<ExitCode> {
        let mut text = Vec::new();
        match self {
            Self::Play(arguments) => return arguments.run(),
            Self::Annotate(arguments) => return arguments.run(),
            Self::Files(command) => return command.run(),
            Self::Evaluation(command) => return command.run(),
            Self::Training(command) => return command.run(),
            Self::Arena(command) => return command.run(),
            Self::Measure(command) => return command.run(),
            Self::Config { path: true, .. } => {
                let path = settings::files().configuration_file().context("the user has no home folder")?;
                writeln!(text, "{}", path.display())?;
            }
            Self::Config { markdown: true, .. } => text.extend(manual::option_tables().bytes()),
            Self::Config { .. } => text.extend(manual::configuration_template().bytes()),
            Self::Completions { shell } => {
                clap_complete::generate(shell, &mut Arguments::command(), "gambol", &mut text);
            }
            Self::Man => manual::write_page(Arguments::command(), &mut text)?,
        }
        io::stdout().write_all(&text)?;
        Ok(ExitCode::SUCCESS)
    }
}

/// Reads the arguments that are not in the usual order.
fn read_otherwise(error: clap::Error) -> Result<Arguments, clap::Error> {
    let (mut words, command) = (std::env::args_os().collect::<Vec<_>>(), Arguments::command());
    // OpenBench gives whole protocol lines as arguments.
    if words.get(1).is_some_and(|word| word.to_string_lossy().starts_with("genfens ")) {
        let mut program = Program::default();
        program.commands = words[1..].iter().map(|word| word.to_string_lossy().into_owned()).collect();
        return Ok(Arguments { command: None, program });
    }
    // `gambol --config FILE play` is `gambol play --config FILE`.
    let Some(place) = words.iter().skip(1).position(|word| command.find_subcommand(word).is_some()) else {
        return Err(error);
    };
    words[1..=place + 1].rotate_right(1);
    Arguments::try_parse_from(words).map_err(|_| error)
}

fn main() -> ExitCode {
    let Arguments { command, program } =
        Arguments::try_parse().or_else(read_otherwise).unwrap_or_else(|error| error.exit());
    let serve = || Ok(program.serve(Session::new()).map(|()| ExitCode::SUCCESS)?);
    command.map_or_else(serve, Command::run).unwrap_or_else(|error| gambol_host::report("gambol", &*error))
}
