//! Where the time comes from.

use std::time::{Duration, Instant};

/// A source of time. Replace the real one to make tests of timing exact.
pub trait Clock: Send + Sync {
    /// The time since any fixed moment. It must not run backwards.
    fn now(&self) -> Duration;
}

pub(crate) struct RealClock(pub Instant);

impl Clock for RealClock {
    fn now(&self) -> Duration {
        self.0.elapsed()
    }
}
