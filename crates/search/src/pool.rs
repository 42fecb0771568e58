//! The helper threads, which live from one search to the next.

use std::any::Any;
use std::io;
use std::panic::{self, AssertUnwindSafe};
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, OnceLock};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use crate::Limits;
use crate::job::Job;
use crate::root_line::RootLine;
use crate::worker::ThreadData;

const STACK_BYTES: usize = 8 << 20;
/// Ample for a helper that has a core to notice that it is called off.
const PATIENCE: Duration = Duration::from_millis(1);
/// With less on the clock, a few waits for a core could lose the game.
const LOW_CLOCK: Duration = Duration::from_millis(100);

type Task<E> = Box<dyn FnOnce(&mut ThreadData<E>) + Send>;

/// A thread that sleeps until it is given a task, and ends when dropped.
pub struct Helper<E> {
    tasks: Option<Sender<Task<E>>>,
    thread: Option<JoinHandle<()>>,
    panic: Arc<OnceLock<String>>,
}

impl<E: Clone + Send + 'static> Helper<E> {
    /// Starts so many helpers, or none. All the threads come before any gets its data: where memory is short a thread is
    /// refused with an error, but an allocation would end the program.
    pub fn spawn(count: usize, leader: &ThreadData<E>) -> io::Result<Vec<Self>> {
        let mut started = Vec::with_capacity(count);
        for _ in 0..count {
            let (equip, equipment) = mpsc::sync_channel::<ThreadData<E>>(1);
            let (tasks, inbox) = mpsc::channel::<Task<E>>();
            let work = move || {
                let Ok(mut data) = equipment.recv() else { return };
                for task in inbox {
                    task(&mut data);
                }
            };
            let thread = thread::Builder::new().name("gambol search".to_owned()).stack_size(STACK_BYTES).spawn(work)?;
            started.push((equip, Self { tasks: Some(tasks), thread: Some(thread), panic: Arc::default() }));
        }
        for (equip, _) in &started {
            let _ = equip.send(ThreadData::new(leader.evaluator.clone(), leader.history.partner()));
        }
        Ok(started.into_iter().map(|(_, helper)| helper).collect())
    }
}

impl<E: Send + 'static> Helper<E> {
    /// Queues a task.
    pub fn run(&self, task: impl FnOnce(&mut ThreadData<E>) + Send + 'static) {
        if let Some(tasks) = &self.tasks {
            let _ = tasks.send(Box::new(task));
        }
    }

    /// Queues a task whose result is wanted. If it panics, that is on record before `results` is dropped.
    pub fn run_for<T: Send + 'static>(
        &self,
        results: Sender<T>,
        task: impl FnOnce(&mut ThreadData<E>) -> T + Send + 'static,
    ) {
        let record = Arc::clone(&self.panic);
        self.run(move |data| match panic::catch_unwind(AssertUnwindSafe(|| task(data))) {
            Ok(result) => drop(results.send(result)),
            Err(cause) => drop(record.set(panic_message(&*cause))),
        });
    }

    /// The message of its panic, after which nothing is known of its data.
    pub fn panic(&self) -> Option<String> {
        self.panic.get().cloned()
    }
}

/// What a panic said.
pub fn panic_message(panic: &(dyn Any + Send)) -> String {
    let text = panic.downcast_ref::<String>().map(String::as_str).or_else(|| panic.downcast_ref::<&str>().copied());
    text.unwrap_or("a thread panicked").to_owned()
}

impl<E> Drop for Helper<E> {
    fn drop(&mut self) {
        self.tasks = None;
        if let Some(thread) = self.thread.take() {
            let _ = thread.join();
        }
    }
}

/// The helpers that may search: when the clock is low, no more than can have a core beside the leader.
pub fn affordable<'a, E>(helpers: &'a [Helper<E>], limits: &Limits) -> &'a [Helper<E>] {
    if helpers.is_empty() || limits.time_control.is_none_or(|control| control.remaining >= LOW_CLOCK) {
        return helpers;
    }
    let spare_cores = thread::available_parallelism().map_or(0, |cores| cores.get() - 1);
    &helpers[..helpers.len().min(spare_cores)]
}

/// The helpers' lines, to be read once they are called off. On a clock, those that are waiting for a core are left to
/// stop later, or a busy machine would lose on time. With peers, who must hear nothing after the end, all are awaited.
pub fn results(inbox: &Receiver<Vec<RootLine>>, job: &Job) -> impl Iterator<Item = Vec<RootLine>> {
    let mut called_off = None;
    std::iter::from_fn(move || {
        if job.counter.has_deadline() && !job.has_peers {
            inbox.recv_timeout(PATIENCE.saturating_sub(called_off.get_or_insert_with(Instant::now).elapsed())).ok()
        } else {
            inbox.recv().ok()
        }
    })
}

/// Returns when no helper is still in an earlier search, from which it could write to the table.
pub fn wait_for<E: Send + 'static>(helpers: &[Helper<E>]) {
    let (token, all_dropped) = mpsc::channel::<()>();
    for helper in helpers {
        let token = token.clone();
        helper.run(move |_| drop(token));
    }
    drop(token);
    let _ = all_dropped.recv();
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::TimeControl;

    #[test]
    fn helpers_without_a_core_rest_only_when_the_clock_is_low() {
        let cores = thread::available_parallelism().unwrap().get();
        let idle = || Helper::<()> { tasks: None, thread: None, panic: Arc::default() };
        let helpers: Vec<_> = std::iter::repeat_with(idle).take(cores + 3).collect();
        let awake = |left| affordable(&helpers, &Limits::new().time_control(TimeControl::new(left))).len();
        assert_eq!([awake(LOW_CLOCK), awake(LOW_CLOCK / 2)], [cores + 3, cores - 1]);
    }
}
