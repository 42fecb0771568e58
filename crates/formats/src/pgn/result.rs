//! The result of a game.

use std::fmt;
use std::str::FromStr;

use gambol_board::internal::excerpt;
use gambol_board::{Color, Outcome};

use crate::error::{Cause, Error};
use crate::text::is_dash;

/// How a game ended. It displays as `1-0`, `0-1`, `1/2-1/2` or `*`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum GameResult {
    /// This side won.
    Win(Color),
    /// A draw.
    Draw,
    /// Unfinished, or not recorded.
    #[default]
    Unknown,
}

impl GameResult {
    pub(crate) fn from_text(text: &str) -> Option<Self> {
        let text = text.trim();
        Self::at_start_of(text).filter(|&(_, length)| length == text.len()).map(|(result, _)| result)
    }

    /// What tournament programs write for a game that was not played. If neither player came, there is no result.
    pub(super) fn of_forfeit(text: &str) -> Option<Self> {
        let text = text.trim().replace(is_dash, "-").replace(' ', "").to_lowercase();
        Some(match text.as_str() {
            "+/-" | "+:-" | "+--" | "+-" | "1f-0f" | "1-0f" | "1-0ff" | "1-0(f)" | "1:0k" => Self::Win(Color::White),
            "-/+" | "-:+" | "--+" | "-+" | "0f-1f" | "0-1f" | "0-1ff" | "0-1(f)" | "0:1k" => Self::Win(Color::Black),
            "=/=" | "=:=" | "=-=" => Self::Draw,
            "0-0" | "0:0" | "-/-" | "-:-" | "---" | "--" | "0f-0f" | "0-0f" | "0-0ff" => Self::Unknown,
            _ => return None,
        })
    }

    /// The result with which the text starts, and its length.
    pub(super) fn at_start_of(text: &str) -> Option<(Self, usize)> {
        if text.starts_with('*') {
            return Some((Self::Unknown, 1));
        }
        let (white, after_white) = half_points(text)?;
        let after_dash = after_space(after_white).strip_prefix(|c| is_dash(c) || c == ':');
        let (result, rest) = match (white, after_dash.and_then(|rest| half_points(after_space(rest)))) {
            (2, Some((0, rest))) => (Self::Win(Color::White), rest),
            (0, Some((2, rest))) => (Self::Win(Color::Black), rest),
            (1, Some((1, rest))) => (Self::Draw, rest),
            (1, None) => (Self::Draw, after_white),
            _ => return None,
        };
        let goes_on = rest.starts_with(|c: char| c.is_alphanumeric() || is_dash(c) || c == '/');
        // The next game may follow with no space.
        (!goes_on || rest.starts_with("1.")).then_some((result, text.len() - rest.len()))
    }

    pub(super) const fn as_str(self) -> &'static str {
        match self {
            Self::Win(Color::White) => "1-0",
            Self::Win(Color::Black) => "0-1",
            Self::Draw => "1/2-1/2",
            Self::Unknown => "*",
        }
    }
}

fn after_space(text: &str) -> &str {
    text.strip_prefix([' ', '\u{a0}']).unwrap_or(text)
}

fn half_points(text: &str) -> Option<(u8, &str)> {
    let spellings = [("1/2", 1), ("½", 1), ("0.5", 1), ("0,5", 1), ("1", 2), ("0", 0)];
    spellings.into_iter().find_map(|(spelling, halves)| Some((halves, text.strip_prefix(spelling)?)))
}

impl From<Outcome> for GameResult {
    fn from(outcome: Outcome) -> Self {
        outcome.winner.map_or(Self::Draw, Self::Win)
    }
}

impl FromStr for GameResult {
    type Err = Error;

    /// Reads a result, also as `½–½`, `1/2` or `1:0`.
    fn from_str(text: &str) -> Result<Self, Error> {
        let cause = || Cause::syntax(format!("`{}` is not a result", excerpt(text)));
        Self::from_text(text).ok_or_else(|| Error::on_line(1, cause()))
    }
}

impl fmt::Display for GameResult {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}
