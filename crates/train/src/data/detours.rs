//! Detours from a game: short walks of half-random quiet moves.
//!
//! Neighbours in a game teach a network much the same, and it learns them by heart. A detour reaches a position unlike
//! them for the price of a few evaluations.

use fastrand::Rng;
use gambol_board::{Color, Move, PieceKind, Position, Setup};
use gambol_traits::Evaluator;

/// From each position of the game.
const DETOURS: usize = 4;
/// The share of them that begin with pieces traded off.
const TRADED_PERCENT: u32 = 45;
const MOST_STOPS: usize = 6;
const MOVES_BETWEEN_STOPS: usize = 3;
/// A move is the best of so many random ones.
const CHOICES: usize = 2;
/// Beyond this score, a position is ever more rarely worth going on from.
const LOPSIDED: u32 = 300;
/// With no more pieces than this, there is little left to learn.
const FEWEST_PIECES: u32 = 4;

/// A position, and the player's score for it.
pub type Sample = (Position, i32);

/// Adds the positions at which some detours from `start` stop.
pub fn take(evaluator: &mut impl Evaluator, (start, score): &Sample, random: &mut Rng, samples: &mut Vec<Sample>) {
    for _ in 0..DETOURS {
        let trades = random.u32(1..=1 + start.occupied().len() / 5);
        let is_traded = random.u32(..100) < TRADED_PERCENT;
        let mut stop = (if is_traded { traded_down(start, trades, random) } else { start.clone() }, *score);
        for _ in 0..MOST_STOPS {
            let is_open =
                random.u32(..stop.1.unsigned_abs().max(LOPSIDED)) < LOPSIDED && stop.0.occupied().len() > FEWEST_PIECES;
            if !is_open || (0..MOVES_BETWEEN_STOPS).try_for_each(|_| step(evaluator, &mut stop, random)).is_none() {
                break;
            }
            samples.push(stop.clone());
        }
    }
}

/// Moves on to a quiet position, if one is in reach.
fn step(evaluator: &mut impl Evaluator, walker: &mut Sample, random: &mut Rng) -> Option<()> {
    let (position, mover) = (&walker.0, walker.0.side_to_move());
    let mut moves = position.legal_moves();
    let mut left = moves.len();
    let in_random_order = std::iter::from_fn(|| {
        left = left.checked_sub(1)?;
        moves.swap(left, random.usize(..=left));
        Some(moves[left])
    });
    let choices = in_random_order.filter_map(|mv| quiet_after(position, mv)).take(CHOICES).map(|next| {
        let score = evaluator.evaluate(&next).score().centipawns();
        (next, score)
    });
    *walker = choices.max_by_key(|(next, score)| if next.side_to_move() == mover { *score } else { -score })?;
    Some(())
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

/// Takes like pieces from both sides at random. A knight is as good as a bishop.
pub fn traded_down(position: &Position, trades: u32, random: &mut Rng) -> Position {
    let mut setup = Setup::from(position);
    for _ in 0..trades {
        let kind = PieceKind::ALL[random.usize(..5)];
        let of_kind = match kind {
            PieceKind::Knight | PieceKind::Bishop => {
                position.by_kind(PieceKind::Knight) | position.by_kind(PieceKind::Bishop)
            }
            _ => position.by_kind(kind),
        };
        let left = |side| (of_kind & position.by_color(side)).into_iter().filter(|&square| setup[square].is_some());
        if let [Some(white), Some(black)] = Color::ALL.map(|side| random.choice(left(side).collect::<Vec<_>>())) {
            (setup[white], setup[black]) = (None, None);
        }
    }
    Position::try_from(&setup).unwrap_or_else(|_| position.clone())
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn detours_stop_at_many_quiet_positions_with_the_players_score() {
        let (mut evaluator, mut random, mut samples) = (gambol_eval::Rebel::new(), Rng::with_seed(1), Vec::new());
        for _ in 0..10 {
            take(&mut evaluator, &(Position::start(), 0), &mut random, &mut samples);
        }
        for (position, score) in &samples {
            assert!(!position.is_check() && winning_capture(position).is_none(), "{position}");
            assert_eq!(evaluator.evaluate(position).score().centipawns(), *score, "{position}");
        }
        assert!(samples.iter().map(|(position, _)| position.key()).collect::<HashSet<_>>().len() > 150);
        assert!(samples.iter().any(|(position, _)| position.occupied().len() <= 22));
    }

    #[test]
    fn a_trade_costs_both_sides_alike() {
        let (position, mut random) = ("1n2k2r/pp6/8/8/8/8/PP6/2B1K2Q w k - 0 1".parse().unwrap(), Rng::with_seed(1));
        assert_eq!(traded_down(&position, 100, &mut random).to_string(), "4k2r/8/8/8/8/8/8/4K2Q w k - 0 1");
    }
}
