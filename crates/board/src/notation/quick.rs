//! The commonest spellings of English SAN, read almost without a branch: in a database a wrong guess at the kind of
//! piece or the length of the word would cost more than all the rest.

use alloc::vec;
use alloc::vec::Vec;
use core::num::NonZero;

use crate::position::replay::Replay;
use crate::{Color, Move, Piece, PieceKind, Position, Square, SquareSet, Wing, attacks};

const ONES: u64 = u64::from_le_bytes([1; 8]);
/// A few thousand words make nearly all of any database.
const SLOT_BITS: u32 = 13;

/// What a word says about its move, whatever the position.
#[derive(Clone, Copy, Debug)]
struct Spelling {
    /// Where its piece could stand on an otherwise empty board.
    origins: SquareSet,
    kind: PieceKind,
    to: Square,
    may_capture: bool,
    must_capture: bool,
}

impl Spelling {
    const NOTHING: Self = Self {
        origins: SquareSet::EMPTY,
        kind: PieceKind::Pawn,
        to: Square::A1,
        may_capture: false,
        must_capture: false,
    };

    #[cold]
    fn of(word: &[u8], side: Color) -> Option<Self> {
        let (head, &[file @ b'a'..=b'h', rank @ b'1'..=b'8']) =
            word.strip_suffix(b"+").unwrap_or(word).split_last_chunk()?
        else {
            return None;
        };
        let to = Square::at(file - b'a', rank - b'1');
        let pawn = |origins, captures| {
            let spelling = Self { origins, kind: PieceKind::Pawn, to, may_capture: captures, must_capture: captures };
            (!SquareSet::END_RANKS.contains(to)).then_some(spelling)
        };
        let behind = to.to_set().forward(!side);
        match *head {
            [] => pawn(behind | (behind.forward(!side) & SquareSet::rank(1).relative_to(side)), false),
            [file @ b'a'..=b'h', b'x'] => pawn(attacks::pawn(!side, to) & line(file)?, true),
            [letter @ (b'N' | b'B' | b'R' | b'Q' | b'K'), ref rest @ ..] => {
                let kind = PieceKind::from_letter(letter.into())?;
                let lines = match *rest.strip_suffix(b"x").unwrap_or(rest) {
                    [] => SquareSet::ALL,
                    [name] => line(name)?,
                    _ => return None,
                };
                let origins = attacks::piece(Piece::new(side, kind), to, SquareSet::EMPTY) & lines;
                Some(Self { origins, kind, to, may_capture: true, must_capture: false })
            }
            _ => None,
        }
    }

    /// The square of the one piece that fits, whether or not it is pinned.
    #[inline(always)]
    fn origin(self, position: &Position) -> Option<Square> {
        let (side, occupied) = (position.side_to_move(), position.occupied());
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

/// The squares that a file's letter or a rank's digit allows.
const fn line(name: u8) -> Option<SquareSet> {
    match name {
        b'a'..=b'h' => Some(SquareSet::file(name - b'a')),
        b'1'..=b'8' => Some(SquareSet::rank(name - b'1')),
        _ => None,
    }
}

/// Reads moves, and remembers each word that it has met. It gives up on castling, promotions, en passant, and
/// anything odd or wrong.
#[derive(Debug)]
pub struct QuickSan(Vec<(u64, Spelling)>);

impl Default for QuickSan {
    fn default() -> Self {
        Self(vec![(u64::MAX, Spelling::NOTHING); 1 << SLOT_BITS])
    }
}

impl QuickSan {
    /// The legal move with which the bytes start, and its length, if white space follows it.
    #[inline(always)]
    pub fn read(&mut self, position: &Position, bytes: [u8; 8]) -> Option<(Move, usize)> {
        let (spelling, length) = self.look_up(bytes, position.side_to_move())?;
        let from = spelling.origin(position)?;
        let is_surely_safe =
            (spelling.kind != PieceKind::King) & !position.is_check() & !position.pinned().contains(from);
        (is_surely_safe || position.keeps_king_safe(from, spelling.to))
            .then(|| (Move::plain(from, spelling.to), length))
    }

    /// As [`read`](Self::read), and plays the move. It can also castle.
    #[inline(always)]
    pub fn play(&mut self, replay: &mut Replay, bytes: [u8; 8]) -> Option<(Move, usize)> {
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
    fn look_up(&mut self, bytes: [u8; 8], side: Color) -> Option<(Spelling, usize)> {
        let text = u64::from_le_bytes(bytes);
        // The top bit of each byte that is a space or less, which is exact up to the first.
        let ends = text.wrapping_sub(ONES * 0x21) & !text & ONES << 7;
        let length = NonZero::new(ends)?.trailing_zeros() as usize / 8;
        let is_ended = 1_u64 << (bytes[length] & 63) & (1 << b' ' | 1 << b'\n' | 1 << b'\r') != 0;
        let key = is_ended.then_some(text & (ends ^ (ends - 1)) >> 8 | (side.index() as u64) << 63)?;
        let slot = self.0.get_mut((key.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> (64 - SLOT_BITS)) as usize)?;
        if slot.0 != key {
            *slot = (key, Spelling::of(&bytes[..length], side).unwrap_or(Spelling::NOTHING));
        }
        Some((slot.1, length))
    }
}
