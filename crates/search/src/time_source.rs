//! Where the time comes from.

use std::sync::Arc;
use std::time::{Duration, Instant};

/// A source of time. Replace the real one to make tests of timing exact, or where there is none: on
/// `wasm32-unknown-unknown` time stands still until the host gives one. A closure is one.
///
/// ```
/// use std::{sync::Arc, time::Duration};
///
/// use gambol_board::Game;
/// use gambol_search::{Limits, Searcher};
///
/// let mut searcher = Searcher::new(gambol_eval::Rebel::new());
/// searcher.set_time_source(Arc::new(|| Duration::ZERO));
/// assert_eq!(searcher.search(&Game::default(), &Limits::new().depth(5)).elapsed(), Duration::ZERO);
/// ```
pub trait TimeSource: Send + Sync {
    /// The time since any fixed moment. It must not run backwards.
    fn now(&self) -> Duration;
}

impl<F: Fn() -> Duration + Send + Sync> TimeSource for F {
    fn now(&self) -> Duration {
        self()
    }
}

/// The system's clock, if it has one.
pub fn real_time() -> Arc<dyn TimeSource> {
    if cfg!(all(target_family = "wasm", target_os = "unknown")) {
        return Arc::new(|| Duration::ZERO);
    }
    let start = Instant::now();
    Arc::new(move || start.elapsed())
}
