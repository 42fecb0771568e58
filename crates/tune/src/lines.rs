//! The forms in which people keep labelled positions, one to a line.

use gambol_board::{Color, Position};
use gambol_formats::epd::Record;
use gambol_formats::pgn::GameResult;

use crate::{Sample, SampleError};

/// Reads lines in any of these forms, with results and scores for White:
///
/// - EPD as a [`Sample`] has it, or with the mover's centipawns in `ce`;
/// - `FEN [1.0]` or `FEN [1-0] 35`;
/// - `FEN | 35 | 1.0`, as bullet has it;
/// - `FEN 1-0`, `FEN; 1-0` or `FEN,"1-0"`.
///
/// A line that names no game is taken for the same game as the line before, unless the result is another or there are
/// more pieces. So a game that is in one stretch is never split between learning and validation.
///
/// ```
/// let mut samples = gambol_tune::Samples::default();
/// let sample = samples.read("4k3/8/8/8/8/8/4P3/4K3 w - - 0 1 | 250 | 1.0")?;
/// assert!(sample.to_string().ends_with(r#"c9 "1-0"; c1 "1"; c2 "250";"#));
/// # Ok::<(), gambol_tune::SampleError>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Samples {
    games: u64,
    /// The last line's result and pieces.
    last: Option<(GameResult, u32)>,
}

impl Samples {
    /// Reads the next line.
    ///
    /// # Errors
    /// If it is in no known form, or has no label.
    pub fn read(&mut self, line: &str) -> Result<Sample, SampleError> {
        let mut sample = read_plain(line).map_or_else(|| read_epd(line), Ok)?;
        if sample.game.is_empty() {
            let pieces = sample.position.occupied().len();
            self.games +=
                u64::from(self.last.is_none_or(|(result, earlier)| result != sample.result || earlier < pieces));
            (self.last, sample.game) = (Some((sample.result, pieces)), self.games.to_string());
        }
        Ok(sample)
    }
}

fn read_epd(line: &str) -> Result<Sample, SampleError> {
    let mut record: Record = line.parse().map_err(|_| SampleError::Form)?;
    if let (None, Some(score)) = (record.operand("c2"), record.operand("ce")) {
        let score: i16 = score.parse().map_err(|_| SampleError::Form)?;
        let sign = if record.position().side_to_move() == Color::White { 1 } else { -1 };
        record.set("c2", &[&(sign * i32::from(score)).to_string()]).map_err(|_| SampleError::Form)?;
    }
    let game = record.operand("c1").unwrap_or_default().to_owned();
    Sample::try_from(&record).map(|sample| Sample { game, ..sample })
}

fn read_plain(line: &str) -> Option<Sample> {
    let line = line.trim().trim_end_matches(';');
    let (fen, result, score) = match (&line.split('|').collect::<Vec<_>>()[..], line.split_once('[')) {
        (&[fen, score, result], _) => (fen, result, score),
        (_, Some((fen, labels))) => labels.split_once(']').map(|(result, score)| (fen, result, score))?,
        // A bare 0 or 1 would be one of the counters.
        _ => line
            .rsplit_once([' ', '\t', ',', ';'])
            .filter(|(_, result)| result.len() > 1)
            .map(|(fen, result)| (fen, result, ""))?,
    };
    let result = match result.trim().trim_matches('"') {
        "1" | "1.0" => GameResult::Win(Color::White),
        "0" | "0.0" => GameResult::Win(Color::Black),
        "0.5" => GameResult::Draw,
        text => text.parse().ok().filter(|&result| result != GameResult::Unknown)?,
    };
    let centipawns = if score.trim().is_empty() { None } else { Some(score.trim().parse().ok()?) };
    let position: Position = fen
        .trim()
        .trim_end_matches([',', ';'])
        .parse()
        .ok()
        .filter(|_| fen.split_whitespace().skip(4).all(is_counter))?;
    Some(Sample::new(position, result, centipawns, ""))
}

fn is_counter(word: &str) -> bool {
    word.trim_end_matches([',', ';']).parse::<u32>().is_ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    const FEN: &str = "4k3/8/8/8/8/8/4P3/4K3 b - -";

    fn read(labels: &str) -> Result<(String, Option<i32>), SampleError> {
        Samples::default().read(&format!("{FEN}{labels}")).map(|sample| (sample.result.to_string(), sample.centipawns))
    }

    #[test]
    fn every_form_gives_the_same_labels() {
        for labels in [" [1.0]", " 0 1 [1-0]", " 1-0", " 0 1; 1-0", ",\"1-0\"", " \"1-0\";", " c9 \"1-0\";"] {
            assert_eq!(read(labels), Ok(("1-0".to_owned(), None)), "{labels}");
        }
        for labels in [" [0.5] -35", " 3 40 | -35 | 0.5", " c9 \"1/2-1/2\"; ce 35;", " c9 \"1/2-1/2\"; c2 \"-35\";"] {
            assert_eq!(read(labels), Ok(("1/2-1/2".to_owned(), Some(-35))), "{labels}");
        }
        assert_eq!(read(" 0 1"), Err(SampleError::Unlabelled));
        assert!(read(" [2.0]").is_err());
    }

    #[test]
    fn a_game_without_a_name_lasts_until_the_result_changes_or_pieces_return() {
        let (bare, mut samples) = ("4k3/8/8/8/8/8/8/4K3 w - -", Samples::default());
        let lines = [(FEN, "0.5"), (FEN, "0.5"), (bare, "0.5"), (FEN, "0.5"), (FEN, "1.0")];
        let games = lines.map(|(fen, result)| samples.read(&format!("{fen} [{result}]")).unwrap().game);
        assert_eq!(games, ["1", "1", "1", "2", "3"]);
    }
}
