//! A session as a program.

use std::path::PathBuf;
use std::process::ExitCode;

use gambol_engine::Session;
use gambol_engine::formats::Encoding;
use gambol_engine::options::Options;

use crate::log::Log;
use crate::{Choices, Configuration, Error, Files, report};

/// Runs a session as the whole program: reads the configuration, and speaks CECP or UCI on the standard streams until
/// it is told to quit. Arguments such as `bench` are commands in place of the input. With the feature `flags`, each
/// option also has a flag.
///
/// The first word of the engine's name, in lower case, names its folders for configuration and games. The
/// [crate's example](crate) shows it in use.
pub fn run(session: Session) -> ExitCode {
    let name = folder_name(&session);
    match Program::from_arguments(&name, &session).serve(session) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => report(&name, &error),
    }
}

fn folder_name(session: &Session) -> String {
    let word = session.name().split_whitespace().next().unwrap_or("engine");
    word.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "-")
}

/// What [`run`] reads from the arguments, for a program that has arguments of its own.
///
/// ```no_run
/// # let session = gambol_engine::Session::builder("Mine", gambol_engine::search::Searcher::new(gambol_engine::Material)).build();
/// let mut program = gambol_host::Program::default();
/// program.log = Some("engine.log".into());
/// program.serve(session)?;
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
    /// Ends the process with the status of a wrong call if there is a flag.
    #[cfg(not(feature = "flags"))]
    fn from_arguments(name: &str, _: &Session) -> Self {
        let commands: Vec<_> = std::env::args_os().skip(1).map(|word| word.to_string_lossy().into_owned()).collect();
        if commands.iter().any(|word| word.starts_with('-')) {
            eprintln!("{name}: it was built without the feature `flags`; set its options by CECP or UCI");
            std::process::exit(2);
        }
        Self { commands, ..Self::default() }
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

/// What the flags that set up an engine have said.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Flags {
    /// The configuration file, if not the usual one.
    pub config: Option<PathBuf>,
    /// The encoding of every text.
    pub encoding: Encoding,
    /// The options that were given.
    pub choices: Choices,
}

impl Flags {
    /// The configuration that they name, or the usual one if there is one. `play` has the options of its table `[play]`.
    ///
    /// # Errors
    /// If it cannot be read, or has a fault.
    pub fn configuration(
        &self,
        files: &Files,
        engine: &Options,
        play: Option<&Options>,
    ) -> Result<Configuration, Error> {
        let usual = || files.configuration_file().filter(|path| path.exists());
        match self.config.clone().or_else(usual) {
            Some(path) => Configuration::load(&path, self.encoding, engine, play),
            None => Ok(Configuration::default()),
        }
    }

    /// Gives a session the files, then the configuration's options, and then the flags'.
    ///
    /// # Errors
    /// As [`configuration`](Self::configuration).
    pub fn set_up(&self, session: &mut Session, files: Files) -> Result<(), Error> {
        let configuration = self.configuration(&files, session.options(), None)?;
        session.set_storage(files.with_encoding(self.encoding));
        session.set_options(None, &configuration.engine)?;
        session.set_options(None, &self.choices)?;
        Ok(())
    }
}
