//! Setting up the engine for a command.

mod effort;

use std::path::PathBuf;

use gambol_engine::options::Kind;
use gambol_engine::{Event, Session};
use gambol_host::Files;
pub use gambol_host::Flags;

pub use self::effort::{Effort, seconds};

pub fn files() -> Files {
    Files::new("gambol")
}

/// An engine for measuring, which must have all that it was given.
pub fn exact_session(flags: &Flags) -> anyhow::Result<Session> {
    let mut session = gambol::session();
    flags.set_up(&mut session, files())?;
    session.set_option("Move Overhead", "0")?;
    match session.poll() {
        Some(Event::Trouble(cause)) => anyhow::bail!(cause),
        _ => Ok(session),
    }
}

/// The files that an engine's options name.
pub fn files_of(session: &Session) -> impl Iterator<Item = PathBuf> {
    session.options().iter().filter(|(option, _)| *option.kind() == Kind::File).map(|(_, path)| path.text().into())
}

/// How many threads a long job gets.
#[derive(Clone, Copy, Debug, clap::Args)]
pub struct Cores {
    /// The threads that work [default: one a core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=256))]
    threads: Option<u16>,
}

impl Cores {
    /// Sizes the pool that the libraries' parallel work runs on.
    pub fn claim(self) -> anyhow::Result<()> {
        let threads = self.threads.map_or(0, usize::from);
        Ok(rayon::ThreadPoolBuilder::new().num_threads(threads).stack_size(8 << 20).build_global()?)
    }
}
