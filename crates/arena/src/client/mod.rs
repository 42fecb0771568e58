//! A client for any engine that speaks UCI or CECP.

mod cecp;
mod contestant;
mod dialect;
mod guard;
mod launch;
mod options;
mod pipes;
mod search;
mod settings;
mod uci;

use std::time::{Duration, Instant};
use std::{io, path};

use gambol_engine::Game;
use gambol_engine::text::printable;

use self::dialect::{Dialect, Greeting, Message, Stop};
pub use self::launch::{Launch, Protocol, Stream};
pub use self::options::{EngineOption, OptionKind};
use self::pipes::Pipes;
pub use self::search::{Answer, Bound, Decision, Limits, Search, Update, Variation};
use crate::Fault;

/// The time that an engine has to act on an option, or to get ready for a game.
const READY_TIME: Duration = Duration::from_mins(2);
/// How long to listen for words that nothing can be made to wait for.
const MOMENT: Duration = Duration::from_millis(50);

/// An engine that runs as a program of its own.
///
/// The program ends when this is dropped or your own program ends, however that comes about. After a fault in a
/// search, it is started again with the same options when it is next needed.
///
/// ```no_run
/// use std::time::Duration;
///
/// use gambol_arena::{Limits, Process};
/// use gambol_engine::Game;
///
/// let mut engine = Process::uci("stockfish")?;
/// engine.set_option("Hash", "64")?;
/// let answer = engine.go(&Game::default(), Limits::new().depth(15).variations(3))?.finish(Duration::from_secs(10))?;
/// for variation in &answer.variations {
///     println!("{} {:?}", variation.score, variation.moves);
/// }
/// # Ok::<(), gambol_arena::Fault>(())
/// ```
#[derive(Debug)]
#[doc(alias = "Engine", alias = "Client")]
pub struct Process {
    launch: Launch,
    pipes: Pipes,
    dialect: Box<dyn Dialect>,
    name: String,
    options: Vec<EngineOption>,
    /// The options that have been set, with their values.
    settings: Vec<(EngineOption, String)>,
    /// The count that the last search put in place of the setting of `MultiPV`.
    variations: Option<u32>,
    needs_restart: bool,
    spent: contestant::Spent,
}

impl Process {
    /// Starts a program that speaks UCI. [`Launch`] has more choices.
    ///
    /// # Errors
    /// If it cannot be started, or does not answer.
    pub fn uci(command: &str) -> Result<Self, Fault> {
        Launch::new(Protocol::Uci, command).start()
    }

    /// Starts a program that speaks CECP. [`Launch`] has more choices.
    ///
    /// # Errors
    /// If it cannot be started, or ends at once.
    pub fn cecp(command: &str) -> Result<Self, Fault> {
        Launch::new(Protocol::Cecp, command).start()
    }

    fn start(launch: Launch) -> Result<Self, Fault> {
        let mut pipes = Pipes::open(&launch).map_err(|error| cannot_start(&launch.command, &error))?;
        let greeting = match launch.protocol {
            Protocol::Uci => uci::greet(&mut pipes, launch.start_time),
            Protocol::Cecp => cecp::greet(&mut pipes, launch.start_time),
        };
        let Greeting { name, options, dialect } = greeting.map_err(|fault| {
            let protocol = if launch.protocol == Protocol::Uci { "UCI" } else { "CECP" };
            let command = printable(&launch.command);
            Fault::Setup(format!("`{command}` does not speak {protocol}: {}", pipes.explain(&fault)))
        })?;
        Ok(Self {
            name: printable(name.as_ref().unwrap_or(&launch.command)),
            launch,
            pipes,
            dialect,
            options,
            settings: Vec::new(),
            variations: None,
            needs_restart: false,
            spent: contestant::Spent::default(),
        })
    }

    /// The name that it gives itself, or else its command.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The options that it declares. Under CECP, the commands `cores`, `memory` and `egtpath` are among them.
    pub fn options(&self) -> &[EngineOption] {
        &self.options
    }

    /// Makes the engine forget earlier games, and waits until it is ready to search this one within such limits.
    ///
    /// # Errors
    /// If it cannot play such a game, crashes or hangs.
    pub fn new_game(&mut self, game: &Game, limits: Limits) -> Result<(), Fault> {
        if self.needs_restart || self.dialect.is_spent() {
            self.restart()?;
        }
        let commands = self.dialect.new_game(game, &limits)?;
        self.pipes.send(&commands);
        for line in self.synchronise()? {
            self.dialect.check(&line)?;
            self.check_late_complaint(&line)?;
        }
        Ok(())
    }

    /// Starts a search of the game's last position. A new game is begun where the protocol needs one.
    ///
    /// # Errors
    /// As [`new_game`](Self::new_game), or if the engine cannot give so many variations.
    pub fn go(&mut self, game: &Game, limits: Limits) -> Result<Search<'_>, Fault> {
        if game.position().count_moves() == 0 && !self.needs_restart {
            return Ok(Search::start(self, game.position().clone(), None));
        }
        if self.needs_restart || !self.dialect.can_continue(game, &limits) {
            self.new_game(game, limits)?;
            return self.go(game, limits);
        }
        self.ask_for_variations(limits.variations)?;
        let commands = self.dialect.go(game, &limits);
        Ok(Search::start(self, game.position().clone(), Some(&commands)))
    }

    fn restart(&mut self) -> Result<(), Fault> {
        let mut fresh = self.launch.start()?;
        for (option, value) in &self.settings {
            fresh.set_option(&option.name, value)?;
        }
        *self = fresh;
        Ok(())
    }

    /// Waits until the engine has done all that it was told, and gives what it said meanwhile.
    fn synchronise(&mut self) -> Result<Vec<String>, Fault> {
        const MOST_LINES: usize = 1000;
        let Some((ping, pong)) = self.dialect.ping() else { return self.listen_a_moment() };
        self.pipes.send(&ping);
        let deadline = deadline_in(READY_TIME);
        let mut said = Vec::new();
        loop {
            let line = self.pipes.expect(deadline)?;
            if line.text == pong {
                return Ok(said);
            }
            if said.len() < MOST_LINES {
                said.push(line.text);
            }
        }
    }

    fn listen_a_moment(&mut self) -> Result<Vec<String>, Fault> {
        let deadline = deadline_in(MOMENT);
        let mut said = Vec::new();
        while let Some(line) = self.pipes.receive(deadline)? {
            said.push(line.text);
        }
        Ok(said)
    }
}

fn cannot_start(command: &str, error: &io::Error) -> Fault {
    let is_here = error.kind() == io::ErrorKind::NotFound && path::Path::new(command).is_file();
    let hint = if is_here && !command.contains(path::is_separator) { "; put ./ before a program here" } else { "" };
    Fault::Setup(printable(&format!("cannot start `{command}`: {error}{hint}")))
}

/// `Duration::MAX` is a usual way to say "never", and would overflow.
fn deadline_in(timeout: Duration) -> Instant {
    const TEN_YEARS: Duration = Duration::from_hours(87_600);
    Instant::now() + timeout.min(TEN_YEARS)
}
