//! The forms in which people keep labelled positions, one to a line. Results and scores are White's:
//!
//! - `FEN c9 "1-0"; c1 "game"; c2 "35";`, or with the mover's centipawns in `ce`;
//! - `FEN [1.0]` or `FEN [1-0] 35`;
//! - `FEN | 35 | 1.0`, as bullet has it;
//! - `FEN 1-0`, `FEN; 1-0` or `FEN,"1-0"`.

use std::io::{self, Read};

use gambol_board::{Color, Position};
use gambol_formats::epd;
use gambol_formats::pgn::GameResult;
use gambol_traits::Wdl;

use super::games::for_white;
use super::source::Source;
use crate::Record;

const UNKNOWN_FORM: &str = "the line is not a position followed by a result or a score";

struct Line {
    position: Position,
    centipawns: Option<i32>,
    result: Option<Wdl>,
    /// The checksum of its game's name.
    game: Option<u32>,
}

/// Tells the games apart where lines name none: a line is of the same game as the one before, unless the result is
/// another or there are more pieces. So a game that is in one stretch is never split between learning and validation.
#[derive(Default)]
struct Games {
    count: u64,
    /// The last line's result and pieces.
    last: Option<(Option<Wdl>, u32)>,
}

impl Games {
    fn number_of(&mut self, line: &Line) -> u64 {
        let pieces = line.position.occupied().len();
        if self.last.is_none_or(|(result, earlier)| result != line.result || earlier < pieces) {
            self.count += 1;
        }
        self.last = Some((line.result, pieces));
        line.game.map_or(self.count, u64::from)
    }
}

pub fn read(input: impl Read, source: &mut Source) -> io::Result<()> {
    let mut games = Games::default();
    for line in gambol_formats::read_lines(input) {
        let Some((number, text)) = source.sift(line)? else { continue };
        let text = text.trim();
        if text.is_empty() || text.starts_with(['#', ';']) {
            continue;
        }
        match parse(text) {
            Ok(line) => {
                let record = Record::for_white(&line.position, line.centipawns, line.result);
                source.keep_converted(record, games.number_of(&line))?;
            }
            Err(fault) => source.report(format_args!("line {number}: {fault}")),
        }
    }
    Ok(())
}

fn parse(text: &str) -> Result<Line, &'static str> {
    let line = parse_plain(text).map_or_else(|| parse_epd(text), Ok)?;
    let is_labelled = line.centipawns.is_some() || line.result.is_some();
    if is_labelled { Ok(line) } else { Err("there is neither a result in `c9` nor a score in `c2` or `ce`") }
}

fn parse_epd(text: &str) -> Result<Line, &'static str> {
    let record: epd::Record = text.parse().map_err(|_| UNKNOWN_FORM)?;
    let position = record.position().clone();
    let score = |text| parse_score(text).ok_or("the score is not a whole number of centipawns");
    let centipawns = match (record.operand("c2"), record.operand("ce")) {
        (Some(text), _) => Some(score(text)?),
        (_, Some(text)) if position.side_to_move() == Color::White => Some(score(text)?),
        (_, Some(text)) => Some(score(text)?.saturating_neg()),
        _ => None,
    };
    let result = record.operand("c9").map(|text| parse_result(text).ok_or("`c9` is not 1-0, 0-1, 1/2-1/2 or *"));
    let game = record.operand("c1").map(|name| crc32fast::hash(name.as_bytes()));
    Ok(Line { position, centipawns, result: result.transpose()?.and_then(for_white), game })
}

fn parse_plain(text: &str) -> Option<Line> {
    let text = text.trim_end_matches(';');
    let (fen, result, score) = match (&text.split('|').collect::<Vec<_>>()[..], text.split_once('[')) {
        (&[fen, score, result], _) => (fen, result, score),
        (_, Some((fen, labels))) => labels.split_once(']').map(|(result, score)| (fen, result, score))?,
        // A bare 0 or 1 would be one of the counters.
        _ => text
            .rsplit_once([' ', '\t', ',', ';'])
            .filter(|(_, result)| result.len() > 1)
            .map(|(fen, result)| (fen, result, ""))?,
    };
    let result = for_white(parse_result(result)?);
    let centipawns = if score.trim().is_empty() { None } else { Some(parse_score(score)?) };
    if !fen.split_whitespace().skip(4).all(is_counter) {
        return None;
    }
    let position = fen.trim().trim_end_matches([',', ';']).parse().ok()?;
    Some(Line { position, centipawns, result, game: None })
}

fn parse_result(text: &str) -> Option<GameResult> {
    match text.trim().trim_matches('"') {
        "1" | "1.0" => Some(GameResult::Win(Color::White)),
        "0" | "0.0" => Some(GameResult::Win(Color::Black)),
        "0.5" => Some(GameResult::Draw),
        text => text.parse().ok(),
    }
}

/// `0.35` is refused, since it may mean pawns.
fn parse_score(text: &str) -> Option<i32> {
    text.trim().parse().ok()
}

fn is_counter(word: &str) -> bool {
    word.trim_end_matches([',', ';']).parse::<u32>().is_ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    const FEN: &str = "4k3/8/8/8/8/8/4P3/4K3 b - -";

    fn labels(text: &str) -> Result<(Option<Wdl>, Option<i32>), &'static str> {
        parse(&format!("{FEN}{text}")).map(|line| (line.result, line.centipawns))
    }

    #[test]
    fn every_form_gives_the_same_labels() {
        for text in [" [1.0]", " 0 1 [1-0]", " 1-0", " 0 1; 1-0", ",\"1-0\"", " \"1-0\";", " c9 \"1-0\";"] {
            assert_eq!(labels(text), Ok((Some(Wdl::Win), None)), "{text}");
        }
        for text in [" [0.5] -35", " 3 40 | -35 | 0.5", " c9 \"1/2-1/2\"; ce 35;", " c9 \"1/2-1/2\"; c2 \"-35\";"] {
            assert_eq!(labels(text), Ok((Some(Wdl::Draw), Some(-35))), "{text}");
        }
        assert_eq!(labels(" ce 1;"), Ok((None, Some(-1))));
        assert_eq!(labels(" ce 0;"), Ok((None, Some(0))));
        assert!(labels(" 0 1").is_err_and(|fault| fault.contains("neither")));
        assert!(labels(" [2.0]").is_err() && labels(" | 0.35 | 1.0").is_err());
    }

    #[test]
    fn a_game_without_a_name_lasts_until_the_result_changes_or_pieces_return() {
        let bare = "4k3/8/8/8/8/8/8/4K3 w - -";
        let mut games = Games::default();
        let lines = [(FEN, "0.5"), (FEN, "0.5"), (bare, "0.5"), (FEN, "0.5"), (FEN, "1.0")];
        let numbers = lines.map(|(fen, result)| games.number_of(&parse(&format!("{fen} [{result}]")).unwrap()));
        assert_eq!(numbers, [1, 1, 1, 2, 3]);
    }
}
