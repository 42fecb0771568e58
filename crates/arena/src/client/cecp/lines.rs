//! Reading what a CECP engine says.

use std::time::Duration;

use gambol_engine::{Color, Position};

use crate::client::search::{centipawns, legal_line, mate_in};
use crate::client::{Bound, Decision, Variation};

const MATE: i64 = 100_000;

/// The command or move that `Illegal move: X` or `Error (why): X` refuses; empty if the engine does not say.
pub(super) fn refusal(line: &str) -> Option<&str> {
    let rest = ["Illegal move", "illegal move", "Error"].iter().find_map(|start| line.strip_prefix(start))?;
    let rest = rest.trim_start();
    let rest = if rest.starts_with('(') { rest.split_once(')')?.1 } else { rest };
    Some(rest.trim_start_matches([':', ' ']))
}

/// The move in `move X`, or in the `1. ... X` of the oldest engines.
pub(super) fn move_text(line: &str) -> Option<&str> {
    let mut words = line.split_ascii_whitespace();
    match words.next()? {
        "move" => Some(words.next().unwrap_or_default()),
        number if number.trim_end_matches('.').parse::<u32>().is_ok() && words.next()? == "..." => words.next(),
        _ => None,
    }
}

/// A result or a resignation, from the engine that plays this side.
pub(super) fn result(line: &str, side: Color) -> Option<Decision> {
    let won_by = |winner| Some(if winner == side { Decision::WinClaim } else { Decision::Resignation });
    match line.split([' ', '{']).next()? {
        "resign" => Some(Decision::Resignation),
        "1-0" => won_by(Color::White),
        "0-1" => won_by(Color::Black),
        "1/2-1/2" => Some(Decision::DrawClaim),
        _ if line.starts_with("White resigns") => won_by(Color::Black),
        _ if line.starts_with("Black resigns") => won_by(Color::White),
        _ if line.starts_with("computer resigns") => Some(Decision::Resignation),
        _ => None,
    }
}

/// Thinking output: `ply score centiseconds nodes [seldepth ...] pv`.
pub(super) fn thinking(line: &str, position: &Position) -> Option<Variation> {
    let mut words = line.split_ascii_whitespace().peekable();
    // GNU Chess marks the ply, and then counts whole seconds.
    let ply = words.next()?;
    let unmarked = ply.strip_suffix(['.', '&', '+', '-']);
    let depth = unmarked.unwrap_or(ply).parse().ok()?;
    let score: i64 = words.next()?.parse().ok()?;
    let ticks: u64 = words.next()?.parse().ok()?;
    let nodes = words.next()?.parse().ok()?;
    // The engine is showing its book, and has no score.
    if depth == 0 && words.peek().is_none_or(|word| word.starts_with('(')) {
        return None;
    }
    let extras: Vec<u64> =
        std::iter::from_fn(|| words.next_if(|word| word.parse::<u64>().is_ok())?.parse().ok()).collect();
    let without_numbers = words.map(|word| word.split_once('.').map_or(word, |(_, mv)| mv.trim_start_matches('.')));
    let moves = without_numbers.map(|word| word.trim_end_matches(['!', '?'])).filter(|word| !word.is_empty());
    Some(Variation {
        rank: 1,
        score: if score.unsigned_abs() >= MATE as u64 { mate_in(score % MATE) } else { centipawns(score) },
        bound: match line.chars().next_back() {
            Some('!') => Bound::Lower,
            Some('?') => Bound::Upper,
            _ => Bound::Exact,
        },
        depth: Some(depth),
        // The last of the extra numbers counts tablebase hits.
        selective_depth: if extras.len() > 1 { extras[0].try_into().ok() } else { None },
        nodes: Some(nodes),
        time: Some(Duration::from_millis(ticks.saturating_mul(if unmarked.is_some() { 1000 } else { 10 }))),
        moves: legal_line(position, moves),
    })
}

#[test]
fn thinking_is_read_in_its_many_forms() {
    let read = |line| thinking(line, &Position::start());
    let numbered = read("4 109 14 1435 1. e4 d5 2.Qf3 dxe4").unwrap();
    assert_eq!((numbered.depth, numbered.score.centipawns(), numbered.moves.len()), (Some(4), 109, 4));
    let extended = read("9 100003 1 900 14 5000 0\te2e4 e7e5!").unwrap();
    assert_eq!((extended.score.mate_moves(), extended.selective_depth), (Some(3), Some(14)));
    assert_eq!((extended.bound, extended.moves.len()), (Bound::Lower, 2));
    assert_eq!(read("3& 14 2 89 d2d4").unwrap().time, Some(Duration::from_secs(2)));
    assert_eq!([read("0 0 0 0 (e4 64%, d4 24%)"), read("1-0 {mate}")], [None, None]);
}

#[test]
fn results_and_refusals_are_read() {
    assert_eq!(result("0-1 {White resigns}", Color::White), Some(Decision::Resignation));
    assert_eq!(result("0-1 {Black mates}", Color::Black), Some(Decision::WinClaim));
    assert_eq!(refusal("Illegal move (in check): Nf3"), Some("Nf3"));
    assert_eq!(refusal("Error (unknown command): nps"), Some("nps"));
    assert_eq!([move_text("move e2e4"), move_text("12. ... Nf6")], [Some("e2e4"), Some("Nf6")]);
}
