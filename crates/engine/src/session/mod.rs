//! The engine as a whole: a façade over its parts.

mod builder;
mod game;
mod records;
mod search;
mod settings;
mod start;
mod verdicts;

use std::collections::VecDeque;
use std::fmt;
use std::sync::Arc;

use gambol_search::TimeSource;

pub use self::builder::SessionBuilder;
use self::search::Search;
pub use self::start::SearchError;
use crate::player::Player;
use crate::policy::Policy;
use crate::referee::Referee;
use crate::settings::{Choices, Shelf};
use crate::thinker::Thinker;
use crate::{Cluster, Event, Storage};

/// An engine: a game, its clocks, the options and at most one search. [`new`](Self::new) gives Gambol's own, and
/// [`builder`](Self::builder) one with your evaluator or your search. The [crate's example](crate) shows it in use.
///
/// Methods that change something stop a search that the change makes pointless, and drop its result. Whatever is due
/// then (a move, pondering, analysis) starts with the next [`poll`](Self::poll) or [`wait`](Self::wait).
///
/// ```
/// use gambol_engine::{Color, Role, Session};
///
/// let mut session = Session::new();
/// session.set_depth_limit(Some(3));
/// session.set_role(Role::Player(Color::White));
/// while session.wait().is_some() {}
/// assert_eq!(session.game().moves().len(), 1);
/// ```
pub struct Session {
    name: String,
    author: String,
    referee: Referee,
    player: Player,
    policy: Policy,
    choices: Choices,
    shelf: Shelf,
    storage: Box<dyn Storage>,
    /// Whether the game as it stands is in the file of games.
    is_saved: bool,
    search: Option<Search>,
    thinker: Thinker,
    cluster: Option<Arc<dyn Cluster>>,
    events: VecDeque<Event>,
}

impl Session {
    /// The engine's name and version, as interfaces and saved games show it.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Who wrote the engine.
    pub fn author(&self) -> &str {
        &self.author
    }

    /// Gives the session access to files.
    pub fn set_storage(&mut self, storage: impl Storage + 'static) {
        self.storage = Box::new(storage);
    }

    /// Searches along with others from now on. Options that are still unsettled reach them too.
    pub fn join(&mut self, cluster: Arc<dyn Cluster>) {
        self.cancel();
        self.thinker.backend.with(|backend| backend.set_peers(Some(cluster.clone())));
        self.cluster = Some(cluster);
    }

    /// Replaces the source of time, for the clocks and the search.
    pub fn set_time_source(&mut self, time_source: Arc<dyn TimeSource>) {
        self.cancel();
        self.thinker.backend.with(|backend| backend.set_time_source(time_source.clone()));
        self.referee.time_source = time_source;
    }

    /// Sets what a search's thread calls when there is something to [`poll`](Self::poll). It must not block.
    pub fn set_waker(&mut self, waker: impl Fn() + Send + Sync + 'static) {
        self.thinker.waker = Arc::new(waker);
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

impl fmt::Debug for Session {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Session").field("game", self.game()).field("role", &self.role()).finish_non_exhaustive()
    }
}
