//! FEN, where python-chess differs from the library: it keeps rights that cannot be used, and is stricter.

use gambol::internal::{excerpt, unchecked_position};
use gambol::{Color, Fault, FenError, Piece, PieceKind, Position, Setup, Square, SquareSet};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use super::Board;
use crate::errors::value_error;

fn invalid(fen: &str, cause: impl std::fmt::Display) -> PyErr {
    let shown = &fen[..fen.floor_char_boundary(120)];
    value_error(format!("{cause}: {shown:?}"))
}

/// The pieces alone are enough. `~` marks a promoted piece, which matters to no rule here.
pub fn read(fen: &str) -> PyResult<Setup> {
    let mut fields = fen.split_whitespace();
    let pieces = fields.next().unwrap_or_default();
    if pieces
        .as_bytes()
        .windows(2)
        .any(|pair| pair[0].is_ascii_digit() && !pair[1].is_ascii_alphabetic() && pair[1] != b'/')
    {
        return Err(invalid(fen, "a number of empty squares is followed by neither a piece nor the next rank"));
    }
    let parsed = match fields.next() {
        None if !pieces.is_empty() => format!("{} w", pieces.replace('~', "")).parse(),
        _ if pieces.contains('~') => fen.replacen(pieces, &pieces.replace('~', ""), 1).parse(),
        _ => fen.parse(),
    };
    let mut setup: Setup = parsed.map_err(|error: FenError| invalid(fen, error))?;
    if let Some(field) = fields.next().filter(|field| field.is_ascii()) {
        setup.castling_rooks = read_castling(&setup, field).map_err(|error| invalid(fen, error))?;
    }
    Ok(setup)
}

pub fn read_with_kings(fen: &str) -> PyResult<Setup> {
    let setup = read(fen)?;
    for side in Color::ALL {
        if !Square::ALL.iter().any(|&square| setup[square] == Some(Piece::new(side, PieceKind::King))) {
            return Err(invalid(fen, Fault::NoKing(side)));
        }
    }
    Ok(setup)
}

/// `K` and `Q` stand for the outermost rook or, if there is none, for the corner.
pub fn read_castling(setup: &Setup, field: &str) -> Result<SquareSet, FenError> {
    let wrong = || FenError::Castling(excerpt(field));
    let (white, black) = field.split_at(field.find(|c: char| !c.is_ascii_uppercase()).unwrap_or(field.len()));
    if field == "-" {
        return Ok(SquareSet::EMPTY);
    } else if white.len() > 2 || black.len() > 2 || black.contains(char::is_uppercase) {
        return Err(wrong());
    }
    let mut rooks = SquareSet::EMPTY;
    for (side, letters) in [(Color::White, white), (Color::Black, black)] {
        let home = || SquareSet::rank(0).relative_to(side).into_iter();
        let holds = |square: Square, kind| setup[square] == Some(Piece::new(side, kind));
        let outermost = |square: &Square| holds(*square, PieceKind::Rook) || holds(*square, PieceKind::King);
        let is_rook = |square: &Square| holds(*square, PieceKind::Rook);
        for letter in letters.bytes().map(|letter| letter.to_ascii_lowercase()) {
            rooks |= match letter {
                b'k' => home().rfind(outermost).filter(is_rook).or(home().next_back()),
                b'q' => home().find(outermost).filter(is_rook).or(home().next()),
                file => home().nth(file.wrapping_sub(b'a').into()),
            }
            .ok_or_else(wrong)?;
        }
    }
    Ok(rooks)
}

fn placement(position: &Position) -> String {
    let mut fen = position.fen_without_counters();
    fen.truncate(fen.find(' ').unwrap_or(fen.len()));
    fen
}

/// A text that [`read`] makes the same set-up of, but for rights that no FEN can hold.
pub fn write_all(setup: &Setup) -> String {
    let mut rights = String::new();
    for (side, first_letter) in [(Color::White, b'A'), (Color::Black, b'a')] {
        let rooks = setup.castling_rooks & SquareSet::rank(0).relative_to(side);
        let outermost: SquareSet = rooks.first().into_iter().chain(rooks.last()).collect();
        rights.extend(outermost.into_iter().map(|rook| char::from(first_letter + rook.file())));
    }
    format!(
        "{} {} {} {} {} {}",
        placement(&unchecked_position(setup)),
        if setup.side_to_move == Color::White { 'w' } else { 'b' },
        if rights.is_empty() { "-" } else { &rights },
        setup.en_passant.map_or("-".to_owned(), |square| square.to_string()),
        setup.halfmove_clock,
        setup.move_number,
    )
}

impl Board {
    fn write_fen(&self, shredder: bool, en_passant: &str) -> PyResult<String> {
        let position = self.0.position();
        let square = match en_passant {
            "legal" => position.en_passant(),
            "fen" => self.0.passed_square(),
            "xfen" if self.has_pseudo_legal_en_passant() => self.0.passed_square(),
            "xfen" => None,
            other => return Err(value_error(format!("en_passant is 'legal', 'fen' or 'xfen', not {other:?}"))),
        };
        let mut fen = if shredder { position.shredder_fen() } else { position.to_string() };
        if let (Some(square), None, Some(dash)) = (square, position.en_passant(), fen.rfind('-')) {
            fen.replace_range(dash..=dash, &square.to_string());
        }
        Ok(fen)
    }
}

#[pymethods]
impl Board {
    /// The position as FEN.
    ///
    /// The en-passant square is written if the capture is `"legal"`, if a pawn stands ready for it (`"xfen"`), or
    /// always (`"fen"`). `shredder` writes each castling right as its rook's file.
    #[pyo3(signature = (*, shredder=false, en_passant="legal", promoted=None))]
    fn fen(&self, shredder: bool, en_passant: &str, promoted: Option<bool>) -> PyResult<String> {
        refuse_promoted(promoted)?;
        self.write_fen(shredder, en_passant)
    }

    /// The first field of the FEN: the pieces.
    #[pyo3(signature = (*, promoted=None))]
    fn board_fen(&self, promoted: Option<bool>) -> PyResult<String> {
        refuse_promoted(promoted)?;
        Ok(placement(self.0.position()))
    }

    /// The FEN without its counters, and then the operations, which may be a mapping or keywords.
    #[pyo3(signature = (operations=None, *, shredder=false, en_passant="legal", promoted=None, **keywords))]
    fn epd(
        slf: &Bound<Self>,
        operations: Option<&Bound<PyAny>>,
        shredder: bool,
        en_passant: &str,
        promoted: Option<bool>,
        keywords: Option<&Bound<PyDict>>,
    ) -> PyResult<String> {
        let mut epd = slf.try_borrow()?.fen(shredder, en_passant, promoted)?;
        epd.truncate(epd.rmatch_indices(' ').nth(1).map_or(0, |(at, _)| at));
        for operations in [operations, keywords.map(Bound::as_any)].into_iter().flatten() {
            let text = slf.py().import("gambol._epd")?.call_method1("write_operations", (slf, operations))?;
            epd.push_str(text.extract()?);
        }
        Ok(epd)
    }

    /// Sets the position and clears the move stack. A malformed FEN, or one without both kings, raises `ValueError`.
    fn set_fen(&mut self, fen: &str) -> PyResult<()> {
        let setup = read_with_kings(fen)?;
        self.0.restart(|old| *old = setup);
        Ok(())
    }

    /// Sets the pieces from the first field of a FEN, and clears the move stack.
    fn set_board_fen(&mut self, fen: &str) -> PyResult<()> {
        if fen.trim().contains(char::is_whitespace) {
            return Err(invalid(fen, "only the first field of a FEN is expected"));
        }
        let pieces = read(fen)?;
        self.0.restart(|setup| Square::ALL.into_iter().for_each(|square| setup[square] = pieces[square]));
        Ok(())
    }

    /// Sets the castling rights from a text such as `KQq`, and clears the move stack.
    fn set_castling_fen(&mut self, castling_fen: &str) -> PyResult<()> {
        let rooks = read_castling(&self.0.setup(), castling_fen).map_err(value_error)?;
        self.0.restart(|setup| setup.castling_rooks = rooks);
        Ok(())
    }
}

pub fn refuse_promoted(promoted: Option<bool>) -> PyResult<()> {
    if promoted == Some(true) {
        Err(value_error("a board does not remember which pieces were promoted"))
    } else {
        Ok(())
    }
}
