//! Games in PGN, with the scores that engines, match runners and sites leave in their comments.

use std::io::{self, Read};

use gambol_board::Color;
use gambol_formats::pgn::{Eval, Game, GameResult, Node, Reader};
use gambol_traits::Wdl;

use super::source::Source;
use crate::Record;

/// A game that ended so does not say who stood better.
const ACCIDENTS: [&str; 6] =
    ["time forfeit", "abandoned", "rules infraction", "illegal move", "stalled connection", "emergency"];

pub fn read(input: impl Read, source: &mut Source) -> io::Result<()> {
    for game in Reader::new(input) {
        if let Some(game) = source.sift(game)? {
            source.games += 1;
            records(&game).into_iter().try_for_each(|record| source.keep_converted(record, source.games))?;
        }
    }
    Ok(())
}

pub const fn for_white(result: GameResult) -> Option<Wdl> {
    match result {
        GameResult::Win(Color::White) => Some(Wdl::Win),
        GameResult::Win(Color::Black) => Some(Wdl::Loss),
        GameResult::Draw => Some(Wdl::Draw),
        GameResult::Unknown => None,
    }
}

/// The quiet positions that have a score or, if none has, all the quiet ones with the result alone.
fn records(game: &Game) -> Vec<Record> {
    let is_accident = game.tag("Termination").is_some_and(|end| ACCIDENTS.contains(&end.to_lowercase().as_str()));
    let result = if is_accident { None } else { for_white(game.result()) };
    let mut position = game.start().clone();
    let mut records = Vec::new();
    let mut after_last_move = None;
    for node in &game.main_line.nodes {
        let score = before_move(node, position.side_to_move()).or(after_last_move);
        if Record::is_quiet(&position, node.mv) && (score.is_some() || result.is_some()) {
            records.push(Record::for_white(&position, score, result));
        }
        after_last_move = match node.eval() {
            Some(Eval::Centipawns(centipawns)) => Some(centipawns),
            _ => None,
        };
        position.play_unchecked(node.mv);
    }
    if records.iter().any(Record::has_score) {
        records.retain(Record::has_score);
    }
    records
}

/// White's centipawns by the search that chose the move: a runner's `+0.35/12` is the mover's, and TCEC's `wv=0.35` is
/// White's. A mate has none.
fn before_move(node: &Node, mover: Color) -> Option<i32> {
    let centipawns = |pawns: &str| {
        pawns.parse::<f64>().ok().filter(|pawns| pawns.abs() < 100.0).map(|pawns| (100.0 * pawns).round() as i32)
    };
    node.comments.iter().flat_map(|comment| comment.split([' ', ',', '\n'])).find_map(|word| {
        if let Some(pawns) = word.strip_prefix("wv=") {
            return centipawns(pawns);
        }
        let (pawns, depth) = word.split_once('/')?;
        let is_score = pawns.contains('.') && depth.parse::<u32>().is_ok();
        let for_mover = if is_score { centipawns(pawns)? } else { return None };
        Some(if mover == Color::White { for_mover } else { -for_mover })
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn labels(pgn: &str) -> Vec<(Option<i32>, Option<Wdl>)> {
        let labels = |record: &Record| {
            (record.has_score().then(|| record.centipawns()), record.has_result().then(|| record.result()))
        };
        records(&pgn.parse().unwrap()).iter().map(labels).collect()
    }

    #[test]
    fn every_kind_of_comment_gives_the_movers_score_for_the_position_that_was_searched() {
        let expected = [(Some(-20), Some(Wdl::Loss)), (Some(35), Some(Wdl::Win))];
        assert_eq!(
            labels("1. e4 {book} d5 {-0.20/9 0.1s} 2. Nc3 {+0.35/12 1s} dxe4 {0.00/9} 3. d3 {+M9/20} 1-0"),
            expected
        );
        assert_eq!(
            labels("1. e4 {[%eval 0.2]} d5 {[%eval 0.35]} 2. Nc3 {[%eval 0]} dxe4 {[%eval #9]} 3. d3 1-0"),
            expected
        );
        assert_eq!(labels("1. e4 d5 {d=9, wv=0.20, R50=50} 2. Nc3 {d=12, wv=0.35,} 1-0"), expected);
    }

    #[test]
    fn a_missing_label_is_not_made_up() {
        assert_eq!(labels("1. e4 {drawn in 1/2 of games} 0-1"), [(None, Some(Wdl::Loss))]);
        assert_eq!(labels("[Termination \"Time forfeit\"]\n1. e4 {+0.30/5} 0-1"), [(Some(30), None)]);
        assert_eq!(labels("1. e4 *"), []);
    }
}
