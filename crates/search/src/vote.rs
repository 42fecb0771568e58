//! Thread voting: whose result stands when a search ends.

use std::cmp::Reverse;

use crate::root_line::RootLine;
use crate::value::is_win;

/// What a vote weighs besides its lead over the lowest value, in centipawns.
const LEAST_WEIGHT: i32 = 10;

/// Chooses among the threads' lines, of which each has at least one. The fastest win stands. Otherwise the deepest vote
/// for their best moves, since a shallower thread knows nothing that they do not. A tie goes to the first.
pub fn winner(mut results: Vec<Vec<RootLine>>) -> Vec<RootLine> {
    let rank = |best: &RootLine| (is_win(best.value).then_some(best.value), best.depth);
    let highest = results.iter().map(|lines| rank(&lines[0])).max();
    results.retain(|lines| Some(rank(&lines[0])) == highest);

    let voters: Vec<_> = results.iter().map(|lines| (lines[0].moves[0], lines[0].value)).collect();
    let lowest = voters.iter().map(|&(_, value)| value).min().unwrap_or(0);
    let votes = |best: &RootLine| {
        let in_favour = voters.iter().filter(|&&(mv, _)| mv == best.moves[0]);
        in_favour.map(|(_, value)| value - lowest + LEAST_WEIGHT).sum::<i32>()
    };
    results.into_iter().min_by_key(|lines| Reverse(votes(&lines[0]))).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use gambol_board::Move;

    use super::*;
    use crate::value::MATE;

    /// Each result is a move's number, a value and a depth.
    fn winning_move(results: &[(u16, i32, u32)]) -> u16 {
        let lines = |&(mv, value, depth)| {
            vec![RootLine { moves: vec![Move::from_bits(mv)], value, failed_high: false, depth, selective_depth: 0 }]
        };
        winner(results.iter().map(lines).collect())[0].moves[0].bits()
    }

    #[test]
    fn the_deepest_vote_by_number_and_value() {
        assert_eq!(winning_move(&[(1, 90, 9), (1, 90, 9), (2, 10, 10)]), 2);
        assert_eq!(winning_move(&[(1, 15, 10), (2, 10, 10), (2, 10, 10)]), 2);
        assert_eq!(winning_move(&[(2, 10, 10), (2, 10, 10), (1, 40, 10)]), 1);
        assert_eq!(winning_move(&[(1, 10, 10), (2, 10, 10)]), 1);
    }

    #[test]
    fn the_fastest_mate_stands_at_any_depth() {
        assert_eq!(winning_move(&[(1, 900, 20), (2, MATE - 9, 12), (3, MATE - 7, 8), (2, MATE - 9, 12)]), 3);
    }
}
