//! Reading games. `gambol/pgn` makes trees of them, when a script asks for more than the moves.

mod file;
mod handle;

use gambol::pgn::{GameResult, GameView, Token, Variant};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList, PyString};
use pyo3::{IntoPyObjectExt, intern};

pub use self::file::GameFile;
pub use self::handle::read_game;
use crate::board::Board;
use crate::errors::value_error;
use crate::moves::{self, Fields, Move};

/// Among the tokens, where glyphs are numbers from 0 up.
pub const OPEN: i32 = -1;
pub const CLOSE: i32 = -2;

enum Stored {
    Move(gambol::Move),
    Comment(Box<str>),
    Number(i32),
}

/// The moves of a game, with its notes and variations.
#[pyclass(module = "gambol._native", frozen)]
pub struct Movetext {
    main_line: Vec<gambol::Move>,
    /// Empty if there is nothing but the main line.
    tokens: Vec<Stored>,
    chess960: bool,
}

impl Movetext {
    fn of(game: &GameView) -> Self {
        let store = |token| match token {
            Token::Move(mv) => Stored::Move(mv),
            Token::Comment(text) => Stored::Comment(comment(text)),
            Token::Glyph(glyph) => Stored::Number(glyph.0.into()),
            Token::Open => Stored::Number(OPEN),
            Token::Close => Stored::Number(CLOSE),
        };
        let mut main_line = Vec::with_capacity(game.plies());
        main_line.extend(game.moves());
        let is_plain = game.tokens().len() == main_line.len();
        let variant = game.tag("Variant").and_then(|name| Variant::named(&name));
        Self {
            main_line,
            tokens: if is_plain { Vec::new() } else { game.tokens().map(store).collect() },
            chess960: variant == Some(Variant::Chess960) || game.start().has_chess960_castling(),
        }
    }
}

/// A writer puts one space inside each brace.
fn comment(text: &str) -> Box<str> {
    let text = text.strip_prefix(' ').unwrap_or(text);
    let text = text.strip_suffix([' ', '\r']).unwrap_or(text);
    if text.contains('\r') { text.replace("\r\n", "\n").into() } else { text.into() }
}

#[pymethods]
impl Movetext {
    /// Whether it has nothing but moves.
    #[getter]
    fn is_plain(&self) -> bool {
        self.tokens.is_empty()
    }

    /// Whether a comment or a glyph comes before the first move.
    #[getter]
    fn has_preface(&self) -> bool {
        !matches!(self.tokens.first(), None | Some(Stored::Move(_)))
    }

    fn main_line<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        moves::shared_list(py, self.main_line.iter().copied(), self.chess960)
    }

    fn last_move<'py>(&self, py: Python<'py>) -> Option<Bound<'py, Move>> {
        self.main_line.last().map(|&mv| moves::shared(py, Fields::of(mv, self.chess960)))
    }

    /// Moves, comments, glyphs, `OPEN` and `CLOSE`, in the order of the file.
    fn tokens<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        if self.is_plain() {
            return self.main_line(py);
        }
        let object = |token: &Stored| match token {
            Stored::Move(mv) => Ok(moves::shared(py, Fields::of(*mv, self.chess960)).into_any()),
            Stored::Comment(text) => text.into_bound_py_any(py),
            Stored::Number(number) => number.into_bound_py_any(py),
        };
        PyList::new(py, self.tokens.iter().map(object).collect::<PyResult<Vec<_>>>()?)
    }

    /// Plays the main line.
    fn play(&self, board: &mut Board) -> PyResult<()> {
        self.main_line.iter().try_for_each(|&mv| board.play(Fields::of(mv, true)))
    }
}

/// The tags as Python has them. With a `result`, the seven of the roster are all there.
fn tags(
    py: Python,
    tags: impl Iterator<Item = (impl AsRef<str>, impl AsRef<str>)>,
    result: Option<GameResult>,
) -> PyResult<Bound<PyDict>> {
    // The library reads these in any letter case, and takes the first of each.
    let unknown = intern!(py, "?");
    let known = [
        ("Event", intern!(py, "Event"), Some(unknown)),
        ("Site", intern!(py, "Site"), Some(unknown)),
        ("Date", intern!(py, "Date"), Some(intern!(py, "????.??.??"))),
        ("Round", intern!(py, "Round"), Some(unknown)),
        ("White", intern!(py, "White"), Some(unknown)),
        ("Black", intern!(py, "Black"), Some(unknown)),
        ("Result", intern!(py, "Result"), None),
        ("FEN", intern!(py, "FEN"), None),
        ("Variant", intern!(py, "Variant"), None),
    ];
    let dict = PyDict::new(py);
    let mut is_seen = known.map(|_| false);
    let mut has_result = false;
    for (name, value) in tags {
        let (name, value) = (name.as_ref(), value.as_ref());
        match known.iter().position(|(text, ..)| text.eq_ignore_ascii_case(name)) {
            Some(index) if std::mem::replace(&mut is_seen[index], true) => {}
            Some(index) => {
                has_result |= known[index].0 == "Result" && value != "*";
                dict.set_item(known[index].1, value)?;
            }
            None if name.is_empty() => {}
            None => dict.set_item(PyString::new(py, name), value)?,
        }
    }
    let Some(result) = result else { return Ok(dict) };
    for ((_, name, default), is_seen) in known.into_iter().zip(is_seen) {
        if let (Some(default), false) = (default, is_seen) {
            dict.set_item(name, default)?;
        }
    }
    if !has_result {
        dict.set_item(intern!(py, "Result"), result.to_string())?;
    }
    Ok(dict)
}

/// Whether a `Variant` tag means Chess960. One that means neither that nor standard chess raises `ValueError`.
#[pyfunction]
pub fn is_chess960_variant(name: &str) -> PyResult<bool> {
    let variant = Variant::named(name).ok_or_else(|| value_error(format!("the variant `{name}` is not supported")))?;
    Ok(variant == Variant::Chess960)
}
