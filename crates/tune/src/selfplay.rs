//! Games of the engine against itself, as labelled positions.

use fastrand::Rng;
use gambol_board::{Color, Game, Move, Position};
use gambol_formats::pgn::GameResult;
use gambol_search::{Limits, Searcher};
use gambol_traits::Evaluator;

use crate::Sample;

/// A game is given up when the score has been this far ahead for [`SURE_PLIES`].
const SURE_WIN: i32 = 1200;
const SURE_PLIES: usize = 4;
/// It is drawn when, after so many plies, the score has stayed this near to zero for [`LEVEL_PLIES`].
const FIRST_DRAW_PLY: usize = 70;
const LEVEL: i32 = 8;
const LEVEL_PLIES: usize = 10;
const MOST_PLIES: usize = 400;

/// How to play. Games open with random moves, one in five from a Chess960 position.
#[derive(Clone, Debug)]
#[must_use]
pub struct SelfPlay {
    nodes: u64,
    random_percent: u32,
    openings: Vec<Position>,
}

impl SelfPlay {
    /// Games at 5,000 nodes a move, with no random moves after the opening.
    pub const fn new() -> Self {
        Self { nodes: 5_000, random_percent: 0, openings: Vec::new() }
    }

    /// The nodes searched for each move.
    pub fn nodes(self, nodes: u64) -> Self {
        Self { nodes, ..self }
    }

    /// Plays so many moves in a hundred at random, to reach the odd positions that a search meets. Positions before
    /// a game's last such move get a score but no result.
    pub fn random_percent(self, random_percent: u32) -> Self {
        Self { random_percent, ..self }
    }

    /// Opens four games in five from one of these positions, with two random moves.
    pub fn openings(self, openings: Vec<Position>) -> Self {
        Self { openings, ..self }
    }

    /// Plays the game of this number, which is the same every time, and gives its quiet positions.
    pub fn play<E: Evaluator + Clone + Send + 'static>(&self, searcher: &mut Searcher<E>, number: u64) -> Vec<Sample> {
        let mut random = Rng::with_seed(number);
        let (start, random_plies) = self.opening(&mut random);
        let (mut game, mut samples, mut scores) = (Game::new(start), Vec::new(), Vec::new());
        let mut first_with_result = 0;
        searcher.clear();
        let result = loop {
            if let Some(result) = verdict(&game, &scores) {
                break result;
            }
            let position = game.position().clone();
            let mv = if game.moves().len() < random_plies || random.u32(..100) < self.random_percent {
                first_with_result = samples.len();
                random.choice(position.legal_moves())
            } else {
                let report = searcher.search(&game, &Limits::new().nodes(self.nodes));
                let for_white = if position.side_to_move() == Color::White { report.score() } else { -report.score() };
                scores.push(for_white.centipawns());
                if report.best_move().is_some_and(|mv| is_quiet(&position, mv)) && !for_white.is_mate() {
                    let (game, centipawns) = (format!("self{number}"), Some(for_white.centipawns()));
                    samples.push(Sample { position, result: GameResult::Unknown, game, centipawns });
                }
                report.best_move()
            };
            if mv.is_none_or(|mv| game.play(mv).is_err()) {
                break GameResult::Unknown;
            }
        };
        samples[first_with_result..].iter_mut().for_each(|sample| sample.result = result);
        samples
    }

    fn opening(&self, random: &mut Rng) -> (Position, usize) {
        if random.u32(..5) == 0 {
            return (Position::double_chess960(random.u32(..960), random.u32(..960)).unwrap_or_default(), 4);
        }
        random.choice(&self.openings).map_or_else(|| (Position::start(), 8), |opening| (opening.clone(), 2))
    }
}

impl Default for SelfPlay {
    fn default() -> Self {
        Self::new()
    }
}

fn is_quiet(position: &Position, best: Move) -> bool {
    !position.is_check() && !position.is_capture(best) && best.promotion().is_none()
}

/// `scores` are White's, so far.
fn verdict(game: &Game, scores: &[i32]) -> Option<GameResult> {
    let lately = |plies: usize, holds: fn(i32) -> bool| {
        scores.len() >= plies && scores.iter().rev().take(plies).all(|&score| holds(score))
    };
    let is_level = scores.len() >= FIRST_DRAW_PLY && lately(LEVEL_PLIES, |score| score.abs() <= LEVEL);
    if let Some(outcome) = game.outcome() {
        Some(outcome.into())
    } else if lately(SURE_PLIES, |score| score >= SURE_WIN) {
        Some(GameResult::Win(Color::White))
    } else if lately(SURE_PLIES, |score| score <= -SURE_WIN) {
        Some(GameResult::Win(Color::Black))
    } else {
        (is_level || game.claimable_draw().is_some() || game.moves().len() >= MOST_PLIES).then_some(GameResult::Draw)
    }
}
