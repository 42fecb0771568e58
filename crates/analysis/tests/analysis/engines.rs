//! Engines for the tests.

use std::time::Duration;

use gambol_analysis::review::Review;
use gambol_engine::board::PieceKind;
use gambol_engine::search::{Handle, Limits, Observer};
use gambol_engine::{Backend, Color, Game, Line, Move, Report, Request, Score, Session};
use gambol_formats::pgn;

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

/// An engine that knows these lines from a game's start, each with its score for White. It plays the first that fits, and
/// idle moves beyond its end. Every other move loses.
pub fn knowing(lines: &[(&str, Score)]) -> Session {
    let lines: Vec<_> = lines.iter().map(|&(moves, score)| (moves.to_owned(), score)).collect();
    saying(move |game, limits| {
        let allowed = limits.moves_to_search(game.position());
        let played: Vec<_> = game.moves().collect();
        let is_eventful = |&mv: &Move| {
            let mut after = game.clone();
            after.play(mv).unwrap();
            let is_king = game.position().moved_kind(mv) == PieceKind::King;
            (game.position().is_capture(mv) || after.position().is_check(), !is_king, after.occurrences())
        };
        let idle = vec![allowed.iter().copied().min_by_key(is_eventful).unwrap()];
        for (text, score) in &lines {
            let mut position = game.start().clone();
            let play = |word| position.parse_move(word).inspect(|&mv| position.play_unchecked(mv)).expect(word);
            let moves: Vec<_> = text.split(' ').map(play).collect();
            let score = if game.position().side_to_move() == Color::White { *score } else { -*score };
            if played.starts_with(&moves) {
                return Line::new(idle, score, 1);
            }
            if let Some(rest) = moves.strip_prefix(&played[..])
                && allowed.contains(&rest[0])
            {
                return Line::new(rest.to_vec(), score, 1);
            }
        }
        Line::new(idle, Score::mated_in_plies(2), 1)
    })
}

/// The game with its review by Gambol's own engine.
pub fn reviewed(text: &str, depth: u32) -> (pgn::Game, Review) {
    let game: pgn::Game = text.parse().unwrap();
    let review = Review::of(&game.replay().unwrap(), &mut gambol::session(), &Request::to_depth(depth), || {}).unwrap();
    (game, review)
}
