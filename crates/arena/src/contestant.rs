//! What a match asks of an engine.

use std::time::Duration;

use gambol_engine::{Event, Game, Move, Request, Score, Session, TimeControl};

/// What an engine may spend.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Pace {
    /// A clock, with so much for the game and so much more for each move.
    Clock(Duration, Duration),
    /// So many nodes for each move.
    Nodes(u64),
    /// So many plies for each move.
    Depth(u32),
}

/// An engine's turn to move.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Turn<'a> {
    /// The game so far.
    pub game: &'a Game,
    /// What it may spend.
    pub pace: Pace,
    /// Under a clock, the time that White and Black have left.
    pub clocks: [Duration; 2],
}

impl<'a> Turn<'a> {
    /// A turn with full clocks.
    pub const fn new(game: &'a Game, pace: Pace) -> Self {
        Self { game, pace, clocks: [if let Pace::Clock(base, _) = pace { base } else { Duration::ZERO }; 2] }
    }

    pub(crate) const fn own_time(&self) -> Duration {
        self.clocks[self.game.position().side_to_move().index()]
    }
}

/// An engine's answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Reply {
    /// Its legal move, or none if it resigns.
    pub mv: Option<Move>,
    /// Its score for the side to move, if it gave one.
    pub score: Option<Score>,
}

/// What an engine did wrong.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Fault {
    /// It cannot be started, or refuses a setting.
    #[error("{0}")]
    Setup(String),
    /// It ended, or its search failed.
    #[error("it crashed")]
    Crash,
    /// It gave no answer.
    #[error("it hung")]
    Hang,
    /// It gave this for a move.
    #[error("it played the illegal move {0}")]
    IllegalMove(String),
    /// Its flag fell.
    #[error("it lost on time")]
    Time,
}

/// An engine in a match: a [`Process`](crate::Process), a [`Session`], or anything of yours.
///
/// ```
/// use gambol_arena::{Contestant, Pace, Turn};
/// use gambol_engine::{Game, Session};
///
/// let game = Game::new("6k1/5ppp/8/8/8/8/8/R3K3 w".parse()?);
/// let reply = gambol::session().reply(Turn::new(&game, Pace::Depth(3)))?;
/// assert_eq!(reply.mv.map(|mv| mv.to_string()).as_deref(), Some("a1a8"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[allow(clippy::missing_errors_doc, reason = "the faults say it")]
pub trait Contestant {
    /// Its name in the games' tags.
    fn name(&self) -> String;

    /// Sets an option. A session also takes the names of its search's parameters.
    fn set_option(&mut self, name: &str, value: &str) -> Result<(), Fault>;

    /// Forgets the last game, and gets ready for one that begins so.
    fn new_game(&mut self, turn: Turn) -> Result<(), Fault>;

    /// Thinks about a move.
    fn reply(&mut self, turn: Turn) -> Result<Reply, Fault>;
}

impl Contestant for Session {
    fn name(&self) -> String {
        self.name().to_owned()
    }

    fn set_option(&mut self, name: &str, value: &str) -> Result<(), Fault> {
        let refused = |error: &dyn std::error::Error| Fault::Setup(error.to_string());
        match self.parameters().filter(|own| own.iter().any(|parameter| parameter.name == name)).cloned() {
            Some(mut parameters) => {
                let value = value.parse().map_err(|_| Fault::Setup(format!("`{name}` takes a whole number")))?;
                parameters.set(name, value).map_err(|error| refused(&error))?;
                self.set_parameters(parameters);
                Ok(())
            }
            None => self.apply_option(name, value).map_err(|error| refused(&error)),
        }
    }

    fn new_game(&mut self, _: Turn) -> Result<(), Fault> {
        self.new_game();
        Ok(())
    }

    fn reply(&mut self, turn: Turn) -> Result<Reply, Fault> {
        let mut request = Request::default();
        match turn.pace {
            Pace::Clock(_, increment) => {
                request.time_control = Some(TimeControl::new(turn.own_time()).increment(increment));
            }
            Pace::Nodes(nodes) => request.nodes = Some(nodes),
            Pace::Depth(plies) => request.depth = Some(plies),
        }
        self.set_game(turn.game.clone());
        self.ask(request);
        let answer = std::iter::from_fn(|| self.wait())
            .find_map(|event| if let Event::Answer(choice) = event { choice } else { None });
        // A move without a score is the last resort of a search that failed.
        answer
            .filter(|choice| choice.score.is_some())
            .map(|choice| Reply { mv: Some(choice.mv), score: choice.score })
            .ok_or(Fault::Crash)
    }
}
