//! Quick games of self-play, and the quiet positions that their searches meet.

use std::collections::HashSet;
use std::sync::mpsc::{self, Receiver, Sender};

use fastrand::Rng;
use gambol_board::{Color, Game, PieceKind, Position, Setup};
use gambol_search::{Limits, Searcher};
use gambol_traits::{Evaluation, Evaluator, PlayedMove, Score};

/// A game is over when one side has been so far ahead for [`DECIDED_PLIES`].
const DECIDED: i32 = 900;
const DECIDED_PLIES: usize = 4;
const MOST_PLIES: usize = 300;
/// A game that has gone this long without a capture or a pawn move only repeats itself.
const MOST_IDLE_PLIES: u32 = 30;
/// Of a search tree's positions, one in so many is kept.
const ONE_IN: u32 = 2;
/// Beyond this score, they are kept ever more rarely.
const LOPSIDED: u32 = 300;

/// A position, and the player's score for it.
type Sample = (Position, i32);

pub struct Player<E> {
    searcher: Searcher<Sampler<E>>,
    limits: Limits,
    /// If the samples come from the search trees, and not from the game.
    from_trees: Option<Receiver<Sample>>,
}

impl<E: Evaluator + Clone + Send + 'static> Player<E> {
    pub fn new(evaluator: E, nodes: u64, samples_trees: bool, random: Rng) -> Self {
        let (sender, from_trees) = samples_trees.then(mpsc::channel).unzip();
        let mut searcher = Searcher::new(Sampler { evaluator, random, sender });
        // A small table stays in the cache, but any size will do.
        let _ = searcher.set_hash_size(1 + nodes.min(1 << 20) as usize / 4096);
        Self { searcher, limits: Limits::new().nodes(nodes), from_trees }
    }

    /// Plays a game, and gives its samples and its winner.
    pub fn play(&mut self, random: &mut Rng) -> (Vec<Sample>, Option<Color>) {
        let mut game = Game::new(opening(random));
        let (mut samples, mut seen, mut decided_plies) = (Vec::new(), HashSet::new(), 0);
        let winner = loop {
            let (position, mover) = (game.position(), game.position().side_to_move());
            if let Some(outcome) = game.outcome() {
                break outcome.winner;
            } else if game.occurrences() > 2
                || position.halfmove_clock() >= MOST_IDLE_PLIES
                || game.moves().len() >= MOST_PLIES
            {
                break None;
            }
            let report = self.searcher.search(&game, &self.limits);
            let (score, Some(mv)) = (report.score(), report.best_move()) else { break None };
            if let Some(from_trees) = &self.from_trees {
                samples.extend(from_trees.try_iter().filter(|(sample, _)| seen.insert(sample.key())));
            } else if !score.is_mate() && !position.is_check() && !position.is_capture(mv) && mv.promotion().is_none() {
                samples.push((position.clone(), score.centipawns()));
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

/// A few random moves, one time in five from double Chess960, and one in four with pieces traded off.
fn opening(random: &mut Rng) -> Position {
    let chess960 = Position::double_chess960(random.u32(..960), random.u32(..960));
    let mut position = chess960.filter(|_| random.u32(..5) == 0).unwrap_or_default();
    if random.u32(..4) == 0 {
        position = traded_down(&position, random);
    }
    for _ in 0..random.u32(3..=8) {
        let mut moves = position.legal_moves();
        moves.retain(|mv| position.exchange_at_least(mv, -100));
        if let Some(mv) = random.choice(moves) {
            position.play(mv);
        }
    }
    position
}

/// Quick games are mostly decided before an ending, so some begin near one.
fn traded_down(position: &Position, random: &mut Rng) -> Position {
    let mut setup = Setup::from(position);
    for _ in 0..random.u32(4..=14) {
        let kind = PieceKind::ALL[random.usize(..5)];
        for side in Color::ALL {
            let is_minor = matches!(kind, PieceKind::Knight | PieceKind::Bishop);
            let kind = if is_minor { PieceKind::ALL[random.usize(1..=2)] } else { kind };
            if let Some(square) = random.choice(position.pieces(side, kind)) {
                setup[square] = None;
            }
        }
    }
    Position::try_from(&setup).unwrap_or_else(|_| position.clone())
}

/// An evaluator that passes on some of the positions that it is asked about.
#[derive(Clone)]
struct Sampler<E> {
    evaluator: E,
    random: Rng,
    sender: Option<Sender<Sample>>,
}

impl<E: Evaluator> Evaluator for Sampler<E> {
    fn evaluate(&mut self, position: &Position) -> Evaluation {
        let evaluation = self.evaluator.evaluate(position);
        let centipawns = evaluation.score().centipawns();
        if let Some(sender) = &self.sender
            && self.random.u32(..ONE_IN * centipawns.unsigned_abs().max(LOPSIDED)) < LOPSIDED
            && is_quiet(position)
        {
            let _ = sender.send((position.clone(), centipawns));
        }
        evaluation
    }

    fn set_root(&mut self, root: &Position) -> u64 {
        self.evaluator.set_root(root)
    }

    fn make_move(&mut self, played: PlayedMove) {
        self.evaluator.make_move(played);
    }

    fn pop(&mut self) {
        self.evaluator.pop();
    }

    fn allows_lazy_evaluation(&self) -> bool {
        self.evaluator.allows_lazy_evaluation()
    }

    fn won_ending(&self) -> Option<Score> {
        self.evaluator.won_ending()
    }
}

fn is_quiet(position: &Position) -> bool {
    !position.is_check() && !position.captures().iter().any(|&mv| position.exchange_at_least(mv, 1))
}
