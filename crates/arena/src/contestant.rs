//! What a match asks of an engine.

use std::time::Duration;

use gambol_engine::{Ending, Game, Move, Score};

use crate::{Clock, Fault, Pace};

/// Pipes and threads take a moment.
pub(crate) const TIME_MARGIN: Duration = Duration::from_millis(25);

/// An engine's turn to move.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Turn<'a> {
    /// The game so far.
    pub game: &'a Game,
    /// What it may spend.
    pub pace: Pace,
    /// Under a clock, those of White and Black. An opponent who has none is shown with the mover's.
    pub clocks: Option<[Clock; 2]>,
    /// By how much it may overstep its time.
    pub margin: Duration,
}

impl<'a> Turn<'a> {
    /// A turn with full clocks.
    pub fn new(game: &'a Game, pace: Pace) -> Self {
        Self { game, pace, clocks: pace.clock().map(|clock| [clock; 2]), margin: TIME_MARGIN }
    }

    /// The mover's clock.
    pub fn clock(&self) -> Option<Clock> {
        self.clocks.map(|clocks| clocks[self.game.position().side_to_move().index()])
    }

    /// The time after which its flag falls, if its time is limited.
    pub fn time_allowed(&self) -> Option<Duration> {
        let time = if let Pace::MoveTime(time) = self.pace { time } else { self.clock()?.remaining };
        Some(time.saturating_add(self.margin))
    }
}

/// An engine's answer. The default is a resignation.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Reply {
    /// Its legal move, or none if it resigns.
    pub mv: Option<Move>,
    /// Its last exact score for the side to move, if it gave one.
    pub score: Option<Score>,
    /// The depth of that score.
    pub depth: Option<u32>,
    /// The nodes that it searched.
    pub nodes: Option<u64>,
    /// The time that it took, if that is known better than by timing the whole call.
    pub time: Option<Duration>,
}

/// An engine in a match: a [`Process`](crate::Process), a [`Session`](gambol_engine::Session), or anything of yours.
///
/// ```
/// use gambol_arena::{Contestant, Pace, Turn};
/// use gambol_engine::Game;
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

    /// Hears how the game ended.
    fn end_game(&mut self, ending: &Ending) {
        let _ = ending;
    }
}
