//! Setting up the engine. An interface's commands come before the flags, and those before the configuration file.

mod effort;
mod file;
mod flags;

use std::path::PathBuf;

use gambol_engine::options::{Audience, Definition, Options};
use gambol_engine::{Event, Session};

pub use self::effort::Effort;
pub use self::file::{Configuration, line, tables, template};
pub use self::flags::{Flags, Source};
use crate::Files;

pub const ENGINE_HEADING: &str = "Engine options";

/// Options by name, in the order in which they are to be set.
pub type Choices = Vec<(String, String)>;

#[derive(Debug)]
pub struct EngineOptions;

impl Source for EngineOptions {
    const HEADING: &str = ENGINE_HEADING;

    fn definitions() -> Vec<Definition> {
        let options = Options::new();
        options
            .iter()
            .map(|(definition, _)| definition)
            .filter(|option| option.is_for(Audience::User))
            .cloned()
            .collect()
    }
}

#[derive(Debug, clap::Args)]
pub struct Settings {
    /// The configuration file, if not the usual one (see `gambol config`)
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
    /// Play from this opening book
    #[arg(long, value_name = "FILE", value_hint = clap::ValueHint::FilePath)]
    book: Option<String>,
    /// Play from no book
    #[arg(long, conflicts_with = "book")]
    no_book: bool,
    #[command(flatten)]
    flags: Flags<EngineOptions>,
}

impl Settings {
    /// The file's settings, with the flags after them.
    pub fn read(&self) -> anyhow::Result<Configuration> {
        let mut configuration = Configuration::load(self.config.as_deref())?;
        let engine = &mut configuration.engine;
        engine.extend(self.flags.given().iter().cloned());
        engine.extend(self.book.iter().map(|book| ("book-file".to_owned(), book.clone())));
        engine.extend(
            (self.book.is_some() || self.no_book).then(|| ("own-book".to_owned(), (!self.no_book).to_string())),
        );
        Ok(configuration)
    }

    /// An engine that will tell of the files that it cannot use, and go on without them.
    pub fn session(&self) -> anyhow::Result<Session> {
        session_with(&self.read()?.engine)
    }

    /// An engine for measuring, which must have all that it was given.
    pub fn exact_session(&self) -> anyhow::Result<Session> {
        let mut session = self.session()?;
        session.set_option("Move Overhead", "0")?;
        match session.poll() {
            Some(Event::Trouble(cause)) => anyhow::bail!(cause),
            _ => Ok(session),
        }
    }
}

pub fn session_with(choices: &[(String, String)]) -> anyhow::Result<Session> {
    let mut session = Session::new();
    session.set_storage(Files);
    choices.iter().try_for_each(|(name, value)| session.set_option(name, value))?;
    Ok(session)
}
