//! A session as a program.

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Arg, Command};
use gambol_engine::Session;

use crate::log::Log;
use crate::{Error, Files, Flags, report};

/// Runs a session as the whole program: reads the flags and the configuration, and speaks CECP or UCI on the standard
/// streams until it is told to quit. Other arguments, such as `bench`, are commands in place of the input.
///
/// The first word of the engine's name, in lower case, names its folders for configuration and games. The
/// [crate's example](crate) shows it in use.
pub fn run(session: Session) -> ExitCode {
    let name = folder_name(&session);
    let command = Command::new(name.clone())
        .about(format!("{}, a chess engine that speaks CECP and UCI", session.name()))
        .arg(Program::log_flag())
        .arg(Arg::new("commands").value_name("COMMAND").num_args(0..).help("Obeys these and ends, as in `bench`"));
    let matches = Flags::add_to(command, session.options()).get_matches();
    let program = Program {
        flags: Flags::read(session.options(), &matches),
        log: matches.get_one("log").cloned(),
        commands: matches.get_many("commands").unwrap_or_default().cloned().collect(),
    };
    program.serve(session).map_or_else(|error| report(&name, &error), |()| ExitCode::SUCCESS)
}

fn folder_name(session: &Session) -> String {
    let word = session.name().split_whitespace().next().unwrap_or("engine");
    word.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "-")
}

/// What [`run`] reads from the arguments, for a program that has arguments of its own.
///
/// ```no_run
/// let mut program = gambol_host::Program::default();
/// program.log = Some("engine.log".into());
/// program.serve(gambol_engine::Session::new())?;
/// # Ok::<(), gambol_host::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Program {
    /// How to set the engine up.
    pub flags: Flags,
    /// The file to which every line to and from the interface is appended.
    pub log: Option<PathBuf>,
    /// If there are any, they are obeyed in place of the standard input.
    pub commands: Vec<String>,
}

impl Program {
    fn log_flag() -> Arg {
        let help = "Append every line to and from the interface to this file";
        Arg::new("log").long("log").value_name("FILE").value_parser(clap::value_parser!(PathBuf)).help(help)
    }

    /// Sets the session up, and serves an interface until it quits or its input ends. The first line decides the
    /// protocol.
    ///
    /// # Errors
    /// If the configuration or the log cannot be used, a stream fails, or a game could not be saved.
    pub fn serve(self, mut session: Session) -> Result<(), Error> {
        let files = Files::new(&folder_name(&session));
        self.flags.set_up(&mut session, files.clone())?;
        crate::serve::serve(session, self.commands, &Log::open(self.log.as_deref())?)?;
        if files.has_lost_a_game() { Err(Error::UnsavedGame) } else { Ok(()) }
    }
}

/// With the flags of Gambol's own engine, and no commands.
impl clap::Args for Program {
    fn augment_args(command: Command) -> Command {
        Flags::augment_args(command.arg(Self::log_flag()))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl clap::FromArgMatches for Program {
    fn from_arg_matches(matches: &clap::ArgMatches) -> Result<Self, clap::Error> {
        Ok(Self {
            flags: Flags::from_arg_matches(matches)?,
            log: matches.get_one("log").cloned(),
            commands: Vec::new(),
        })
    }

    fn update_from_arg_matches(&mut self, matches: &clap::ArgMatches) -> Result<(), clap::Error> {
        *self = Self::from_arg_matches(matches)?;
        Ok(())
    }
}
