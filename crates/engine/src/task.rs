//! A search on its own thread.

use std::panic::{self, AssertUnwindSafe};
use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread::{self, JoinHandle};

use gambol_board::{Game, Move};
use gambol_search::{Handle, Limits, Report, panic_message};

use crate::Backend;

const STACK_BYTES: usize = 8 << 20;

pub(crate) type Waker = Arc<dyn Fn() + Send + Sync>;

/// The backend, which a running task keeps locked.
#[derive(Clone)]
pub(crate) struct SharedBackend(Arc<Mutex<dyn Backend>>);

impl SharedBackend {
    pub fn new(backend: impl Backend) -> Self {
        Self(Arc::new(Mutex::new(backend)))
    }

    pub fn with<T>(&self, action: impl FnOnce(&mut dyn Backend) -> T) -> T {
        action(&mut *self.0.lock().unwrap_or_else(PoisonError::into_inner))
    }
}

pub(crate) enum Message {
    Iteration(Box<Report>),
    /// With all that went wrong.
    Done(Vec<String>),
}

/// A running search. Its messages have a channel of their own, and dropping it ends its thread, so nothing outlives it.
pub(crate) struct Task {
    pub handle: Handle,
    messages: Receiver<Message>,
    thread: Option<JoinHandle<()>>,
}

impl Task {
    pub fn start(backend: SharedBackend, game: Game, limits: Limits, waker: Waker) -> Self {
        let ((sender, messages), handle) = (mpsc::channel(), Handle::new());
        let send = move |message| {
            let _ = sender.send(message);
            waker();
        };
        let (own_handle, send_failure) = (handle.clone(), send.clone());
        let work = move || {
            let show = |report| send(Message::Iteration(Box::new(report)));
            let faults = backend.with(|backend| search(backend, (&game, &limits), &own_handle, show));
            send(Message::Done(faults));
        };
        let thread = thread::Builder::new().name("search".into()).stack_size(STACK_BYTES).spawn(work);
        let thread = thread.map_err(|error| send_failure(Message::Done(vec![failure(&error.to_string())]))).ok();
        Self { handle, messages, thread }
    }

    /// The next message. The last is `Done`, and the backend is free by then.
    pub fn next(&self, block: bool) -> Option<Message> {
        if block {
            Some(self.messages.recv().unwrap_or(Message::Done(Vec::new())))
        } else {
            self.messages.try_recv().ok()
        }
    }
}

impl Drop for Task {
    fn drop(&mut self) {
        self.handle.stop();
        if let Some(thread) = self.thread.take() {
            let _ = thread.join();
        }
    }
}

/// Shows each report once, if its lines are legal, and gives what went wrong.
fn search(
    backend: &mut dyn Backend,
    (game, limits): (&Game, &Limits),
    handle: &Handle,
    show: impl Fn(Report),
) -> Vec<String> {
    let root = game.position();
    if root.count_moves() == 0 {
        show(Report::without_moves(root));
        return Vec::new();
    }
    let (mut shown, mut fault) = (None, None);
    let mut observer = |report: &Report| {
        let is_legal = |line: &gambol_search::Line| {
            let mut position = root.clone();
            !line.moves().is_empty() && line.moves().iter().all(|&mv| mv != Move::NULL && position.play(mv).is_ok())
        };
        if report.lines().is_empty() || !report.lines().iter().all(is_legal) {
            fault = Some(failure("it gave an empty or illegal line"));
        } else if shown.as_ref() != Some(report) {
            shown = Some(report.clone());
            show(report.clone());
        }
    };
    match panic::catch_unwind(AssertUnwindSafe(|| backend.search_with(game, limits, handle, &mut observer))) {
        Ok(report) => observer(&report),
        Err(cause) => {
            fault = Some(failure(&panic_message(&*cause)));
            backend.clear();
        }
    }
    fault.into_iter().chain(backend.take_faults()).collect()
}

fn failure(cause: &str) -> String {
    format!("the search failed: {cause}")
}
