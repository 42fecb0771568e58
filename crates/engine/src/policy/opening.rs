//! Opening as people do: along the lines that have names.

use std::time::Duration;

use gambol_board::{Color, Move, Position};
use gambol_formats::Opening;

use super::dice::Dice;
use crate::Request;

/// The list names far more of the odd first moves than people play, and is slowest to walk from its first positions. So
/// these have rough shares of their own, in percent: the move before, and the moves that follow it.
const FIRST_MOVES: [(Option<&str>, &[(&str, u32)]); 5] = [
    (None, &[("e4", 55), ("d4", 30), ("Nf3", 7), ("c4", 6), ("g3", 1), ("b3", 1)]),
    (Some("e4"), &[("e5", 38), ("c5", 28), ("e6", 12), ("c6", 10), ("d5", 6), ("d6", 4), ("Nf6", 2)]),
    (Some("d4"), &[("d5", 45), ("Nf6", 40), ("e6", 7), ("f5", 4), ("g6", 2), ("c5", 2)]),
    (Some("Nf3"), &[("d5", 45), ("Nf6", 40), ("c5", 15)]),
    (Some("c4"), &[("e5", 35), ("Nf6", 30), ("e6", 15), ("c5", 15), ("c6", 5)]),
];

/// Walking the list takes some milliseconds, which the search's clock does not count.
const LEAST_MOVE_TIME: Duration = Duration::from_millis(40);
const LEAST_CLOCK: Duration = Duration::from_millis(500);

/// The list is read on first use, which should not be on the clock.
pub(crate) fn load_openings() {
    Opening::at(&Position::start());
}

/// How well a player knows the openings.
#[derive(Clone, Copy)]
pub(super) struct Repertoire {
    plies: u32,
    /// The list names bad moves too. One that is more centipawns worse than the best is not played.
    pub tolerance: i32,
}

impl Repertoire {
    /// From two moves at a rating of 600 to eight at 2850. The weaker player also falls for worse gambits.
    pub fn of(rating: u32) -> Self {
        let above_weakest = rating.saturating_sub(600);
        Self { plies: 4 + above_weakest / 187, tolerance: 90 - above_weakest as i32 / 40 }
    }

    /// A move that leads on to named positions: the more of them, the likelier.
    pub fn draw(self, position: &Position, request: &Request, dice: &mut Dice) -> Option<Move> {
        let moves_played = position.move_number().saturating_sub(1);
        let ply = moves_played.saturating_mul(2).saturating_add(u32::from(position.side_to_move() == Color::Black));
        if ply >= self.plies {
            return None;
        }
        let moves = match first_moves(position) {
            Some(moves) => moves,
            None if is_hurried(request) => return None,
            None => Opening::continuations(position),
        };
        let total: u32 = moves.iter().map(|&(_, weight)| weight).sum();
        let mut lot = dice.up_to(total.checked_sub(1)?) as u32;
        for (mv, weight) in moves {
            if lot < weight {
                return Some(mv);
            }
            lot -= weight;
        }
        None
    }
}

fn is_hurried(request: &Request) -> bool {
    request.move_time.is_some_and(|time| time < LEAST_MOVE_TIME)
        || request.time_control.is_some_and(|clock| clock.remaining() < LEAST_CLOCK)
}

fn first_moves(position: &Position) -> Option<Vec<(Move, u32)>> {
    let start = Position::start();
    let leads_here = |before: Option<&str>| match before {
        Some(san) => start.parse_move(san).is_ok_and(|mv| start.after(mv).key() == position.key()),
        None => start.key() == position.key(),
    };
    let (_, moves) = FIRST_MOVES.into_iter().find(|&(before, _)| leads_here(before))?;
    moves.iter().map(|&(san, share)| Some((position.parse_move(san).ok()?, share))).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_first_move_is_legal_and_named() {
        let start = Position::start();
        for (before, moves) in FIRST_MOVES {
            let position = before.map_or(start.clone(), |san| start.after(start.parse_move(san).unwrap()));
            let found = first_moves(&position).unwrap();
            assert_eq!((found.len(), found.iter().map(|&(_, share)| share).sum()), (moves.len(), 100_u32));
            assert!(found.iter().all(|&(mv, _)| Opening::at(&position.after(mv)).is_some()), "{before:?}");
        }
    }

    #[test]
    fn the_weaker_player_leaves_the_list_sooner() {
        assert_eq!([600, 1500, 2850].map(|rating| Repertoire::of(rating).plies), [4, 8, 16]);
    }
}
