//! Streaming the games of a file that the library opens.

use std::fs::File;
use std::io::Read;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use gambol::formats::{Encoding, Error, ErrorKind, decompress};
use gambol::pgn::{Date, Entry, Filter, GameResult, GameView, Reader};
use gambol::{Color, Letters};
use pyo3::exceptions::PyOSError;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use super::{Movetext, tags};
use crate::arguments::ColorArg;
use crate::board::Board;
use crate::errors::value_error;

/// So many entries are read at a time, with the interpreter's lock released.
const BATCH: usize = 128;

/// The arguments of `read_games` that choose games.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Conditions<'py> {
    players: Vec<String>,
    color: Option<ColorArg>,
    white: Option<String>,
    black: Option<String>,
    least_rating: u32,
    result: Option<String>,
    since: Option<String>,
    until: Option<String>,
    eco: Option<(String, String)>,
    tags: Vec<(String, String)>,
    plies: (usize, usize),
    material: Option<String>,
    position: Option<PyRef<'py, Board>>,
}

fn parse<T: std::str::FromStr<Err = Error>>(name: &str, text: Option<&str>) -> PyResult<Option<T>> {
    text.map(str::parse).transpose().map_err(|error: Error| value_error(format!("{name}: {}", error.reason())))
}

impl Conditions<'_> {
    fn filter(&self) -> PyResult<Filter> {
        let since: Option<Date> = parse("since", self.since.as_deref())?;
        let until: Option<Date> = parse("until", self.until.as_deref())?;
        if let (Some(since), Some(until)) = (since, until)
            && until.is_before(since)
        {
            return Err(value_error(format!("since, {since}, is after until, {until}")));
        }
        let mut filter = Filter::new().least_rating(self.least_rating).plies(self.plies.0..=self.plies.1);
        filter = self.players.iter().fold(filter, |filter, name| filter.player(name));
        filter = self.color.iter().fold(filter, |filter, color| filter.color(color.0));
        filter = self.white.iter().fold(filter, |filter, name| filter.player_of(Color::White, name));
        filter = self.black.iter().fold(filter, |filter, name| filter.player_of(Color::Black, name));
        filter = parse("result", self.result.as_deref())?.into_iter().fold(filter, Filter::result);
        filter = since.into_iter().fold(filter, Filter::since);
        filter = until.into_iter().fold(filter, Filter::until);
        filter = self.eco.iter().fold(filter, |filter, (first, last)| filter.opening_codes(first, last));
        filter = self.tags.iter().fold(filter, |filter, (name, text)| filter.tag(name, text));
        filter = parse("material", self.material.as_deref())?.into_iter().fold(filter, Filter::material);
        Ok(match &self.position {
            Some(board) => filter.position(board.valid_position()?),
            None => filter,
        })
    }
}

/// A game that no longer borrows from the reader.
struct Owned {
    /// The names and values of the tags, each ended by a line break, which none can hold.
    tags: String,
    result: GameResult,
    movetext: Movetext,
}

impl Owned {
    fn of(game: GameView) -> Self {
        let mut tags = String::with_capacity(256);
        for (name, value) in game.tags() {
            tags.extend([name, "\n", &value, "\n"]);
        }
        Self { tags, result: game.result(), movetext: Movetext::of(&game) }
    }
}

/// The games, the faults of broken ones, and the doubts about those left out.
type Batch<'py> = (Vec<(Bound<'py, PyDict>, Movetext)>, Vec<String>, Vec<String>);

#[pyclass(module = "gambol._native")]
pub struct GameFile {
    /// The lock only makes it `Sync`.
    reader: Mutex<Reader<Box<dyn Read + Send>>>,
    name: String,
    guess: Arc<OnceLock<Encoding>>,
    /// What ended the file early. It is raised after the games before it.
    failure: Option<Error>,
    has_games: bool,
    has_text: bool,
}

#[pymethods]
impl GameFile {
    #[new]
    fn new(py: Python, path: PathBuf, encoding: &str, letters: &str, conditions: Conditions) -> PyResult<Self> {
        let filter = conditions.filter()?;
        drop(conditions);
        let encoding: Encoding = parse("encoding", Some(encoding))?.unwrap_or_default();
        let letters: Letters = letters.parse().map_err(|error| value_error(format!("letters: {error}")))?;
        let name = path.display().to_string();
        let bytes =
            py.detach(|| File::open(&path).and_then(decompress)).map_err(|error| match error.raw_os_error() {
                Some(number) => PyOSError::new_err((number, error.to_string(), name.clone())),
                None => PyOSError::new_err(format!("{name}: {error}")),
            })?;
        let guess = Arc::new(OnceLock::new());
        let heard = Arc::clone(&guess);
        let input: Box<dyn Read + Send> = Box::new(encoding.decode(bytes));
        let reader = Reader::new(input).with_letters(letters).with_filter(filter).on_guess(move |encoding| {
            heard.get_or_init(|| encoding);
        });
        Ok(Self { reader: Mutex::new(reader), name, guess, failure: None, has_games: false, has_text: false })
    }

    #[getter]
    fn guessed_encoding(&self) -> Option<String> {
        self.guess.get().map(Encoding::to_string)
    }

    /// The next batch, or `None` at the end.
    fn read<'py>(&mut self, py: Python<'py>) -> PyResult<Option<Batch<'py>>> {
        if let Some(failure) = self.failure.take() {
            return Err(PyOSError::new_err(format!("{}:{failure}", self.name)));
        }
        let reader = self.reader.get_mut().unwrap_or_else(PoisonError::into_inner);
        let entries: Vec<_> =
            py.detach(|| std::iter::from_fn(|| Some(reader.next_entry()?.map(Owned::of))).take(BATCH).collect());
        if entries.is_empty() {
            let is_other_text = self.has_text && !self.has_games;
            return if is_other_text {
                Err(value_error(format!("{}: it has text but no game", self.name)))
            } else {
                Ok(None)
            };
        }
        let (mut games, mut faults, mut doubts) = Batch::default();
        self.has_text = true;
        for entry in entries {
            self.has_games |= !matches!(entry, Entry::Remark(_));
            match entry {
                Entry::Game(game) => {
                    let mut parts = game.tags.split('\n');
                    let pairs = std::iter::from_fn(|| parts.next().zip(parts.next()));
                    games.push((tags(py, pairs, Some(game.result))?, game.movetext));
                }
                Entry::Fault(fault) if fault.kind() == ErrorKind::Io => self.failure = Some(fault),
                Entry::Fault(fault) => faults.push(format!("{}:{fault}", self.name)),
                Entry::LeftOut(doubt) => doubts.extend(doubt.map(|doubt| doubt.to_string())),
                Entry::Remark(_) => {}
            }
        }
        Ok(Some((games, faults, doubts)))
    }
}
