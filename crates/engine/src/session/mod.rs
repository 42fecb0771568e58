//! The engine's state, and the ways to change it.

mod conduct;
mod game;
mod records;
mod search;
mod settings;
mod start;

use std::collections::VecDeque;
use std::fmt;
use std::sync::Arc;

use gambol_board::{Color, Game, Move};
use gambol_formats::book::Book;
use gambol_traits::Score;

use self::search::Search;
use crate::choice::{Dice, Study};
use crate::evaluator::AnyEvaluator;
use crate::options::{Options, Value};
use crate::storage::NoStorage;
use crate::task::{SharedSearcher, Waker};
use crate::{Clock, Cluster, Ending, Event, Storage};

/// What the engine does of its own accord.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Role {
    /// Nothing: it records moves and answers questions, and the clocks stand still.
    #[default]
    Idle,
    /// It runs the clocks and announces the end of a game between two others.
    Referee,
    /// It plays this side, and claims the draws that the rules allow.
    Player(Color),
    /// It searches whatever position is on the board, and never moves.
    Analyst,
}

/// An engine: a game, its clocks, the options and at most one search.
///
/// Methods that change something stop a search that the change makes pointless, and drop its result. Whatever is due
/// then (a move, pondering, analysis) starts with the next [`poll`](Self::poll) or [`wait`](Self::wait).
#[expect(clippy::struct_excessive_bools, reason = "they are independent facts")]
pub struct Session {
    game: Game,
    clock: Clock,
    role: Role,
    ending: Option<Ending>,
    /// Whether the last move may have made a draw for the engine to claim.
    may_claim: bool,
    may_ponder: bool,
    /// The reply that the engine expects to its last move.
    expected: Option<Move>,
    excluded: Vec<Move>,
    depth_limit: Option<u32>,
    node_rate: Option<u64>,
    /// The scores of the engine's moves in this game, each with the side that it played.
    scores: Vec<(Color, Score)>,
    dice: Dice,
    /// The sides for which the engine has moved in this game.
    has_moved_for: [bool; 2],
    /// Whether the game as it stands is in the file of games.
    is_saved: bool,

    options: Options,
    /// The options that have been set but not yet acted on, with the values to return to if that fails.
    unsettled: Vec<(String, Value)>,
    storage: Box<dyn Storage>,
    evaluator: AnyEvaluator,
    book: Option<Book>,
    study: Option<Arc<Study>>,
    cluster: Option<Arc<dyn Cluster>>,

    searcher: SharedSearcher,
    /// Whether the searcher has learnt nothing since it was last cleared.
    blank: bool,
    search: Option<Search>,
    events: VecDeque<Event>,
    waker: Waker,
}

impl Session {
    /// An idle engine at the starting position, with no access to files.
    pub fn new() -> Self {
        let evaluator = AnyEvaluator::default();
        Self {
            game: Game::default(),
            clock: Clock::default(),
            role: Role::Idle,
            ending: None,
            may_claim: false,
            may_ponder: false,
            expected: None,
            excluded: Vec::new(),
            depth_limit: None,
            node_rate: None,
            scores: Vec::new(),
            dice: Dice::unpredictable(),
            options: Options::new(),
            unsettled: Vec::new(),
            storage: Box::new(NoStorage),
            searcher: SharedSearcher::new(evaluator.clone()),
            evaluator,
            blank: true,
            has_moved_for: [false; 2],
            is_saved: false,
            book: None,
            study: None,
            cluster: None,
            search: None,
            events: VecDeque::new(),
            waker: Arc::new(|| {}),
        }
    }

    /// Gives the session access to files.
    pub fn set_storage(&mut self, storage: impl Storage + 'static) {
        self.storage = Box::new(storage);
    }

    /// Searches along with others from now on. Options that are still unsettled reach them too.
    pub fn join(&mut self, cluster: Arc<dyn Cluster>) {
        self.cancel();
        self.searcher.with(|searcher| searcher.set_peers(Some(cluster.clone())));
        self.cluster = Some(cluster);
    }

    /// Sets what a search's thread calls when there is something to [`poll`](Self::poll). It must not block.
    pub fn set_waker(&mut self, waker: impl Fn() + Send + Sync + 'static) {
        self.waker = Arc::new(waker);
    }

    /// Starts whatever is due, and returns the next event if there is one yet.
    pub fn poll(&mut self) -> Option<Event> {
        self.next_event(false)
    }

    /// As [`poll`](Self::poll), but waits as long as the engine [is busy](Self::is_busy).
    pub fn wait(&mut self) -> Option<Event> {
        self.next_event(true)
    }

    fn next_event(&mut self, patient: bool) -> Option<Event> {
        while self.events.is_empty() {
            self.start_what_is_due();
            if self.events.is_empty() && !self.follow_search(patient && self.is_busy()) {
                break;
            }
        }
        self.events.pop_front()
    }
}

impl Default for Session {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Session {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Session").field("game", &self.game).field("role", &self.role).finish_non_exhaustive()
    }
}
