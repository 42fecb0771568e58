//! The `gambol` program. To embed Gambol, use the crate `gambol`.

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

use std::ffi::OsString;
use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::Context;
use clap::{ArgMatches, CommandFactory, FromArgMatches, Parser, Subcommand};
use gambol_analysis::svg;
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
                clap_complete::generate(shell, &mut interface(), "gambol", &mut text);
            }
            Self::Man => manual::write_page(interface(), &mut text)?,
        }
        io::stdout().write_all(&text)?;
        Ok(ExitCode::SUCCESS)
    }
}

/// The commands, and the flags of the engine that runs when there is none.
fn interface() -> clap::Command {
    Program::add_to(Arguments::command(), &gambol::options())
}

/// Ends the process if the words are wrong, or ask for help.
fn parse(mut words: Vec<OsString>) -> ArgMatches {
    let mut interface = interface();
    interface.try_get_matches_from_mut(&words).unwrap_or_else(|error| {
        // `gambol --config FILE play` is `gambol play --config FILE`.
        let Some(place) = words.iter().skip(1).position(|word| interface.find_subcommand(word).is_some()) else {
            error.exit()
        };
        words[1..=place + 1].rotate_right(1);
        interface.try_get_matches_from(words).unwrap_or_else(|_| error.exit())
    })
}

fn run(words: Vec<OsString>) -> anyhow::Result<ExitCode> {
    let mut program = Program::default();
    // OpenBench gives whole protocol lines as arguments.
    if words.get(1).is_some_and(|word| word.to_string_lossy().starts_with("genfens ")) {
        program.commands = words[1..].iter().map(|word| word.to_string_lossy().into_owned()).collect();
    } else {
        let matches = parse(words);
        let arguments = Arguments::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
        if let Some(command) = arguments.command {
            return command.run();
        }
        program = Program::read(&gambol::options(), &matches);
    }
    program.serve(gambol::session())?;
    Ok(ExitCode::SUCCESS)
}

fn main() -> ExitCode {
    run(std::env::args_os().collect()).unwrap_or_else(|error| gambol_host::report("gambol", &*error))
}
