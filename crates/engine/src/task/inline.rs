//! A search on the thread of whoever asks for its messages.
//!
//! Nobody could stop an endless search there. So that one is done in slices: short searches, each of which gets further
//! than the last because the backend remembers what it has found.

use std::collections::VecDeque;

use gambol_search::{Handle, Limits, Progress, Report};

use super::{Course, Job, Message, Task, Waker, search};
use crate::thinker::SharedBackend;

/// A slice is as long as all before it together, within these bounds. The longer it is, the later a stop is heard.
const LEAST_SLICE_NODES: u64 = 2_000;
const MOST_SLICE_NODES: u64 = 100_000;

pub(crate) struct Inline {
    backend: SharedBackend,
    job: Job,
    waker: Waker,
    messages: VecDeque<Message>,
    /// Of all slices so far.
    progress: Progress,
    has_result: bool,
    is_stopped: bool,
    /// Whether the caller is to have a turn before the next slice.
    is_callers_turn: bool,
}

impl Inline {
    pub fn start(backend: SharedBackend, job: Job, waker: Waker) -> Self {
        waker();
        Self {
            backend,
            job,
            waker,
            messages: VecDeque::new(),
            progress: Progress::default(),
            has_result: false,
            is_stopped: false,
            is_callers_turn: false,
        }
    }

    fn work(&mut self) {
        if self.is_stopped && self.has_result {
            self.messages.push_back(Message::Done(Vec::new()));
        } else if self.is_stopped {
            self.search_whole(&self.job.limits.clone().depth(1));
        } else {
            match self.job.course {
                Course::Bounded => self.search_whole(&self.job.limits.clone()),
                Course::Endless if self.is_callers_turn => {}
                Course::Endless => self.search_slice(),
                // The search begins with the ponder hit.
                Course::Pondering => {}
            }
        }
    }

    fn search_whole(&mut self, limits: &Limits) {
        let (reports, faults) = self.search(limits);
        self.messages.extend(reports.into_iter().map(|report| Message::Iteration(Box::new(report))));
        self.messages.push_back(Message::Done(faults));
    }

    fn search_slice(&mut self) {
        let nodes = self.progress.nodes.clamp(LEAST_SLICE_NODES, MOST_SLICE_NODES);
        let (reports, faults) = self.search(&self.job.limits.clone().nodes(nodes));
        let before = self.progress;
        for report in &reports {
            self.progress.nodes = before.nodes + report.nodes();
            self.progress.elapsed = before.elapsed + report.elapsed();
            if !self.has_result || report.depth() > self.progress.depth {
                self.has_result = true;
                self.progress.depth = report.depth();
                let total = Report::new(report.lines().to_vec(), self.progress.nodes, self.progress.elapsed);
                self.messages.push_back(Message::Iteration(Box::new(total)));
            }
        }
        // A search that leaves most of its nodes unused has nothing more to find.
        let is_exhausted = self.progress.nodes - before.nodes < nodes / 2;
        if is_exhausted || !faults.is_empty() {
            self.messages.push_back(Message::Done(faults));
        }
        self.is_callers_turn = true;
    }

    fn search(&self, limits: &Limits) -> (Vec<Report>, Vec<String>) {
        let mut reports = Vec::new();
        let show = |report| reports.push(report);
        let faults = search(self.backend.lock().backend(), &self.job.game, limits, &Handle::new(), show);
        (reports, faults)
    }
}

impl Task for Inline {
    fn next(&mut self, _: bool) -> Option<Message> {
        if self.messages.is_empty() {
            self.work();
        }
        if self.messages.is_empty() && self.is_callers_turn {
            // The caller hears that there is nothing for now, and is asked to come back.
            self.is_callers_turn = false;
            (self.waker)();
        }
        self.messages.pop_front()
    }

    fn stop(&mut self) {
        self.is_stopped = true;
        (self.waker)();
    }

    fn abandon(&mut self) -> Vec<String> {
        match self.messages.pop_back() {
            Some(Message::Done(faults)) => faults,
            _ => Vec::new(),
        }
    }

    fn set_limits(&mut self, limits: Limits, course: Course) {
        self.job.limits = limits;
        self.job.course = course;
        (self.waker)();
    }

    fn progress(&self) -> Progress {
        self.progress
    }
}
