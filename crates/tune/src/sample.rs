//! A labelled position.

use std::fmt;

use gambol_board::{Color, Position};
use gambol_formats::epd::Record;
use gambol_formats::pgn::GameResult;

/// A position with its game's result, a score, or both.
///
/// As EPD it is `FEN c9 "1-0"; c1 "game"; c2 "140";`: the result, the game's name, and White's centipawns.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sample {
    pub(crate) position: Position,
    pub(crate) result: GameResult,
    pub(crate) game: String,
    pub(crate) centipawns: Option<i32>,
}

/// Why a record is not a [`Sample`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SampleError {
    /// There is no label.
    #[error("there is neither a result in `c9` nor a score in `c2`")]
    Unlabelled,
    /// The result cannot be read.
    #[error("`c9` is not 1-0, 0-1, 1/2-1/2 or *")]
    Result,
    /// The score cannot be read.
    #[error("`c2` is not a whole number of centipawns")]
    Score,
    /// A line is in none of the known forms.
    #[error("the line is not a position followed by a result or a score")]
    Form,
}

impl Sample {
    /// A position with its game's result and White's centipawns. The samples of one game must have one name for it.
    pub fn new(position: Position, result: GameResult, centipawns: Option<i32>, game: &str) -> Self {
        Self { position, result, game: game.to_owned(), centipawns }
    }
    /// White's share of the point.
    pub(crate) const fn points(&self) -> Option<f32> {
        match self.result {
            GameResult::Win(Color::White) => Some(1.0),
            GameResult::Win(Color::Black) => Some(0.0),
            GameResult::Draw => Some(0.5),
            GameResult::Unknown => None,
        }
    }
}

impl TryFrom<&Record> for Sample {
    type Error = SampleError;

    /// A record that names no game counts as a game of its own.
    fn try_from(record: &Record) -> Result<Self, SampleError> {
        let result = record.operand("c9").map(|text| text.parse().map_err(|_| SampleError::Result));
        let centipawns = record.operand("c2").map(|text| text.trim().parse().map_err(|_| SampleError::Score));
        let sample = Self {
            position: record.position().clone(),
            result: result.transpose()?.unwrap_or_default(),
            game: record.operand("c1").map_or_else(|| record.line().to_string(), str::to_owned),
            centipawns: centipawns.transpose()?,
        };
        if sample.points().is_some() || sample.centipawns.is_some() { Ok(sample) } else { Err(SampleError::Unlabelled) }
    }
}

impl fmt::Display for Sample {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (mut record, result) = (Record::new(self.position.clone()), self.result.to_string());
        let score = self.centipawns.map(|centipawns| centipawns.to_string());
        for (opcode, text) in [("c9", Some(&result)), ("c1", Some(&self.game)), ("c2", score.as_ref())] {
            text.map_or(Ok(()), |text| record.set(opcode, &[text])).map_err(|_| fmt::Error)?;
        }
        record.fmt(f)
    }
}
