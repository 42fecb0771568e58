//! Setting up the engine for a command.

mod effort;
mod flags;

use std::io::{self, Write};
use std::path::PathBuf;

use gambol_engine::options::{self, Kind, MOVE_OVERHEAD};
use gambol_engine::text::printable;
use gambol_engine::{Event, Session};
use gambol_host::Files;

pub use self::effort::{Effort, seconds};
pub use self::flags::Flags;

pub fn files() -> Files {
    Files::new("gambol")
}

/// The options that shape the engine's play, and mean nothing where only the best move will do.
const PLAYING_OPTIONS: [&str; 18] = [
    options::MOVE_OVERHEAD.name(),
    options::PONDER.name(),
    options::SEARCH_DEPTH.name(),
    options::SEARCH_NODES.name(),
    options::MOVE_TIME.name(),
    options::BOOK_FILE.name(),
    options::LEVEL.name(),
    options::LIMIT_STRENGTH.name(),
    options::ELO.name(),
    options::DESIRE.name(),
    options::MARGIN.name(),
    options::STUDY_FILE.name(),
    options::OPPONENT.name(),
    options::RESIGN.name(),
    options::RESIGN_SCORE.name(),
    options::SAVE_GAMES.name(),
    options::GAMES_FILE.name(),
    options::OFFER_DRAWS.name(),
];

/// An engine that seeks the best move, and must have all that it was given. The user is told of flags that are in vain.
pub fn exact_session(flags: &Flags) -> anyhow::Result<Session> {
    let mut session = gambol::session();
    flags.set_up(&mut session, files())?;
    session.set(MOVE_OVERHEAD, 0)?;
    if let Some(Event::Trouble(cause)) = session.poll() {
        anyhow::bail!(cause);
    }
    let mut remarks = Vec::new();
    for (key, _) in &flags.choices {
        if PLAYING_OPTIONS.contains(&session.options().definition(key)?.name()) {
            remarks.push(format!("--{key} is for playing games, and has no effect here"));
        }
    }
    remarks.extend(session.take_remarks());
    tell(&remarks)?;
    Ok(session)
}

/// Tells the user of settings that have no effect.
pub fn tell(remarks: &[String]) -> io::Result<()> {
    for remark in remarks {
        writeln!(io::stderr(), "gambol: {}", printable(remark))?;
    }
    Ok(())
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
