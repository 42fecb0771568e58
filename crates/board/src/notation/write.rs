//! Writing moves.

use alloc::string::{String, ToString};

use super::{Letters, Notation};
use crate::{Move, PieceKind, Position, Square, SquareSet, Wing};

pub(super) fn write(position: &Position, mv: Move, notation: Notation) -> String {
    match notation {
        Notation::San(_) | Notation::LongAlgebraic(_) if mv == Move::NULL => "--".to_string(),
        Notation::San(letters) => algebraic(position, mv, letters, false),
        Notation::LongAlgebraic(letters) => algebraic(position, mv, letters, true),
        Notation::Chess960 if mv.is_castling() => name(mv.from()).chain(name(mv.to())).collect(),
        Notation::Smith if mv != Move::NULL => smith(position, mv),
        Notation::Iccf if mv != Move::NULL => iccf(mv),
        _ => mv.to_string(),
    }
}

fn name(square: Square) -> impl Iterator<Item = char> {
    [square.file_letter(), square.rank_digit()].into_iter()
}

fn algebraic(position: &Position, mv: Move, letters: Letters, long: bool) -> String {
    let mut text = String::with_capacity(8);
    if let Some(wing) = mv.castling_wing() {
        text.push_str(if wing == Wing::King { "O-O" } else { "O-O-O" });
    } else {
        let kind = position.moved_kind(mv);
        let captures = position.is_capture(mv);
        let (needs_file, needs_rank) = match kind {
            _ if long => (true, true),
            PieceKind::Pawn => (captures, false),
            _ => disambiguation(position, mv, kind),
        };
        if kind != PieceKind::Pawn {
            text.push(letters.symbol(kind));
        }
        if needs_file {
            text.push(mv.from().file_letter());
        }
        if needs_rank {
            text.push(mv.from().rank_digit());
        }
        if captures {
            text.push('x');
        } else if long {
            text.push('-');
        }
        text.extend(name(mv.to()));
        if let Some(promotion) = mv.promotion() {
            text.extend(['=', letters.symbol(promotion)]);
        }
    }
    if position.is_legal(mv) && position.gives_check(mv) {
        text.push(if position.after(mv).is_checkmate() { '#' } else { '+' });
    }
    text
}

/// Whether the file and the rank are needed to tell the mover from others that can go to the same square.
fn disambiguation(position: &Position, mv: Move, kind: PieceKind) -> (bool, bool) {
    let rivals = position.legal_origins(kind, mv.to(), !mv.from().to_set());
    let shares_file = rivals.intersects(SquareSet::file(mv.from().file()));
    let shares_rank = rivals.intersects(SquareSet::rank(mv.from().rank()));
    (!rivals.is_empty() && (!shares_file || shares_rank), shares_file)
}

fn smith(position: &Position, mv: Move) -> String {
    let mark = match mv.castling_wing() {
        Some(Wing::King) => Some('c'),
        Some(Wing::Queen) => Some('C'),
        None if mv.is_en_passant() => Some('E'),
        None => position.captured_kind(mv).map(|kind| kind.letter().to_ascii_lowercase()),
    };
    name(mv.from()).chain(name(mv.landing())).chain(mark).chain(mv.promotion().map(PieceKind::letter)).collect()
}

fn iccf(mv: Move) -> String {
    let (from, to) = (mv.from(), mv.written_target());
    let promotion = PieceKind::PROMOTIONS.iter().position(|&kind| Some(kind) == mv.promotion());
    let digits = [from.file(), from.rank(), to.file(), to.rank()].into_iter().chain(promotion.map(|index| index as u8));
    digits.map(|digit| char::from(b'1' + digit)).collect()
}
