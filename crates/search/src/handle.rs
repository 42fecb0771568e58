//! Control over a running search from another thread.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use gambol_board::Move;

use crate::Limits;

/// Stops or watches one search from any thread. Make a fresh one for each search, so that a late stop cannot hit the
/// next; a stop that comes before the search has begun still counts.
///
/// ```
/// use gambol_board::Game;
/// use gambol_search::{Handle, Limits, Report, Searcher};
///
/// let (mut searcher, handle) = (Searcher::new(gambol_eval::Rebel::new()), Handle::new());
/// let mut stop_at_five = |report: &Report| {
///     if report.depth() == 5 {
///         handle.stop();
///     }
/// };
/// let report = searcher.search_with(&Game::default(), &Limits::new(), &handle, &mut stop_at_five);
/// assert!(report.depth() >= 5);
/// ```
#[derive(Clone, Debug, Default)]
pub struct Handle(Arc<Shared>);

#[derive(Debug, Default)]
struct Shared {
    stopped: AtomicBool,
    new_limits: Mutex<Option<Limits>>,
    progress: Mutex<Progress>,
}

/// How far a search has come.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// The iteration under way.
    pub depth: u32,
    /// The moves made by all threads.
    pub nodes: u64,
    /// The time since the search began.
    pub elapsed: Duration,
    /// The root move under way.
    pub current_move: Option<Move>,
    /// The root moves still to come in this iteration.
    pub moves_left: usize,
    /// The root moves in all.
    pub move_count: usize,
}

/// The values are plain data, whole even if a holder of the lock panicked.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Handle {
    /// A handle for one search.
    pub fn new() -> Self {
        Self::default()
    }

    /// Ends the search as soon as it has a move.
    pub fn stop(&self) {
        self.0.stopped.store(true, Relaxed);
    }

    /// Whether [`stop`](Self::stop) has been called.
    pub fn is_stopped(&self) -> bool {
        self.0.stopped.load(Relaxed)
    }

    /// Replaces the limits, with their time and nodes counted from now. The number of lines and the root moves stay.
    ///
    /// To ponder, search with no limit and call this when the opponent plays the expected move.
    pub fn set_limits(&self, limits: Limits) {
        *lock(&self.0.new_limits) = Some(limits);
    }

    /// The state of the search about a thousand nodes ago.
    pub fn progress(&self) -> Progress {
        *lock(&self.0.progress)
    }

    pub(crate) fn take_new_limits(&self) -> Option<Limits> {
        lock(&self.0.new_limits).take()
    }

    pub(crate) fn publish(&self, progress: Progress) {
        *lock(&self.0.progress) = progress;
    }
}
