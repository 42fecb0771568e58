//! Reading Smith and ICCF notation, which give two squares and a suffix.

use super::{Letters, algebraic, error::Cause, pattern};
use crate::{Move, PieceKind, Position, Square, Wing};

pub(super) fn read_iccf(position: &Position, text: &[u8]) -> Result<Move, Cause> {
    if !text.first().is_some_and(u8::is_ascii_digit) {
        return read_coordinates(position, text);
    }
    let &[from_file, from_rank, to_file, to_rank, ref suffix @ ..] = text else { return Err(Cause::Unreadable) };
    let square =
        |file: u8, rank: u8| Square::new(file.wrapping_sub(b'1'), rank.wrapping_sub(b'1')).ok_or(Cause::Unreadable);
    let promotion = match *suffix {
        [] => None,
        [digit @ b'1'..=b'4'] => Some(PieceKind::PROMOTIONS[usize::from(digit - b'1')]),
        _ => return Err(Cause::Unreadable),
    };
    pattern::between_squares(position, square(from_file, from_rank)?, square(to_file, to_rank)?, promotion)
}

pub(super) fn read_smith(position: &Position, text: &[u8]) -> Result<Move, Cause> {
    let (from, to, suffix) = two_squares(text).ok_or(Cause::Unreadable)?;
    let kind = |letter: u8| PieceKind::from_letter(char::from(letter)).ok_or(Cause::Unreadable);
    let (taken, promotion) = match *suffix {
        [] => (None, None),
        [letter @ (b'c' | b'C')] => {
            let mv = pattern::castling(position, if letter == b'c' { Wing::King } else { Wing::Queen })?;
            return if (mv.from(), mv.landing()) == (from, to) {
                Ok(mv)
            } else {
                Err(Cause::CannotReach(PieceKind::King, to))
            };
        }
        [b'E'] => (Some(PieceKind::Pawn), None),
        [letter @ b'A'..=b'Z'] => (None, Some(kind(letter)?)),
        // In Smith's notation a promotion has a capital, so this can only be plain coordinates.
        [_] if position.find_move(from, to, Some(PieceKind::Queen)).is_some() => {
            return read_coordinates(position, text);
        }
        [letter] => (Some(kind(letter)?), None),
        [letter @ b'a'..=b'z', promotion @ b'A'..=b'Z'] => (Some(kind(letter)?), Some(kind(promotion)?)),
        _ => return Err(Cause::Unreadable),
    };
    let mv = pattern::between_squares(position, from, to, promotion)?;
    if taken.is_none() || taken == position.captured_kind(mv) { Ok(mv) } else { Err(Cause::WrongCapture) }
}

fn read_coordinates(position: &Position, text: &[u8]) -> Result<Move, Cause> {
    two_squares(text).ok_or(Cause::Unreadable)?;
    algebraic::read(position, text, Letters::English)
}

fn two_squares(text: &[u8]) -> Option<(Square, Square, &[u8])> {
    let &[from_file, from_rank, to_file, to_rank, ref suffix @ ..] = text else { return None };
    Some((Square::from_ascii(from_file, from_rank)?, Square::from_ascii(to_file, to_rank)?, suffix))
}
