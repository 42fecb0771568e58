//! The commonest spellings of English SAN, read almost without a branch: in a database a wrong guess at the kind of
//! piece or the length of the word would cost more than all the rest.

use crate::{Move, PieceKind, Position, Square, SquareSet, attacks};

const ONES: u64 = u64::from_le_bytes([1; 8]);
const NO_KIND: u8 = 6;

/// By a word's first byte.
const KINDS: [u8; 256] = {
    let (mut kinds, mut index) = ([NO_KIND; 256], 0);
    while index < 8 {
        kinds[b'a' as usize + index] = 0;
        kinds[b"NBRQK"[index % 5] as usize] = (index % 5 + 1) as u8;
        index += 1;
    }
    kinds
};

/// The squares that a file's letter or a rank's digit allows.
const LINES: [u64; 256] = {
    let (mut lines, mut index) = ([0; 256], 0);
    while index < 8 {
        lines[b'a' as usize + index] = ONES << index;
        lines[b'1' as usize + index] = 0xff << (8 * index);
        index += 1;
    }
    lines
};

/// The legal move with which the bytes start, and its length, if white space follows it. It gives up on castling,
/// promotions, en passant, and anything odd or wrong.
#[inline(always)]
pub fn read_common_san(position: &Position, bytes: [u8; 8]) -> Option<(Move, usize)> {
    let word = u64::from_le_bytes(bytes);
    let byte = |index: usize| (word >> (index % 8 * 8)) as u8;
    let before = |index: usize, back: usize| byte(index.wrapping_sub(back));
    let length = (word.wrapping_sub(ONES * 0x21) & !word & ONES << 7).trailing_zeros() as usize / 8;
    let end = length.wrapping_sub(usize::from(before(length, 1) == b'+'));
    let (file, rank) = (before(end, 2).wrapping_sub(b'a'), before(end, 1).wrapping_sub(b'1'));
    let kind = KINDS[usize::from(byte(0))];
    let (is_pawn, captures) = (kind == 0, (end > 2) & (before(end, 3) == b'x'));
    // What is left is the piece's letter and perhaps a file or rank, or a capturing pawn's file.
    let head = end.wrapping_sub(2 + usize::from(captures));
    let is_well_formed = (length < 8)
        & (1_u64 << (byte(length) & 63) & (1 << b' ' | 1 << b'\n' | 1 << b'\r') != 0)
        & ((file | rank) < 8)
        & (kind != NO_KIND)
        & (is_pawn & (head == usize::from(captures)) & (rank.wrapping_sub(1) < 6)
            | !is_pawn & (head.wrapping_sub(1) < 2));
    if !is_well_formed {
        return None;
    }

    let (side, to, occupied) = (position.side_to_move(), Square::at(file, rank), position.occupied());
    let when = |condition: bool, set: SquareSet| SquareSet::from_bits(set.bits() & u64::from(condition).wrapping_neg());
    let line = SquareSet::from_bits(LINES[usize::from(byte(usize::from(!is_pawn)))])
        | when(!is_pawn & (head == 1), SquareSet::ALL);
    let behind = to.to_set().forward(!side);
    let pushes = behind | (behind.forward(!side) & SquareSet::rank(1).relative_to(side));
    let is_taken = position.by_color(!side).contains(to);
    let reach = when(is_pawn & is_taken, attacks::pawn(!side, to))
        | when(is_pawn & !is_taken, pushes)
        | when(kind == 1, attacks::knight(to))
        | when((kind == 2) | (kind == 4), attacks::bishop_lines(to))
        | when((kind == 3) | (kind == 4), attacks::rook_lines(to))
        | when(kind == 5, attacks::king(to));
    let kind = PieceKind::ALL[usize::from(kind) % 6];
    let mut origins = position.pieces(side, kind) & line & when(!position.by_color(side).contains(to), reach);
    let is_clear = |from: Square| !attacks::between(from, to).intersects(occupied);
    if origins.has_several() {
        origins = origins.into_iter().filter(|&from| is_clear(from)).collect();
    }
    let from = origins.first().filter(|&from| !origins.has_several() & is_clear(from))?;
    let is_surely_safe = (kind != PieceKind::King) & !position.is_check() & !position.pinned().contains(from);
    (is_surely_safe || position.keeps_king_safe(from, to)).then(|| (Move::plain(from, to), length))
}
