//! Each player's strengths and habits, over all their games.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use gambol_board::Color;
use gambol_formats::pgn::Game;
use serde_json::{Value, json};

use super::game::known;
use crate::review::{Mistake, Phase, Review, Verdict};

const COMMONEST_KINDS: usize = 5;
const WORST_MOVES: usize = 5;

/// One side of one game.
struct Seat<'a> {
    game: usize,
    side: Color,
    review: &'a Review,
}

impl Seat<'_> {
    /// With their indices.
    fn mistakes(&self) -> impl Iterator<Item = (usize, &Verdict)> {
        let moves = self.review.moves().iter().enumerate();
        moves.filter(|(_, verdict)| verdict.mover() == self.side && verdict.mistake.is_some())
    }
}

/// Those with the most games come first. Sides without a name or a move are left out.
pub(super) fn to_json(games: &[(Game, Review)]) -> Value {
    let mut players: BTreeMap<&str, Vec<Seat<'_>>> = BTreeMap::new();
    for (index, (game, review)) in games.iter().enumerate() {
        for side in Color::ALL.into_iter().filter(|&side| review.accuracy(side).is_some()) {
            if let Some(name) = known(game, &side.to_string()) {
                players.entry(name).or_default().push(Seat { game: index, side, review });
            }
        }
    }
    let mut players: Vec<_> = players.into_iter().collect();
    players.sort_by_key(|(_, seats)| Reverse(seats.len()));
    players.iter().map(|(name, seats)| player(name, seats)).collect()
}

fn player(name: &str, seats: &[Seat<'_>]) -> Value {
    let in_phase = |phase: Phase| {
        let accuracy = mean(seats.iter().filter_map(|seat| seat.review.accuracy_in(phase, seat.side)));
        json!({"phase": phase.to_string(), "accuracy": accuracy})
    };
    let counted =
        |mistake: Mistake| mistake.counted(seats.iter().map(|seat| seat.review.count(seat.side, mistake)).sum());
    json!({
        "name": name,
        "games": seats.len(),
        "accuracy": mean(seats.iter().filter_map(|seat| seat.review.accuracy(seat.side))),
        "phases": Phase::ALL.map(in_phase),
        "mistakes": Mistake::ALL.map(counted).join(", "),
        "kinds": commonest_kinds(seats),
        "worst": worst_moves(seats),
    })
}

fn commonest_kinds(seats: &[Seat<'_>]) -> Value {
    let mut counts = BTreeMap::new();
    for reason in seats.iter().flat_map(Seat::mistakes).filter_map(|(_, verdict)| verdict.reason.as_ref()) {
        *counts.entry((reason.theme, reason.is_missed)).or_insert(0) += 1;
    }
    let mut counts: Vec<_> = counts.into_iter().collect();
    counts.sort_by_key(|&(_, count)| Reverse(count));
    counts.truncate(COMMONEST_KINDS);
    let kind = |&((theme, is_missed), count)| json!({"theme": format!("{theme}"), "missed": is_missed, "count": count});
    counts.iter().map(kind).collect()
}

fn worst_moves(seats: &[Seat<'_>]) -> Value {
    let mut moves = Vec::new();
    for seat in seats {
        moves.extend(seat.mistakes().map(|(index, _)| (seat.review.loss(index), seat.game, index)));
    }
    moves.sort_by(|a, b| b.0.total_cmp(&a.0));
    moves.truncate(WORST_MOVES);
    moves.iter().map(|(loss, game, index)| json!({"game": game, "move": index, "loss": loss.round()})).collect()
}

/// To a tenth.
fn mean(values: impl Iterator<Item = f64>) -> Option<f64> {
    let values: Vec<_> = values.collect();
    (!values.is_empty()).then(|| (10.0 * values.iter().sum::<f64>() / values.len() as f64).round() / 10.0)
}
