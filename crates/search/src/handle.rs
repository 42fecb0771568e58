//! Control over a running search from another thread.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use gambol_board::Move;

use crate::Limits;

/// Stops or watches a search from any thread.
///
/// A stop or new limits belong to the handle's latest search, even if that has ended, so the next search starts clean.
/// On a new handle they wait for its first. So use a new one wherever a stop may come before the search has begun.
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
    /// Whether the latest search is over.
    has_ended: AtomicBool,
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
    /// A handle that no search has used.
    pub fn new() -> Self {
        Self::default()
    }

    /// Ends the search as soon as it has a move.
    pub fn stop(&self) {
        self.0.stopped.store(true, Relaxed);
    }

    /// Whether [`stop`](Self::stop) has been called for the latest search.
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

    /// Forgets what was meant for an earlier search. The new one lasts until the result is dropped.
    pub(crate) fn begin_search(&self) -> InUse {
        if self.0.has_ended.swap(false, Relaxed) {
            self.0.stopped.store(false, Relaxed);
            self.take_new_limits();
            self.publish(Progress::default());
        }
        InUse(self.clone())
    }

    pub(crate) fn take_new_limits(&self) -> Option<Limits> {
        lock(&self.0.new_limits).take()
    }

    pub(crate) fn publish(&self, progress: Progress) {
        *lock(&self.0.progress) = progress;
    }
}

/// Marks the end of a handle's search when it is dropped.
pub(crate) struct InUse(Handle);

impl Drop for InUse {
    fn drop(&mut self) {
        self.0.0.has_ended.store(true, Relaxed);
    }
}
