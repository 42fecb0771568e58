//! The helper threads, which live from one search to the next.

use std::io;
use std::sync::mpsc::{self, Sender};
use std::thread::{self, JoinHandle};

use crate::worker::Memory;

const STACK_BYTES: usize = 8 << 20;

type Task<E> = Box<dyn FnOnce(&mut Memory<E>) + Send>;

/// A thread that sleeps until it is given a task, and ends when dropped.
pub struct Helper<E> {
    tasks: Option<Sender<Task<E>>>,
    thread: Option<JoinHandle<()>>,
}

impl<E: Send + 'static> Helper<E> {
    pub fn spawn(evaluator: E) -> io::Result<Self> {
        let (tasks, inbox) = mpsc::channel::<Task<E>>();
        let thread =
            thread::Builder::new().name("gambol search".to_owned()).stack_size(STACK_BYTES).spawn(move || {
                let mut memory = Memory::new(evaluator);
                for task in inbox {
                    task(&mut memory);
                }
            })?;
        Ok(Self { tasks: Some(tasks), thread: Some(thread) })
    }

    /// Queues a task. A helper whose evaluator has panicked drops it, and the search goes on without that helper.
    pub fn run(&self, task: impl FnOnce(&mut Memory<E>) + Send + 'static) {
        if let Some(tasks) = &self.tasks {
            let _ = tasks.send(Box::new(task));
        }
    }
}

impl<E> Drop for Helper<E> {
    fn drop(&mut self) {
        self.tasks = None;
        if let Some(thread) = self.thread.take() {
            let _ = thread.join();
        }
    }
}
