//! The seam between a session and its search.

use std::error::Error;
use std::sync::Arc;

use gambol_board::{Game, PieceKind, Position};
use gambol_search::{Handle, Limits, Observer, Parameters, Peers, Report, Searcher, TimeSource};
use gambol_traits::{Evaluation, Evaluator, Score, Tablebase};

/// Why a [`Backend`] refuses a setting.
pub type BackendError = Box<dyn Error + Send + Sync>;

/// A search, as a [`Session`](crate::Session) sees it. Every [`Searcher`] is one.
///
/// Only [`search_with`](Self::search_with) is required; the rest have defaults. A
/// [`TimeManager`](gambol_search::TimeManager) keeps a search of your own within its limits.
///
/// ```
/// use gambol_engine::search::{Handle, Limits, Line, Observer, Report};
/// use gambol_engine::{Backend, Event, Game, Request, Score, Session};
///
/// struct FirstMove;
///
/// impl Backend for FirstMove {
///     fn search_with(&mut self, game: &Game, limits: &Limits, _: &Handle, _: &mut dyn Observer) -> Report {
///         let mv = limits.moves_to_search(game.position())[0];
///         Report::new(vec![Line::new(vec![mv], Score::ZERO, 1)], 1, Default::default())
///     }
/// }
///
/// let mut session = Session::builder("First 1.0", FirstMove).build();
/// session.ask(Request::to_depth(1));
/// assert!(std::iter::from_fn(|| session.wait()).any(|event| matches!(event, Event::Answer(Some(_)))));
/// ```
#[allow(unused_variables, reason = "the names are the documentation")]
pub trait Backend: Send + 'static {
    /// Searches the game's position, which has a legal move, until a limit is met or the handle is stopped. The
    /// observer may hear of the lines on the way. A panic is reported, and [`clear`](Self::clear) is called.
    fn search_with(&mut self, game: &Game, limits: &Limits, handle: &Handle, observer: &mut dyn Observer) -> Report;

    /// A copy of its evaluator, for static scores and the first impressions of weak play. By default that counts
    /// material.
    fn copy_evaluator(&self) -> Box<dyn Evaluator + Send> {
        Box::new(Material)
    }

    /// Forgets all earlier searches.
    fn clear(&mut self) {}

    /// The option `Hash`. It is set before the first search.
    ///
    /// # Errors
    /// If the memory cannot be had; the old size must then stay.
    fn set_hash_size(&mut self, megabytes: usize) -> Result<(), BackendError> {
        Ok(())
    }

    /// The option `Threads`. It is set before the first search. By default only 1 is taken.
    ///
    /// # Errors
    /// If they cannot be started; the old number must then stay.
    fn set_threads(&mut self, threads: usize) -> Result<(), BackendError> {
        if threads == 1 { Ok(()) } else { Err("this search has one thread".into()) }
    }

    /// The endgame tables that the options name. By default none are taken.
    ///
    /// # Errors
    /// If the search has no use for them.
    fn set_tablebase(&mut self, tablebase: Option<Arc<dyn Tablebase>>) -> Result<(), BackendError> {
        if tablebase.is_none() { Ok(()) } else { Err("this search uses no endgame tables".into()) }
    }

    /// Its switches and margins, if it is Gambol's search. Only then is the option `Preset` offered.
    fn parameters(&self) -> Option<&Parameters> {
        None
    }

    /// Replaces the switches and margins.
    fn set_parameters(&mut self, parameters: Parameters) {}

    /// Replaces the source of time.
    fn set_time_source(&mut self, time_source: Arc<dyn TimeSource>) {}

    /// Joins other searches of the same positions.
    fn set_peers(&mut self, peers: Option<Arc<dyn Peers>>) {}

    /// What has gone wrong without ending a search, since the last call. The user is told.
    fn take_faults(&mut self) -> Vec<String> {
        Vec::new()
    }
}

impl<E: Evaluator + Clone + Send + 'static> Backend for Searcher<E> {
    fn search_with(&mut self, game: &Game, limits: &Limits, handle: &Handle, observer: &mut dyn Observer) -> Report {
        self.search_with(game, limits, handle, observer)
    }

    fn copy_evaluator(&self) -> Box<dyn Evaluator + Send> {
        Box::new(self.evaluator().clone())
    }

    fn clear(&mut self) {
        self.clear();
    }

    fn set_hash_size(&mut self, megabytes: usize) -> Result<(), BackendError> {
        Ok(self.set_hash_size(megabytes)?)
    }

    fn set_threads(&mut self, threads: usize) -> Result<(), BackendError> {
        Ok(self.set_threads(threads)?)
    }

    fn set_tablebase(&mut self, tablebase: Option<Arc<dyn Tablebase>>) -> Result<(), BackendError> {
        self.set_tablebase(tablebase);
        Ok(())
    }

    fn parameters(&self) -> Option<&Parameters> {
        Some(self.parameters())
    }

    fn set_parameters(&mut self, parameters: Parameters) {
        self.set_parameters(parameters);
    }

    fn set_time_source(&mut self, time_source: Arc<dyn TimeSource>) {
        self.set_time_source(time_source);
    }

    fn set_peers(&mut self, peers: Option<Arc<dyn Peers>>) {
        self.set_peers(peers);
    }

    fn take_faults(&mut self) -> Vec<String> {
        self.take_faults()
    }
}

/// Counts material. It stands in for the evaluator of a [`Backend`] that shows none.
#[derive(Clone, Copy, Debug, Default)]
pub struct Material;

impl Evaluator for Material {
    fn evaluate(&mut self, position: &Position) -> Evaluation {
        let side = position.side_to_move();
        let lead = |kind| position.pieces(side, kind).len() as i32 - position.pieces(!side, kind).len() as i32;
        let centipawns = PieceKind::ALL.into_iter().map(|kind| lead(kind) * kind.exchange_value()).sum();
        Score::from_centipawns(centipawns).into()
    }
}
