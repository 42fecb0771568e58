//! A search on its own thread.

use std::panic::{self, AssertUnwindSafe};
use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;

use gambol_board::Game;
use gambol_search::{Handle, Limits, Report, Searcher};

use crate::evaluator::AnyEvaluator;

const STACK_BYTES: usize = 8 << 20;

pub(crate) type Waker = Arc<dyn Fn() + Send + Sync>;

/// The searcher, which a running task keeps locked.
#[derive(Clone)]
pub(crate) struct SharedSearcher(Arc<Mutex<Searcher<AnyEvaluator>>>);

impl SharedSearcher {
    pub(crate) fn new(evaluator: AnyEvaluator) -> Self {
        Self(Arc::new(Mutex::new(Searcher::new(evaluator))))
    }

    pub(crate) fn with<T>(&self, action: impl FnOnce(&mut Searcher<AnyEvaluator>) -> T) -> T {
        // The session replaces a searcher that has panicked before it searches again.
        action(&mut self.0.lock().unwrap_or_else(PoisonError::into_inner))
    }
}

pub(crate) enum Message {
    Iteration(Box<Report>),
    Done,
    Failed(String),
}

/// A running search. Its messages have a channel of their own, so none outlives it.
pub(crate) struct Task {
    pub(crate) handle: Handle,
    messages: Receiver<Message>,
}

impl Task {
    pub(crate) fn start(searcher: SharedSearcher, game: Game, limits: Limits, waker: Waker) -> Self {
        let (sender, messages) = mpsc::channel();
        let task = Self { handle: Handle::new(), messages };
        let send = move |message| {
            let _ = sender.send(message);
            waker();
        };
        let (handle, send_failure) = (task.handle.clone(), send.clone());
        let search = move || {
            let mut observer = |report: &Report| send(Message::Iteration(Box::new(report.clone())));
            let run = || searcher.with(|searcher| searcher.search_with(&game, &limits, &handle, &mut observer));
            let result = panic::catch_unwind(AssertUnwindSafe(run));
            send(result.map_or_else(|cause| Message::Failed(describe(&*cause)), |_| Message::Done));
        };
        if let Err(error) = thread::Builder::new().name("search".into()).stack_size(STACK_BYTES).spawn(search) {
            send_failure(Message::Failed(error.to_string()));
        }
        task
    }

    /// The next message. The last is `Done` or `Failed`, and the searcher is free by then.
    pub(crate) fn next(&self, block: bool) -> Option<Message> {
        if block { self.messages.recv().ok() } else { self.messages.try_recv().ok() }
    }
}

impl Drop for Task {
    fn drop(&mut self) {
        self.handle.stop();
    }
}

fn describe(panic: &(dyn std::any::Any + Send)) -> String {
    let text = panic.downcast_ref::<String>().map(String::as_str).or_else(|| panic.downcast_ref::<&str>().copied());
    text.unwrap_or("a thread panicked").to_owned()
}
