//! Quick games of self-play, and their quiet positions.

use std::sync::mpsc::Receiver;

use fastrand::Rng;
use gambol_board::{Color, Game, Position};
use gambol_search::{Limits, Searcher};
use gambol_traits::{Evaluator, Score};

use super::detours::{self, Sample};
use super::leaves::{self, Witness};
use super::material::traded_down;
use crate::Record;

/// A game is over when one side has been so far ahead for [`DECIDED_PLIES`].
const DECIDED: i32 = 900;
const DECIDED_PLIES: usize = 4;
const MOST_PLIES: usize = 300;
/// A game that has gone this long without a capture or a pawn move only repeats itself.
const MOST_IDLE_PLIES: u32 = 30;

/// What is sampled besides the positions that are played.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Extras {
    None,
    Detours,
    Leaves,
}

pub struct Player<E> {
    searcher: Searcher<Witness<E>>,
    limits: Limits,
    /// The evaluator for detours, if any are taken.
    guide: Option<E>,
    /// What the search has evaluated, if leaves are taken.
    heard: Option<Receiver<Sample>>,
}

impl<E: Evaluator + Clone + Send + 'static> Player<E> {
    pub fn new(evaluator: E, nodes: u64, extras: Extras) -> Self {
        let guide = (extras == Extras::Detours).then(|| evaluator.clone());
        let mut witness = Witness::silent(evaluator);
        let heard = (extras == Extras::Leaves).then(|| witness.listen());
        let mut searcher = Searcher::new(witness);
        // A small table stays in the cache, but any size will do.
        let _ = searcher.set_hash_size(1 + nodes.min(1 << 20) as usize / 4096);
        Self { searcher, limits: Limits::new().nodes(nodes), guide, heard }
    }

    /// Plays a game, and gives its samples and its winner.
    pub fn play(&mut self, openings: &[Position], random: &mut Rng) -> (Vec<Sample>, Option<Color>) {
        let mut game = Game::new(opening(openings, random));
        let mut samples = Vec::new();
        let mut decided_plies = 0;
        let winner = loop {
            let position = game.position();
            let mover = position.side_to_move();
            if let Some(outcome) = game.outcome() {
                break outcome.winner;
            } else if game.occurrences() > 2
                || position.halfmove_clock() >= MOST_IDLE_PLIES
                || game.moves().len() >= MOST_PLIES
            {
                break None;
            }
            let report = self.searcher.search(&game, &self.limits);
            let Some(mv) = report.best_move() else { break None };
            let score = report.score();
            let sample = (position.clone(), score.centipawns());
            if let Some(guide) = &mut self.guide {
                detours::take(guide, &sample, random, &mut samples);
            }
            if let Some(heard) = &self.heard {
                leaves::take(heard, &sample, random, &mut samples);
            }
            if !score.is_mate() && Record::is_quiet(position, mv) {
                samples.push(sample);
            }
            decided_plies = if score.centipawns().abs() >= DECIDED { decided_plies + 1 } else { 0 };
            if decided_plies >= DECIDED_PLIES {
                break Some(if score > Score::ZERO { mover } else { !mover });
            } else if game.play(mv).is_err() {
                break None;
            }
        };
        (samples, winner)
    }
}

/// Two random moves from one of the openings. If there are none, a few from the start: one time in five from double
/// Chess960, and one in four with pieces traded off.
fn opening(openings: &[Position], random: &mut Rng) -> Position {
    if let Some(opening) = random.choice(openings) {
        return after_random_moves(opening.clone(), 2, random);
    }
    let mut position = Position::start();
    if random.u32(..5) == 0 {
        position = Position::double_chess960(random.u32(..960), random.u32(..960)).unwrap_or_default();
    }
    if random.u32(..4) == 0 {
        // Quick games are mostly decided before an ending, so some begin near one.
        position = traded_down(&position, random.u32(4..=14), random);
    }
    after_random_moves(position, random.u32(3..=8), random)
}

/// None of them gives away more than a pawn.
fn after_random_moves(mut position: Position, plies: u32, random: &mut Rng) -> Position {
    for _ in 0..plies {
        let mut moves = position.legal_moves();
        moves.retain(|mv| position.exchange_at_least(mv, -100));
        if let Some(mv) = random.choice(moves) {
            position.play_unchecked(mv);
        }
    }
    position
}
