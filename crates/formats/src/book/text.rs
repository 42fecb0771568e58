//! Reading Belofte's text book: a FEN without counters, a line for each move, and an empty line.

use std::io::Read;

use gambol_board::Position;
use gambol_board::internal::excerpt;

use super::statistics::{Entry, Table};
use super::{Statistics, note_fault};
use crate::error::{Cause, Error};
use crate::text::{Lines, is_blank, words};

enum Section {
    Start,
    Of(Box<Position>),
    /// Its position could not be read, so its moves mean nothing.
    Lost,
}

pub(super) fn read(input: impl Read) -> (Table, Vec<Error>) {
    let mut lines = Lines::new(input);
    let mut section = Section::Start;
    let mut entries = Vec::new();
    let mut faults = Vec::new();
    while let Some(line) = lines.next() {
        let read = match line {
            Ok((number, line)) => {
                section.read(line.trim_matches(is_blank)).map_err(|cause| Error::on_line(number, cause))
            }
            Err(error) => {
                section = Section::Lost;
                Err(error)
            }
        };
        match read {
            Ok(_) if entries.try_reserve(1).is_err() => {
                let fault = Error::on_line(1, std::io::Error::from(std::io::ErrorKind::OutOfMemory).into());
                return (Table::new(Vec::new()), vec![fault]);
            }
            Ok(entry) => entries.extend(entry),
            Err(fault) => note_fault(&mut faults, fault),
        }
    }
    (Table::new(entries), faults)
}

/// Each position of a text once.
pub(super) fn positions(text: &[u8]) -> impl Iterator<Item = Position> {
    let mut lines = Lines::new(text);
    let mut seen = std::collections::HashSet::new();
    let position = |(_, line): (u64, &str)| line.trim_matches(is_blank).parse::<Position>().ok();
    std::iter::from_fn(move || Some(lines.next()?.ok().and_then(position)))
        .flatten()
        .filter(move |position| seen.insert(position.key()))
}

impl Section {
    fn read(&mut self, line: &str) -> Result<Option<Entry>, Cause> {
        if line.is_empty() || line.starts_with(['#', ';']) {
            return Ok(None);
        } else if line.contains('/') {
            *self = Self::Lost;
            *self = Self::Of(Box::new(line.parse()?));
            return Ok(None);
        }
        match self {
            Self::Start => Err(Cause::syntax(format!("expected a position, not `{}`", excerpt(line)))),
            Self::Of(position) => entry(position, line).map(Some),
            Self::Lost => Ok(None),
        }
    }
}

fn entry(position: &Position, line: &str) -> Result<Entry, Cause> {
    let mut words = words(line);
    let mv = position.parse_move(words.next().unwrap_or_default())?;
    let counts = words.map(|word| word.parse().ok()).collect::<Option<Vec<u32>>>();
    let counts = counts.and_then(|counts| counts.try_into().ok()).ok_or_else(|| {
        Cause::syntax("a move takes five whole numbers: games, White's wins, Black's wins, draws and later moves")
    })?;
    Ok(Entry { key: position.key(), mv, statistics: Statistics::from_array(counts) })
}
