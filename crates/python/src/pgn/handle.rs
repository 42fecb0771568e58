//! Reading one game from a Python text file, and no further, since scripts seek and tell between games.

use std::cell::Cell;

use gambol::formats::Error;
use gambol::pgn::{Salvage, Salvager};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString};

use super::{Movetext, tags};
use crate::errors::{move_error, value_error};

/// A text that has grown so long is parsed only each time that it doubles, so that the whole takes linear time.
const LONG_TEXT: usize = 16 << 10;

thread_local! {
    static SALVAGER: Cell<Option<Salvager>> = const { Cell::new(None) };
}

/// The tags, the movetext, the errors, and the text that was read beyond the game.
type Found<'py> = (Bound<'py, PyDict>, Movetext, Vec<PyErr>, String);

/// Reads lines, after those of `text`, until the library finds a whole game in them. It is asked only where one is
/// likely to end: at an empty line, and at the line after a result.
#[pyfunction]
pub fn read_game<'py>(readline: &Bound<'py, PyAny>, mut text: String, plays: bool) -> PyResult<Option<Found<'py>>> {
    let mut salvager = SALVAGER.take().unwrap_or_default();
    let mut last = Line::Other;
    let mut parsed = 0;
    let mut is_last = false;
    let mut is_due = !text.is_empty();
    text.reserve(2048);
    let found = loop {
        if is_due || is_last {
            let salvage = if plays { salvager.first_game(&text) } else { salvager.first_tags(&text) };
            let is_something = salvage.has_game || salvage.game.tokens().len() > 0;
            // More comments may follow a result, unless an empty line or other text has come.
            let is_closed =
                salvage.is_complete && (salvage.rest.matches('\n').nth(1).is_some() || !salvage.rest.trim().is_empty());
            if is_closed || is_last {
                break is_something.then(|| found(readline.py(), &salvage, plays)).transpose();
            } else if !is_something {
                text.clear();
            }
            parsed = text.len();
        }
        let start = text.len();
        append_line(readline, &mut text)?;
        let line = Line::of(&text[start..]);
        is_last = start == text.len();
        let may_end = line == Line::Empty && last == Line::Other || last == Line::Result;
        is_due = may_end && parsed < LONG_TEXT || text.len() > 2 * parsed.max(LONG_TEXT);
        last = line;
    };
    SALVAGER.set(Some(salvager));
    found
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Line {
    Empty,
    Tag,
    Result,
    Other,
}

impl Line {
    fn of(line: &str) -> Self {
        match line.trim_ascii().as_bytes() {
            [] => Self::Empty,
            [.., b'1', b'-', b'0'] | [.., b'0', b'-', b'1'] | [.., b'1', b'/', b'2'] | [.., b'*'] => Self::Result,
            [b'[', .., b']'] => Self::Tag,
            _ => Self::Other,
        }
    }
}

fn append_line(readline: &Bound<PyAny>, text: &mut String) -> PyResult<()> {
    let line = readline.call0()?;
    let not_text = |_| PyTypeError::new_err("open the file as text, or give its path to gambol.pgn.read_games");
    text.push_str(&line.cast::<PyString>().map_err(not_text)?.to_string_lossy());
    Ok(())
}

fn found<'py>(py: Python<'py>, salvage: &Salvage, plays: bool) -> PyResult<Found<'py>> {
    let game = &salvage.game;
    let tags = tags(py, game.tags(), plays.then(|| game.result()))?;
    let errors = salvage.faults.iter().map(exception).collect();
    Ok((tags, Movetext::of(game), errors, salvage.rest.trim_start().to_owned()))
}

fn exception(fault: &Error) -> PyErr {
    let column = fault.column().unwrap_or(1);
    let message = format!("{} (line {} of the game, column {column})", fault.reason(), fault.line());
    match fault.move_kind() {
        Some(kind) => move_error(kind, message),
        None => value_error(message),
    }
}
