//! The nodes and the time that a search has used.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use crate::{Handle, TimeSource};

/// Counts nodes and time against the hard limits. Every thread reads it, so a search ends on time even when its
/// leading thread is kept waiting for a core.
pub struct NodeCounter {
    pub handle: Handle,
    time_source: Arc<dyn TimeSource>,
    start: Duration,
    nodes: AtomicU64,
    node_limit: AtomicU64,
    /// In microseconds from the start.
    deadline: AtomicU64,
    finished: AtomicBool,
}

impl NodeCounter {
    pub fn start(handle: Handle, time_source: Arc<dyn TimeSource>) -> Self {
        Self {
            handle,
            start: time_source.now(),
            time_source,
            nodes: AtomicU64::new(0),
            node_limit: AtomicU64::new(u64::MAX),
            deadline: AtomicU64::new(u64::MAX),
            finished: AtomicBool::new(false),
        }
    }

    pub fn elapsed(&self) -> Duration {
        self.time_source.now().saturating_sub(self.start)
    }

    pub fn nodes(&self) -> u64 {
        self.nodes.load(Relaxed)
    }

    pub fn add_nodes(&self, nodes: u64) {
        self.nodes.fetch_add(nodes, Relaxed);
    }

    pub fn nodes_left(&self) -> u64 {
        self.node_limit.load(Relaxed).saturating_sub(self.nodes())
    }

    /// Allows so much more from now.
    pub fn allow(&self, nodes: Option<u64>, time: Option<Duration>) {
        self.node_limit.store(nodes.map_or(u64::MAX, |nodes| nodes.saturating_add(self.nodes())), Relaxed);
        self.deadline.store(time.map_or(u64::MAX, |time| (self.elapsed() + time).as_micros() as u64), Relaxed);
    }

    pub fn has_deadline(&self) -> bool {
        self.deadline.load(Relaxed) != u64::MAX
    }

    pub fn finish(&self) {
        self.finished.store(true, Relaxed);
    }

    pub fn has_run_out(&self) -> bool {
        self.finished.load(Relaxed)
            || self.handle.is_stopped()
            || self.nodes_left() == 0
            || (self.has_deadline() && self.elapsed() >= Duration::from_micros(self.deadline.load(Relaxed)))
    }
}
