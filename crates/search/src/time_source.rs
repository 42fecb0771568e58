//! Where the time comes from.

use std::time::{Duration, Instant};

/// A source of time. Replace the real one to make tests of timing exact.
pub trait TimeSource: Send + Sync {
    /// The time since any fixed moment. It must not run backwards.
    fn now(&self) -> Duration;
}

pub(crate) struct RealTime(pub Instant);

impl TimeSource for RealTime {
    fn now(&self) -> Duration {
        self.0.elapsed()
    }
}
