//! One search, on a thread of its own or on the caller's.

mod inline;
mod threaded;

use std::panic::{self, AssertUnwindSafe};
use std::sync::Arc;

use gambol_board::{Game, Move, Position};
use gambol_search::{Handle, Limits, Line, Progress, Report, panic_message};

pub(crate) use self::inline::Inline;
pub(crate) use self::threaded::Threaded;
use crate::Backend;

pub(crate) type Waker = Arc<dyn Fn() + Send + Sync>;

/// What is to be searched.
pub(crate) struct Job {
    pub game: Game,
    pub limits: Limits,
    pub course: Course,
}

/// What ends a search.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Course {
    /// Its limits.
    Bounded,
    /// Only a stop.
    Endless,
    /// A stop, or the limits that come with the ponder hit.
    Pondering,
}

pub(crate) enum Message {
    Iteration(Box<Report>),
    /// The last message, with all that went wrong. The backend is free by then.
    Done(Vec<String>),
}

/// A search under way. It has its own messages and its own handle, so no late result or stop can reach the next.
pub(crate) trait Task: Send {
    /// The next message. Only a search that is bounded or stopped may be waited for.
    fn next(&mut self, waits: bool) -> Option<Message>;

    /// Ends it soon, with a result.
    fn stop(&mut self);

    /// Ends it now, without a result, and gives what went wrong.
    fn abandon(&mut self) -> Vec<String>;

    /// The limits hold from now.
    fn set_limits(&mut self, limits: Limits, course: Course);

    fn progress(&self) -> Progress;

    /// What stops it from another thread, if it runs on one of its own.
    fn handle(&self) -> Option<Handle> {
        None
    }
}

/// Shows each report once, if its lines are legal, and gives what went wrong.
fn search(
    backend: &mut dyn Backend,
    game: &Game,
    limits: &Limits,
    handle: &Handle,
    mut show: impl FnMut(Report),
) -> Vec<String> {
    let root = game.position();
    if root.count_moves() == 0 {
        show(Report::without_moves(root));
        return Vec::new();
    }
    let mut shown = None;
    let mut fault = None;
    let mut observer = |report: &Report| {
        if report.lines().is_empty() || !report.lines().iter().all(|line| is_legal(line, root)) {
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

fn is_legal(line: &Line, root: &Position) -> bool {
    let mut position = root.clone();
    !line.moves().is_empty() && line.moves().iter().all(|&mv| mv != Move::NULL && position.play(mv).is_ok())
}

fn failure(cause: &str) -> String {
    format!("the search failed: {cause}")
}
