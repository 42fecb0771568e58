//! Ctrl-C and Ctrl-Z during games.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;
use std::{io, process, thread};

use signal_hook::consts::{SIGINT, SIGTERM};

const POLL_TIME: Duration = Duration::from_millis(50);

/// What the games have led to so far.
pub struct Shared<S>(Mutex<Option<S>>);

impl<S> Shared<S> {
    pub fn with<T>(&self, action: impl FnOnce(&mut S) -> T) -> T {
        let mut state = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        action(state.as_mut().expect("whoever takes the state keeps the lock until the program ends"))
    }
}

/// Runs `work`, and gives back the state and its result. If the program is told to end meanwhile, `farewell` gets the
/// state between two changes, and the program ends without waiting for any engine. They end with it.
pub fn watch<S: Send, T>(
    state: S,
    work: impl FnOnce(&Shared<S>) -> T,
    farewell: impl FnOnce(S) + Send,
) -> io::Result<(S, T)> {
    let signal = Arc::new(AtomicUsize::new(0));
    for number in [SIGINT, SIGTERM] {
        signal_hook::flag::register_usize(number, Arc::clone(&signal), number as usize)?;
    }
    let shared = Shared(Mutex::new(Some(state)));
    let result = thread::scope(|scope| {
        let (_working, work_ended) = mpsc::channel::<()>();
        let shared = &shared;
        thread::Builder::new().spawn_scoped(scope, move || {
            while work_ended.recv_timeout(POLL_TIME) == Err(RecvTimeoutError::Timeout) {
                if let number @ 1.. = signal.load(Ordering::Relaxed) {
                    let mut state = shared.0.lock().unwrap_or_else(PoisonError::into_inner);
                    if let Some(state) = state.take() {
                        farewell(state);
                    }
                    process::exit(128 + number as i32);
                }
            }
        })?;
        io::Result::Ok(work(shared))
    })?;
    let state = shared.0.into_inner().unwrap_or_else(PoisonError::into_inner);
    Ok((state.expect("only the end of the program takes the state"), result))
}

/// A flag that is raised when the program goes on after it was suspended. The clocks have run meanwhile.
pub fn suspension() -> io::Result<Arc<AtomicBool>> {
    let flag = Arc::new(AtomicBool::new(false));
    #[cfg(unix)]
    signal_hook::flag::register(signal_hook::consts::SIGCONT, Arc::clone(&flag))?;
    Ok(flag)
}
