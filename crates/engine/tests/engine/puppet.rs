//! A search that says what a test wants it to.

use std::time::Duration;

use gambol_engine::search::{Handle, Limits, Observer};
use gambol_engine::{Backend, Event, Game, Line, Move, Report, Score, Session};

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

/// An engine that plays idle moves, with these scores in turn.
pub fn scoring(centipawns: &[i32]) -> Session {
    let scores: Vec<_> = centipawns.iter().copied().map(Score::from_centipawns).collect();
    let mut scores = scores.into_iter().cycle();
    saying(move |game, limits| Line::new(vec![idle_move(game, limits)], scores.next().unwrap(), 1))
}

/// One that takes nothing, gives no check and repeats no position, if there is such a move.
pub fn idle_move(game: &Game, limits: &Limits) -> Move {
    let is_eventful = |&mv: &Move| {
        let mut after = game.clone();
        after.play(mv).unwrap();
        game.position().is_capture(mv) || after.position().is_check() || after.occurrences() > 1
    };
    limits.moves_to_search(game.position()).into_iter().min_by_key(is_eventful).unwrap()
}

pub fn play(session: &mut Session, moves: &str) {
    for text in moves.split_whitespace() {
        session.play(session.game().position().parse_move(text).unwrap()).unwrap();
    }
}

/// All that the engine does until it has to wait, in words.
pub fn deeds(session: &mut Session) -> Vec<String> {
    let describe = |event| match event {
        Event::Moved(_) => Some("moves".to_owned()),
        Event::Answer(_) => Some("answers".to_owned()),
        Event::DrawOffer => Some("offers a draw".to_owned()),
        Event::Ended(ending) => Some(ending.to_string()),
        Event::Trouble(cause) => Some(cause),
        _ => None,
    };
    std::iter::from_fn(|| session.wait()).filter_map(describe).collect()
}
