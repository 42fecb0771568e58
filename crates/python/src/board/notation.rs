//! Moves as text.

use gambol::engine::text::numbered;
use gambol::internal::excerpt;
use gambol::{Letters, MoveErrorKind, Notation};
use pyo3::prelude::*;

use super::Board;
use super::play::{illegal, playable};
use crate::errors::{IllegalMoveError, InvalidMoveError, move_error};
use crate::moves::{Fields, Move};

/// Scripts check what people type by `parse_san`, so it takes only the spellings that python-chess does.
fn is_san(text: &str) -> bool {
    let text = text.strip_suffix(['+', '#']).unwrap_or(text);
    if matches!(text, "O-O" | "O-O-O" | "0-0" | "0-0-0") {
        return true;
    }
    let promoting = text.strip_suffix(['n', 'b', 'r', 'q', 'k', 'N', 'B', 'R', 'Q', 'K']);
    let text = promoting.map_or(text, |text| text.strip_suffix('=').unwrap_or(text));
    let [head @ .., b'a'..=b'h', b'1'..=b'8'] = text.as_bytes() else { return false };
    let optional_parts: [&[u8]; 4] = [b"NBRQK", b"abcdefgh", b"12345678", b"-x"];
    let skip = |head: &[u8], part: &[u8]| usize::from(head.first().is_some_and(|byte| part.contains(byte)));
    optional_parts.iter().fold(0, |at, part| at + skip(&head[at..], part)) == head.len()
}

impl Board {
    fn read_san(&self, san: &str) -> PyResult<gambol::Move> {
        let position = self.valid_position()?;
        if matches!(san, "--" | "Z0" | "0000" | "@@@@") {
            return self.resolve(Fields::of(gambol::Move::NULL, false));
        } else if !is_san(san) {
            return Err(InvalidMoveError::new_err(format!("invalid san: `{}` is not a move", excerpt(san))));
        }
        // A pawn that names no file stays on its own.
        let text = san.strip_prefix(['x', '-']).unwrap_or(san);
        position.parse_move(text).map_err(|error| {
            // The library also calls a move ambiguous that lacks its promotion, or has one that it cannot have.
            let is_piece =
                san.starts_with(char::is_uppercase) && !san.trim_end_matches(['+', '#']).ends_with(char::is_alphabetic);
            let (kind, word) = match error.kind() {
                MoveErrorKind::Ambiguous if is_piece => (MoveErrorKind::Ambiguous, "ambiguous"),
                _ => (MoveErrorKind::Illegal, "illegal"),
            };
            move_error(kind, format!("{word} san: `{san}` in {position}: {}", error.reason()))
        })
    }

    fn read_uci(&self, uci: &str) -> PyResult<gambol::Move> {
        self.resolve(Fields::parse(uci)?)
    }

    fn write(&self, mv: &Move, notation: Notation) -> PyResult<String> {
        let fields = mv.fields();
        let mv = if fields.is_null() { gambol::Move::NULL } else { self.resolve(fields)? };
        Ok(self.0.position().write_move(mv, notation))
    }
}

#[pymethods]
impl Board {
    /// A legal move in standard algebraic notation, as `Nf3`. The null move is `--`.
    fn san(&self, r#move: &Move) -> PyResult<String> {
        self.write(r#move, Notation::SAN)
    }

    /// A legal move in long algebraic notation, as `Ng1-f3`.
    fn lan(&self, r#move: &Move) -> PyResult<String> {
        self.write(r#move, Notation::LongAlgebraic(Letters::English))
    }

    /// A move in UCI notation, with castling as `chess960` says or else as this board writes it.
    #[pyo3(signature = (r#move, *, chess960=None))]
    fn uci(&self, r#move: &Move, chess960: Option<bool>) -> String {
        let legal = self.0.game().ok().and_then(|game| r#move.fields().find_in(game.position()));
        match legal {
            Some(mv) if chess960.unwrap_or(self.0.chess960) => Fields::of(mv, true).to_string(),
            Some(mv) => mv.to_string(),
            None => r#move.fields().to_string(),
        }
    }

    /// Legal moves from this position with their numbers, as `1... e5 2. Nf3`. The board stays as it is.
    fn variation_san(slf: &Bound<Self>, variation: &Bound<PyAny>) -> PyResult<String> {
        let start = slf.try_borrow()?.valid_position()?.clone();
        let mut position = start.clone();
        let mut moves = Vec::new();
        for item in variation.try_iter()? {
            let fields = item?.cast::<Move>()?.get().fields();
            if fields.is_null() {
                return Err(IllegalMoveError::new_err(format!("illegal move 0000 in {position}")));
            }
            let mv = playable(&position, fields).ok_or_else(|| illegal(&position, fields))?;
            position.play_unchecked(mv);
            moves.push(mv);
        }
        Ok(numbered(&start, moves, Notation::SAN))
    }

    /// Reads a move in algebraic notation, or `--` for the null move.
    ///
    /// It raises `InvalidMoveError`, `IllegalMoveError` or `AmbiguousMoveError`.
    fn parse_san<'py>(&self, py: Python<'py>, san: &str) -> PyResult<Bound<'py, Move>> {
        Ok(self.object(py, self.read_san(san)?))
    }

    /// Reads a move in UCI notation, or `0000` for the null move. It raises `InvalidMoveError` or `IllegalMoveError`.
    fn parse_uci<'py>(&self, py: Python<'py>, uci: &str) -> PyResult<Bound<'py, Move>> {
        Ok(self.object(py, self.read_uci(uci)?))
    }

    /// Plays the move that `parse_san` reads, and returns it.
    fn push_san<'py>(slf: &Bound<'py, Self>, san: &str) -> PyResult<Bound<'py, Move>> {
        Self::push_parsed(slf, |board| board.read_san(san))
    }

    /// Plays the move that `parse_uci` reads, and returns it.
    fn push_uci<'py>(slf: &Bound<'py, Self>, uci: &str) -> PyResult<Bound<'py, Move>> {
        Self::push_parsed(slf, |board| board.read_uci(uci))
    }
}

impl Board {
    /// A subclass that overrides `push` sees every move.
    fn push_parsed<'py>(
        slf: &Bound<'py, Self>,
        parse: impl FnOnce(&Self) -> PyResult<gambol::Move>,
    ) -> PyResult<Bound<'py, Move>> {
        let mut board = slf.try_borrow_mut()?;
        let mv = parse(&board)?;
        let object = board.object(slf.py(), mv);
        if slf.is_exact_instance_of::<Self>() {
            board.0.push(mv);
        } else {
            drop(board);
            slf.call_method1("push", (&object,))?;
        }
        Ok(object)
    }
}
