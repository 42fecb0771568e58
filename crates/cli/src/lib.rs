//! The parts of the `gambol` binary. This library exists for `gambol-mpi` and the fuzz targets; it is not an
//! API, and may change in any release. To embed Gambol, use `gambol-search` or `gambol-engine`.

#![doc(hidden)]
#![forbid(unsafe_code)]
#![allow(missing_docs, clippy::missing_errors_doc)]

mod annotate;
mod evaluation;
mod files;
mod input;
mod measure;
mod play;
mod protocol;
mod settings;
mod storage;
mod svg;

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};
use gambol_engine::Session;
use gambol_engine::internal::printable;

pub use crate::settings::Configuration;
use crate::settings::Settings;
pub use crate::storage::Files;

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
    engine: Engine,
}

#[derive(Debug, clap::Args)]
pub struct Engine {
    /// Append every line to and from the interface to this file
    #[arg(long, value_name = "FILE")]
    log: Option<PathBuf>,
    #[command(flatten)]
    settings: Settings,
}

impl Engine {
    /// Speaks CECP or UCI on the standard streams, once `prepare` has seen the session.
    pub fn serve(self, prepare: impl FnOnce(&mut Session)) -> anyhow::Result<ExitCode> {
        let mut session = self.settings.session()?;
        prepare(&mut session);
        protocol::serve(session, self.log.as_deref())
    }
}

#[derive(Debug, Subcommand)]
enum Command {
    /// Plays a game in the terminal
    Play(play::Arguments),
    /// Writes games back with scores, marked mistakes and better lines
    Annotate(annotate::Arguments),
    #[command(flatten)]
    Files(files::Command),
    #[command(flatten)]
    Evaluation(evaluation::Command),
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
            Self::Measure(command) => return command.run(),
            Self::Config { path: true, .. } => writeln!(text, "{}", storage::config_file()?.display())?,
            Self::Config { markdown: true, .. } => text.extend(settings::tables().bytes()),
            Self::Config { .. } => text.extend(settings::template().bytes()),
            Self::Completions { shell } => {
                clap_complete::generate(shell, &mut Arguments::command(), "gambol", &mut text);
            }
            Self::Man => write_manual(&mut text)?,
        }
        io::stdout().write_all(&text)?;
        Ok(ExitCode::SUCCESS)
    }
}

/// One page, with each command's options after the engine's own.
fn write_manual(page: &mut Vec<u8>) -> io::Result<()> {
    fn write_commands(parent: &clap::Command, path: &str, page: &mut Vec<u8>) -> io::Result<()> {
        for command in parent.get_subcommands().filter(|command| command.get_name() != "help") {
            let path = format!("{path} {}", command.get_name());
            let is_shared = |flag: &clap::Arg| flag.get_help_heading() == Some(settings::ENGINE_HEADING);
            let manual = clap_mangen::Man::new(
                command.clone().mut_args(|flag| if is_shared(&flag) { flag.hide(true) } else { flag }),
            );
            let mut section = Vec::new();
            manual.render_description_section(&mut section)?;
            manual.render_options_section(&mut section)?;
            write!(
                page,
                ".SH \"{}\"\n{}",
                path.to_uppercase(),
                String::from_utf8_lossy(&section).replace(".SH ", ".SS ")
            )?;
            write_commands(command, &path, page)?;
        }
        Ok(())
    }
    let mut command = Arguments::command();
    command.build();
    clap_mangen::Man::new(command.clone()).render(page)?;
    write_commands(&command, "gambol", page)
}

/// Reads `gambol --config FILE play` as `gambol play --config FILE`.
fn with_command_first(error: clap::Error) -> Result<Arguments, clap::Error> {
    let (mut words, command) = (std::env::args_os().collect::<Vec<_>>(), Arguments::command());
    let Some(place) = words.iter().skip(1).position(|word| command.find_subcommand(word).is_some()) else {
        return Err(error);
    };
    words[1..=place + 1].rotate_right(1);
    Arguments::try_parse_from(words).map_err(|_| error)
}

pub fn main() -> ExitCode {
    let Arguments { command, engine } =
        Arguments::try_parse().or_else(with_command_first).unwrap_or_else(|error| error.exit());
    command.map_or_else(|| engine.serve(|_| {}), Command::run).unwrap_or_else(|error| report(&error))
}

pub fn report(error: &anyhow::Error) -> ExitCode {
    // A reader such as `head` that has seen enough is no fault.
    let is_closed_pipe = |error: &io::Error| error.kind() == io::ErrorKind::BrokenPipe;
    if error.chain().filter_map(|cause| cause.downcast_ref()).any(is_closed_pipe) {
        return ExitCode::SUCCESS;
    }
    let _ = writeln!(io::stderr(), "gambol: {}", printable(&format!("{error:#}")));
    ExitCode::FAILURE
}
