//! The commonest spellings of English SAN, read almost without a branch: in a database a wrong guess at the kind of
//! piece or the length of the word would cost more than all the rest.

use core::num::NonZero;

use crate::position::replay::Replay;
use crate::{Color, Move, Piece, PieceKind, Position, Square, SquareSet, Wing, attacks};

const ONES: u64 = u64::from_le_bytes([1; 8]);
const SLOTS: usize = 512;
/// The row of [`QuickSan::origins`] after those of the kinds.
const PAWN_CAPTURE: usize = PieceKind::ALL.len();

/// What stands before a word's square, such as `Nbx`, `ex` or nothing.
#[derive(Clone, Copy, Debug)]
struct Head {
    text: u32,
    kind: PieceKind,
    row: u8,
    may_capture: bool,
    must_capture: bool,
    /// The file or rank that it names, or else the whole board.
    line: SquareSet,
}

impl Head {
    const PAWN_PUSH: Self = Self {
        text: 0,
        kind: PieceKind::Pawn,
        row: PieceKind::Pawn as u8,
        may_capture: false,
        must_capture: false,
        line: SquareSet::ALL,
    };

    /// A perfect hash: the factor was searched for.
    #[inline(always)]
    const fn slot(text: u32) -> usize {
        (text.wrapping_mul(0x146f_ccc9) >> (32 - SLOTS.ilog2())) as usize
    }

    /// All but the pawn's push.
    fn all() -> impl Iterator<Item = Self> {
        let head = |letters: [Option<u8>; 3], kind: PieceKind, line| {
            let text = letters.into_iter().flatten().rfold(0, |text, letter| text << 8 | u32::from(letter));
            let must_capture = kind == PieceKind::Pawn;
            let row = if must_capture { PAWN_CAPTURE } else { kind.index() } as u8;
            Self { text, kind, row, may_capture: true, must_capture, line }
        };
        let files = || (0..8).map(|file| (Some(b'a' + file), SquareSet::file(file)));
        let ranks = || (0..8).map(|rank| (Some(b'1' + rank), SquareSet::rank(rank)));
        let pieces = PieceKind::ALL[1..].iter().zip(*b"NBRQK").flat_map(move |(&kind, letter)| {
            let lines = files().chain(ranks()).chain([(None, SquareSet::ALL)]);
            lines.flat_map(move |(name, line)| [None, Some(b'x')].map(|x| head([Some(letter), name, x], kind, line)))
        });
        pieces.chain(files().map(move |(name, line)| head([None, name, Some(b'x')], PieceKind::Pawn, line)))
    }
}

/// Where a piece could stand on an otherwise empty board, to go to a square without promoting.
fn origins(row: usize, side: Color, to: Square) -> SquareSet {
    let behind = to.to_set().forward(!side);
    match PieceKind::ALL.get(row) {
        Some(PieceKind::Pawn) | None if SquareSet::END_RANKS.contains(to) => SquareSet::EMPTY,
        Some(PieceKind::Pawn) => behind | (behind.forward(!side) & SquareSet::rank(1).relative_to(side)),
        Some(&kind) => attacks::piece(Piece::new(side, kind), to, SquareSet::EMPTY),
        None => attacks::pawn(!side, to),
    }
}

/// What a word says about its move, whatever the position.
#[derive(Clone, Copy, Debug)]
struct Spelling {
    origins: SquareSet,
    kind: PieceKind,
    to: Square,
    may_capture: bool,
    must_capture: bool,
}

impl Spelling {
    /// The square of the one piece that fits, whether or not it is pinned.
    #[inline(always)]
    fn origin(self, position: &Position) -> Option<Square> {
        let side = position.side_to_move();
        let occupied = position.occupied();
        let mut origins = position.pieces(side, self.kind) & self.origins;
        let is_clear = |from: Square| !attacks::between(self.to, from).intersects(occupied);
        if origins.has_several() {
            origins = origins.into_iter().filter(|&from| is_clear(from)).collect();
        }
        let can_land = position.by_color(!side).contains(self.to) & self.may_capture
            | !occupied.contains(self.to) & !self.must_capture;
        origins.first().filter(|&from| can_land & !origins.has_several() & is_clear(from))
    }
}

/// Reads moves by tables. It gives up on castling, promotions, en passant, and
/// anything odd or wrong.
#[derive(Debug)]
pub struct QuickSan {
    heads: [Head; SLOTS],
    /// By a head's row, the side and the target.
    origins: [[[SquareSet; 64]; 2]; 8],
}

impl Default for QuickSan {
    fn default() -> Self {
        let mut heads = [Head::PAWN_PUSH; SLOTS];
        Head::all().for_each(|head| heads[Head::slot(head.text)] = head);
        let row = |row| Color::ALL.map(|side| Square::ALL.map(|to| origins(row, side, to)));
        Self { heads, origins: core::array::from_fn(row) }
    }
}

impl QuickSan {
    /// The legal move with which the bytes start, and its length, if white space follows it.
    #[inline(always)]
    pub fn read(&self, position: &Position, bytes: [u8; 8]) -> Option<(Move, usize)> {
        let (spelling, length) = self.look_up(bytes, position.side_to_move())?;
        let from = spelling.origin(position)?;
        let is_surely_safe =
            (spelling.kind != PieceKind::King) & !position.is_check() & !position.pinned().contains(from);
        (is_surely_safe || position.keeps_king_safe(from, spelling.to))
            .then(|| (Move::plain(from, spelling.to), length))
    }

    /// As [`read`](Self::read), and plays the move. It can also castle.
    #[inline(always)]
    pub fn play(&self, replay: &mut Replay, bytes: [u8; 8]) -> Option<(Move, usize)> {
        match bytes {
            [b'O', b'-', b'O', b' ' | b'\n' | b'\r', ..] => return Some((replay.try_castle(Wing::King)?, 3)),
            [b'O', b'-', b'O', b'-', b'O', b' ' | b'\n' | b'\r', ..] => {
                return Some((replay.try_castle(Wing::Queen)?, 5));
            }
            _ => {}
        }
        let (spelling, length) = self.look_up(bytes, replay.board().side_to_move())?;
        Some((replay.try_play(spelling.kind, spelling.origin(replay.board())?, spelling.to)?, length))
    }

    #[inline(always)]
    fn look_up(&self, bytes: [u8; 8], side: Color) -> Option<(Spelling, usize)> {
        let text = u64::from_le_bytes(bytes);
        // The top bit of each byte that is a space or less, which is exact up to the first.
        let ends = text.wrapping_sub(ONES * 0x21) & !text & ONES << 7;
        let end = NonZero::new(ends)?.trailing_zeros() & !7;
        let is_ended = 1_u64 << (text >> end & 63) & (1 << b' ' | 1 << b'\n' | 1 << b'\r') != 0;
        let is_check = (text << 8 >> end) as u8 == b'+';
        let head_bits = end.checked_sub(16 + 8 * u32::from(is_check))?;
        let head_text = text & !(!0 << head_bits);
        let square = (text >> head_bits) as u16;
        let square = usize::from(square.wrapping_sub(u16::from_le_bytes(*b"a1")));
        let Head { text, kind, row, may_capture, must_capture, line } = self.heads[Head::slot(head_text as u32)];
        if !is_ended || square & !0x0707 != 0 || u64::from(text) != head_text {
            return None;
        }
        let to = Square::from_low_bits((square | square >> 5) as u8);
        let origins = self.origins[usize::from(row) % 8][side.index()][to.index()] & line;
        Some((Spelling { origins, kind, to, may_capture, must_capture }, end as usize / 8))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_head_has_a_slot_of_its_own() {
        let quick = QuickSan::default();
        assert!(Head::all().chain([Head::PAWN_PUSH]).all(|head| quick.heads[Head::slot(head.text)].text == head.text));
    }
}
