//! The engine as a whole: a façade over its parts.

mod builder;
mod effects;
mod game;
mod options;
mod records;
mod search;
mod start;
mod verdicts;

use std::collections::{HashSet, VecDeque};
use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use gambol_search::TimeSource;

pub use self::builder::SessionBuilder;
use self::search::Search;
pub use self::start::SearchError;
use crate::player::Player;
use crate::policy::Policy;
use crate::referee::Referee;
use crate::settings::{LoadedFiles, Settings};
use crate::thinker::Thinker;
use crate::{Cluster, Event, Interrupter, Storage};

/// An engine: a game, its clocks, the options and at most one search. [`builder`](Self::builder) makes one around any
/// evaluator or search, and `gambol::session` gives Gambol's own. The [crate's example](crate) shows it in use.
///
/// Methods that change something stop a search that the change makes pointless, and drop its result. Whatever is due
/// then (a move, pondering, analysis) starts with the next [`poll`](Self::poll) or [`wait`](Self::wait).
pub struct Session {
    name: String,
    author: String,
    referee: Referee,
    player: Player,
    policy: Policy,
    settings: Settings,
    remarks_made: HashSet<String>,
    files: LoadedFiles,
    storage: Box<dyn Storage>,
    /// Whether the game as it stands is in the file of games.
    is_saved: bool,
    search: Option<Search>,
    thinker: Thinker,
    cluster: Option<Arc<dyn Cluster>>,
    events: VecDeque<Event>,
    interrupter: Interrupter,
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
        self.thinker.with_backend(|backend| backend.set_peers(Some(cluster.clone())));
        self.cluster = Some(cluster);
    }

    /// Replaces the source of time, for the clocks and the search.
    pub fn set_time_source(&mut self, time_source: Arc<dyn TimeSource>) {
        self.cancel();
        self.thinker.with_backend(|backend| backend.set_time_source(time_source.clone()));
        self.referee.time_source = time_source;
        self.referee.has_time = true;
    }

    pub(crate) fn now(&self) -> Duration {
        self.referee.time_source.now()
    }

    /// Says whether searches get a thread of their own. They do by default, except as WebAssembly.
    ///
    /// Without one, [`poll`](Self::poll) and [`wait`](Self::wait) do the searching. A search with a limit runs to its
    /// end in one call. An endless one gets a short slice in each, so it can be stopped. There is no pondering.
    pub fn set_threaded(&mut self, is_threaded: bool) {
        self.cancel();
        self.thinker.is_threaded = is_threaded;
    }

    /// Sets what is called, from any thread, when it is time to [`poll`](Self::poll). It must not block.
    pub fn set_waker(&mut self, waker: impl Fn() + Send + Sync + 'static) {
        self.thinker.waker = Arc::new(waker);
    }

    /// Lets another thread end [`analyse`](Self::analyse), and with it a review.
    pub fn set_interrupter(&mut self, interrupter: Interrupter) {
        self.interrupter = interrupter;
    }

    /// Starts whatever is due, and returns the next event if there is one yet.
    pub fn poll(&mut self) -> Option<Event> {
        self.next_event(false)
    }

    /// As [`poll`](Self::poll), but waits as long as the engine [is busy](Self::is_busy).
    pub fn wait(&mut self) -> Option<Event> {
        self.next_event(true)
    }

    fn next_event(&mut self, waits: bool) -> Option<Event> {
        while self.events.is_empty() {
            self.start_what_is_due();
            if self.events.is_empty() && !self.follow_search(waits && self.is_busy()) {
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
