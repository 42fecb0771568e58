//! Reading algebraic notation, short or long, and coordinates.

use arrayvec::ArrayVec;

use super::pattern::{self, Pattern};
use super::{Letters, error::Cause};
use crate::{Move, PieceKind, Position, Square, SquareSet, Wing};

#[inline]
pub(super) fn read(position: &Position, text: &[u8], letters: Letters) -> Result<Move, Cause> {
    match common_form(text, letters) {
        Some(pattern) => pattern.resolve(position),
        None if text == b"O-O" => pattern::castling(position, Wing::King),
        None => any_form(position, text, letters),
    }
}

/// The spellings that make up nearly all of a game database.
#[inline(always)]
fn common_form(text: &[u8], letters: Letters) -> Option<Pattern> {
    let ([head @ .., file, rank, b'+'] | [head @ .., file, rank]) = text else { return None };
    let to = Square::from_ascii(*file, *rank)?;
    let (kind, from) = match *head {
        [] => (PieceKind::Pawn, SquareSet::file(to.file())),
        [file @ b'a'..=b'h', b'x'] => (PieceKind::Pawn, SquareSet::file(file - b'a')),
        [letter] | [letter, b'x'] => (letters.kind(letter)?, SquareSet::ALL),
        [letter, file @ b'a'..=b'h'] => (letters.kind(letter)?, SquareSet::file(file - b'a')),
        _ => return None,
    };
    Some(Pattern { kind, from, to, promotion: None })
}

#[inline(never)]
fn any_form(position: &Position, text: &[u8], letters: Letters) -> Result<Move, Cause> {
    let ascii = to_ascii(text, letters).ok_or(Cause::Unreadable)?;
    let text = without_suffixes(&ascii);
    if let Some(wing) = castling_wing(text) {
        return pattern::castling(position, wing);
    }
    if let [from @ b'a'..=b'h', to @ b'a'..=b'h'] | [from @ b'a'..=b'h', b'x' | b':', to @ b'a'..=b'h'] = *text {
        return pawn_capture_by_files(position, from - b'a', to - b'a');
    }
    let parts = Parts::split(text, letters).ok_or(Cause::Unreadable)?;
    let Parts { kind, file, rank, to, promotion, .. } = parts;
    if let (Some(file), Some(rank)) = (file, rank) {
        let from = Square::at(file, rank);
        if kind.is_none_or(|kind| position.pieces(position.side_to_move(), kind).contains(from)) {
            return pattern::between_squares(position, from, to, promotion);
        }
    }
    let is_pawn_push = kind.is_none() && !parts.captures;
    let file = if is_pawn_push && file.is_none() { Some(to.file()) } else { file };
    let from = file.map_or(SquareSet::ALL, SquareSet::file) & rank.map_or(SquareSet::ALL, SquareSet::rank);
    Pattern { kind: kind.unwrap_or(PieceKind::Pawn), from, to, promotion }.resolve(position)
}

/// Turns figurines, dashes and other typography into their plain forms, and drops what only comments on the move.
fn to_ascii(text: &[u8], letters: Letters) -> Option<ArrayVec<u8, 24>> {
    let mut ascii = ArrayVec::new();
    for symbol in core::str::from_utf8(text).ok()?.trim().chars() {
        let byte = match symbol {
            '\u{2010}'..='\u{2015}' | '−' => b'-',
            '×' => b'x',
            '†' | '‡' | '‼' | '⁇' | '⁈' | '⁉' => b'+',
            '\u{fe0e}' | '\u{fe0f}' => continue,
            ' ' if matches!(ascii.last(), Some(b'1' | b'8' | b'=')) => continue,
            _ if symbol.is_ascii() => symbol as u8,
            _ => letters.letter_for_figurine(symbol)?,
        };
        ascii.try_push(byte).ok()?;
    }
    Some(ascii)
}

fn without_suffixes(mut text: &[u8]) -> &[u8] {
    while let [rest @ .., b'+' | b'#' | b'!' | b'?' | b' ' | b':']
    | [rest @ .., b'e', b'.', b'p', b'.']
    | [rest @ .., b'e', b'.', b'p']
    | [rest @ .., b'e', b'p'] = text
    {
        text = rest;
    }
    text
}

fn castling_wing(text: &[u8]) -> Option<Wing> {
    let circles = text.iter().filter(|&&byte| byte != b'-');
    if text.first() == Some(&b'-') || text.last() == Some(&b'-') || !circles.clone().all(|byte| b"Oo0".contains(byte)) {
        return None;
    }
    match circles.count() {
        2 => Some(Wing::King),
        3 => Some(Wing::Queen),
        _ => None,
    }
}

/// The old short form `exd` or `ed`.
fn pawn_capture_by_files(position: &Position, from: u8, to: u8) -> Result<Move, Cause> {
    let mut captures = position.captures();
    captures
        .retain(|mv| position.moved_kind(mv) == PieceKind::Pawn && (mv.from().file(), mv.to().file()) == (from, to));
    match *captures {
        [] => Err(Cause::Unreadable),
        [only] => Ok(only),
        _ => Err(Cause::SeveralTargets),
    }
}

/// `[piece] [file] [rank] [x or -] square [promotion]`.
struct Parts {
    kind: Option<PieceKind>,
    file: Option<u8>,
    rank: Option<u8>,
    captures: bool,
    to: Square,
    promotion: Option<PieceKind>,
}

impl Parts {
    fn split(text: &[u8], letters: Letters) -> Option<Self> {
        let (text, promotion) = match text {
            [rest @ .., b'=' | b'/', letter] | [rest @ .., b'(', letter, b')'] | [rest @ .., letter @ b'A'..=b'Z'] => {
                (rest, Some(letters.kind(letter.to_ascii_uppercase())?))
            }
            // Coordinates promote in English, whatever the language.
            [b'a'..=b'h', _, _, _, letter @ b'a'..=b'z'] if text[1].is_ascii_digit() => {
                (&text[..4], Some(PieceKind::from_letter(char::from(*letter))?))
            }
            [rest @ .., letter @ b'a'..=b'z'] => (rest, Some(letters.kind(letter.to_ascii_uppercase())?)),
            _ => (text, None),
        };
        let [head @ .., file, rank] = text else { return None };
        let to = Square::from_ascii(*file, *rank)?;
        let (head, captures) = match head {
            [rest @ .., b'x' | b'X' | b':'] => (rest, true),
            [rest @ .., b'-'] if !rest.is_empty() => (rest, false),
            _ => (head, false),
        };
        let (head, rank) = take_last(head, b'1');
        let (head, file) = take_last(head, b'a');
        let kind = match head {
            [] if rank.is_some() && file.is_none() => return None,
            [] => None,
            // A lower-case letter that could be a file is one.
            [letter] if !matches!(letter, b'a'..=b'h') => Some(letters.kind(letter.to_ascii_uppercase())?),
            _ => return None,
        };
        Some(Self { kind, file, rank, captures, to, promotion })
    }
}

/// Splits off the last byte if it is one of the eight from `first` on, as a number from 0.
fn take_last(text: &[u8], first: u8) -> (&[u8], Option<u8>) {
    match text {
        [rest @ .., last] if last.wrapping_sub(first) < 8 => (rest, Some(last - first)),
        _ => (text, None),
    }
}
