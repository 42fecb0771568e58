//! Opening as people do: along the lines that have names.

use std::time::Duration;

use gambol_board::{Color, Move, Position};
use gambol_formats::Opening;

use super::dice::Dice;
use crate::Request;

/// At the great crossroads, counting names makes gambits seem usual, and takes longest. So these have rough shares of
/// their own, in percent: the moves so far, and those that follow.
const CROSSROADS: [(&str, &[(&str, u32)]); 13] = [
    ("", &[("e4", 55), ("d4", 30), ("Nf3", 7), ("c4", 6), ("g3", 1), ("b3", 1)]),
    ("e4", &[("e5", 38), ("c5", 28), ("e6", 12), ("c6", 10), ("d5", 6), ("d6", 4), ("Nf6", 2)]),
    ("e4 e5", &[("Nf3", 78), ("Nc3", 7), ("Bc4", 7), ("f4", 5), ("d4", 3)]),
    ("e4 e5 Nf3", &[("Nc6", 75), ("Nf6", 15), ("d6", 10)]),
    ("e4 e5 Nf3 Nc6", &[("Bb5", 38), ("Bc4", 38), ("d4", 15), ("Nc3", 9)]),
    ("e4 c5", &[("Nf3", 72), ("Nc3", 13), ("c3", 10), ("d4", 5)]),
    ("e4 c5 Nf3", &[("d6", 40), ("Nc6", 35), ("e6", 21), ("g6", 4)]),
    ("d4", &[("d5", 45), ("Nf6", 40), ("e6", 7), ("f5", 4), ("g6", 2), ("c5", 2)]),
    ("d4 d5", &[("c4", 60), ("Nf3", 23), ("Bf4", 17)]),
    ("d4 d5 c4", &[("e6", 45), ("c6", 37), ("dxc4", 18)]),
    ("d4 Nf6", &[("c4", 65), ("Nf3", 25), ("Bf4", 5), ("Bg5", 5)]),
    ("Nf3", &[("d5", 45), ("Nf6", 40), ("c5", 15)]),
    ("c4", &[("e5", 35), ("Nf6", 30), ("e6", 15), ("c5", 15), ("c6", 5)]),
];

/// A move that leads to less than this share of the names is a curiosity.
const LEAST_PERCENT: u32 = 4;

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
        let moves = match at_crossroads(position) {
            Some(moves) => moves,
            None if is_hurried(request) => return None,
            None => usual_continuations(position),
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

fn usual_continuations(position: &Position) -> Vec<(Move, u32)> {
    let mut moves = Opening::continuations(position);
    let total: u32 = moves.iter().map(|&(_, names)| names).sum();
    moves.retain(|&(_, names)| 100 * names >= LEAST_PERCENT * total);
    moves
}

fn at_crossroads(position: &Position) -> Option<Vec<(Move, u32)>> {
    let leads_here = |line| position_after(line).is_some_and(|reached| reached.key() == position.key());
    let (_, moves) = CROSSROADS.into_iter().find(|&(line, _)| leads_here(line))?;
    moves.iter().map(|&(san, share)| Some((position.parse_move(san).ok()?, share))).collect()
}

fn position_after(line: &str) -> Option<Position> {
    line.split_whitespace()
        .try_fold(Position::start(), |position, san| Some(position.after(position.parse_move(san).ok()?)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_move_at_a_crossroads_is_legal_and_the_shares_add_up() {
        for (line, _) in CROSSROADS {
            let moves = at_crossroads(&position_after(line).unwrap()).unwrap();
            assert_eq!(moves.iter().map(|&(_, share)| share).sum::<u32>(), 100, "{line}");
        }
    }

    #[test]
    fn the_weaker_player_leaves_the_list_sooner() {
        assert_eq!([600, 1500, 2850].map(|rating| Repertoire::of(rating).plies), [4, 8, 16]);
    }
}
