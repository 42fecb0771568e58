//! Engines for the tests.

use std::time::Duration;

use gambol_engine::search::{Handle, Limits, Observer, Searcher};
use gambol_engine::{Backend, Game, Line, Report, Session};
use gambol_nnue::Neural;

struct Puppet<F>(F);

impl<F: FnMut(&Game, &Limits) -> Line + Send + 'static> Backend for Puppet<F> {
    fn search_with(&mut self, game: &Game, limits: &Limits, _: &Handle, _: &mut dyn Observer) -> Report {
        Report::new(vec![self.0(game, limits)], 1, Duration::ZERO)
    }
}

/// An engine whose searches give these lines.
pub fn saying(line: impl FnMut(&Game, &Limits) -> Line + Send + 'static) -> Session {
    Session::builder("Puppet", Puppet(line)).build()
}

/// An engine that really searches.
pub fn searching() -> Session {
    Session::builder("Gambol 9.9", Searcher::new(Neural::default())).build()
}
