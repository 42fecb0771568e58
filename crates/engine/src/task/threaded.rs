//! A search on a thread of its own.

use std::sync::mpsc::{self, Receiver};
use std::thread::{self, JoinHandle};

use gambol_search::{Handle, Limits, Progress};

use super::{Course, Job, Message, Task, Waker, failure, search};
use crate::thinker::SharedBackend;

const STACK_BYTES: usize = 8 << 20;

/// Dropping it ends its thread, so nothing outlives it.
pub(crate) struct Threaded {
    handle: Handle,
    messages: Receiver<Message>,
    thread: Option<JoinHandle<()>>,
}

impl Threaded {
    pub fn start(backend: SharedBackend, job: Job, waker: Waker) -> Self {
        let (sender, messages) = mpsc::channel();
        let send = move |message| {
            let _ = sender.send(message);
            waker();
        };
        let handle = Handle::new();
        let work = {
            let send = send.clone();
            let handle = handle.clone();
            move || {
                let show = |report| send(Message::Iteration(Box::new(report)));
                let faults = search(backend.lock().backend(), &job.game, &job.limits, &handle, show);
                send(Message::Done(faults));
            }
        };
        let thread = thread::Builder::new().name("search".into()).stack_size(STACK_BYTES).spawn(work);
        if let Err(error) = &thread {
            send(Message::Done(vec![failure(&error.to_string())]));
        }
        Self { handle, messages, thread: thread.ok() }
    }
}

impl Task for Threaded {
    fn next(&mut self, waits: bool) -> Option<Message> {
        if waits {
            Some(self.messages.recv().unwrap_or(Message::Done(Vec::new())))
        } else {
            self.messages.try_recv().ok()
        }
    }

    fn stop(&mut self) {
        self.handle.stop();
    }

    fn abandon(&mut self) -> Vec<String> {
        self.stop();
        for message in &self.messages {
            if let Message::Done(faults) = message {
                return faults;
            }
        }
        Vec::new()
    }

    fn set_limits(&mut self, limits: Limits, _: Course) {
        self.handle.set_limits(limits);
    }

    fn progress(&self) -> Progress {
        self.handle.progress()
    }

    fn handle(&self) -> Option<Handle> {
        Some(self.handle.clone())
    }
}

impl Drop for Threaded {
    fn drop(&mut self) {
        self.stop();
        if let Some(thread) = self.thread.take() {
            let _ = thread.join();
        }
    }
}
