//! Ending, from another thread, a search that its caller waits for.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use gambol_search::Handle;

/// Makes [`Session::analyse`](crate::Session::analyse) give up, from any thread. It stays interrupted, so that a job
/// of many searches ends whenever the call comes.
///
/// ```
/// use gambol_engine::{Game, Interrupter, Material, Request, Session, search::Searcher};
///
/// let mut session = Session::builder("Mine 1.0", Searcher::new(Material)).build();
/// let interrupter = Interrupter::default();
/// session.set_interrupter(interrupter.clone());
/// std::thread::spawn(move || interrupter.interrupt());
/// assert!(session.analyse(&Game::default(), &Request::to_depth(100)).is_err());
/// ```
#[derive(Clone, Debug, Default)]
pub struct Interrupter(Arc<Mutex<State>>);

#[derive(Debug, Default)]
struct State {
    is_interrupted: bool,
    search: Option<Handle>,
}

impl Interrupter {
    /// Ends the present search and every later one.
    pub fn interrupt(&self) {
        let mut state = self.state();
        state.is_interrupted = true;
        state.search.iter().for_each(Handle::stop);
    }

    /// Whether [`interrupt`](Self::interrupt) has been called.
    pub fn is_interrupted(&self) -> bool {
        self.state().is_interrupted
    }

    pub(crate) fn watch(&self, search: Option<Handle>) {
        self.state().search = search;
        if self.is_interrupted() {
            self.interrupt();
        }
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
