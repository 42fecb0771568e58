//! Detours from a game: short walks of half-random quiet moves.
//!
//! Neighbours in a game teach a network much the same, and it learns them by heart. A detour reaches a position unlike
//! them for the price of a few evaluations.

use fastrand::Rng;
use gambol_board::{Move, Position};
use gambol_traits::Evaluator;

use super::material::{traded_down, with_odd_material};

/// From each position of the game.
const DETOURS: usize = 3;
/// The share of them that begin with pieces traded off.
const TRADED_PERCENT: u32 = 35;
/// And the share that begin with material that games seldom have, which an evaluator must judge sanely too.
const ODD_PERCENT: u32 = 4;
const MOST_STOPS: usize = 6;
/// The share of stops from which a loud position is sought too. Nearly half of what a search evaluates is loud, but an
/// error there costs it only a twentieth as much.
const LOUD_PERCENT: u32 = 16;
/// So many moves are tried for it.
const LOUD_TRIES: usize = 8;
const MOVES_BETWEEN_STOPS: usize = 3;
/// A move is the best of so many random ones.
const CHOICES: usize = 2;
/// Beyond this score, a position is ever more rarely worth going on from.
const LOPSIDED: u32 = 220;
/// With no more pieces than this, there is little left to learn.
const FEWEST_PIECES: u32 = 4;

/// A position, and the player's score for it.
pub type Sample = (Position, i32);

/// Adds the positions at which some detours from `start` stop.
pub fn take(evaluator: &mut impl Evaluator, (start, score): &Sample, random: &mut Rng, samples: &mut Vec<Sample>) {
    for _ in 0..DETOURS {
        let lot = random.u32(..100);
        let first = if lot < ODD_PERCENT {
            with_odd_material(start, random)
        } else if lot < ODD_PERCENT + TRADED_PERCENT {
            traded_down(start, random.u32(1..=1 + start.occupied().len() / 5), random)
        } else {
            start.clone()
        };
        let mut stop = (first, *score);
        for _ in 0..MOST_STOPS {
            let is_open =
                random.u32(..stop.1.unsigned_abs().max(LOPSIDED)) < LOPSIDED && stop.0.occupied().len() > FEWEST_PIECES;
            if !is_open || (0..MOVES_BETWEEN_STOPS).try_for_each(|_| step(evaluator, &mut stop, random)).is_none() {
                break;
            }
            samples.push(stop.clone());
            if random.u32(..100) < LOUD_PERCENT {
                samples.extend(loud_neighbour(&stop.0, random).map(|loud| scored(evaluator, loud)));
            }
        }
    }
}

/// Moves on to a quiet position, if one is in reach.
fn step(evaluator: &mut impl Evaluator, walker: &mut Sample, random: &mut Rng) -> Option<()> {
    let position = &walker.0;
    let mover = position.side_to_move();
    let mut moves = position.legal_moves();
    let mut left = moves.len();
    let in_random_order = std::iter::from_fn(|| {
        left = left.checked_sub(1)?;
        moves.swap(left, random.usize(..=left));
        Some(moves[left])
    });
    let quiet = in_random_order.filter_map(|mv| quiet_after(position, mv));
    let choices = quiet.take(CHOICES).map(|next| scored(evaluator, next));
    *walker = choices.max_by_key(|(next, score)| if next.side_to_move() == mover { *score } else { -score })?;
    Some(())
}

fn scored(evaluator: &mut impl Evaluator, position: Position) -> Sample {
    let score = evaluator.evaluate(&position).score().centipawns();
    (position, score)
}

/// A position one safe move on, in which a capture wins material. As in a search, that move is often a capture itself.
fn loud_neighbour(position: &Position, random: &mut Rng) -> Option<Position> {
    let mut moves = position.legal_moves();
    random.shuffle(&mut moves);
    if random.bool() {
        moves.sort_by_key(|&mv| !position.is_capture(mv));
    }
    let safe = moves.into_iter().filter(|&mv| position.exchange_at_least(mv, 0)).take(LOUD_TRIES);
    safe.map(|mv| position.after(mv)).find(|next| !next.is_check() && winning_capture(next).is_some())
}

/// The position after a safe move and the exchange that it begins, unless something then hangs.
fn quiet_after(position: &Position, mv: Move) -> Option<Position> {
    let mut next = position.exchange_at_least(mv, 0).then(|| position.after(mv))?;
    while let Some(capture) = winning_capture(&next) {
        if capture.to() != mv.to() {
            return None;
        }
        next.play_unchecked(capture);
    }
    (!next.is_check()).then_some(next)
}

pub fn winning_capture(position: &Position) -> Option<Move> {
    position.captures().iter().copied().find(|&mv| position.exchange_at_least(mv, 1))
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn detours_give_many_positions_with_the_players_score_and_few_are_loud() {
        let (mut evaluator, mut random, mut samples) = (gambol_eval::Rebel::new(), Rng::with_seed(1), Vec::new());
        for _ in 0..30 {
            take(&mut evaluator, &(Position::start(), 0), &mut random, &mut samples);
        }
        for (position, score) in &samples {
            assert!(!position.is_check(), "{position}");
            assert_eq!(evaluator.evaluate(position).score().centipawns(), *score, "{position}");
        }
        assert!(samples.iter().map(|(position, _)| position.key()).collect::<HashSet<_>>().len() > 150);
        let loud = samples.iter().filter(|(position, _)| winning_capture(position).is_some()).count();
        assert!((2..=15).contains(&(100 * loud / samples.len())), "{loud} of {}", samples.len());
        assert!(samples.iter().any(|(position, _)| position.occupied().len() <= 22));
    }
}
