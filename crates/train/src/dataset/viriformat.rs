//! The games of the Viridithas engine's format: a packed board, each move with White's score, and four zeros.

use std::io::{self, BufRead, BufReader, Read};

use gambol_board::{Color, Move, Piece, PieceKind, Position, Setup, Square, SquareSet};
use gambol_traits::Wdl;

use super::source::{Source, cut_off};
use crate::Record;
use crate::error::invalid;

const BOARD_BYTES: usize = 32;
/// The kind of a rook that may castle.
const UNMOVED_ROOK: usize = 6;
/// The kind of move that is a promotion.
const PROMOTION: u16 = 3;
/// From here on a score stands for a mate, or a win from the tables.
const DECIDED: u16 = 10_000;

/// Whether a whole game with moves comes first. bullet's records begin as a board does, but no moves follow.
pub fn begins(mut start: &[u8]) -> bool {
    let mut moves = 0;
    read_game(&mut start, &mut 0, |_, _, _, _| moves += 1).is_ok() && moves > 1
}

pub fn read(input: impl Read, source: &mut Source) -> io::Result<()> {
    let mut input = BufReader::new(input);
    let mut offset = 0;
    while !input.fill_buf()?.is_empty() {
        let mut records = Vec::new();
        read_game(&mut input, &mut offset, |position, mv, score, result| {
            if score.unsigned_abs() < DECIDED && Record::is_quiet(position, mv) {
                records.push(Record::for_white(position, Some(score.into()), Some(result)));
            }
        })?;
        source.games += 1;
        records.into_iter().try_for_each(|record| source.keep_converted(record, source.games))?;
    }
    Ok(())
}

/// Shows each position with its move, and White's score and result. `offset` counts the bytes that have been read.
fn read_game(
    mut input: impl Read,
    offset: &mut u64,
    mut visit: impl FnMut(&Position, Move, i16, Wdl),
) -> io::Result<()> {
    let mut next = |bytes: &mut [u8]| {
        let at = *offset;
        *offset += bytes.len() as u64;
        match input.read_exact(bytes) {
            Err(error) if error.kind() == io::ErrorKind::UnexpectedEof => Err(cut_off(at)),
            outcome => outcome.map(|()| at),
        }
    };
    let mut board = [0; BOARD_BYTES];
    let at = next(&mut board)?;
    let (mut position, result) = unpack(board).ok_or_else(|| invalid(format!("there is no position at byte {at}")))?;
    loop {
        let mut ply = [0; 4];
        let at = next(&mut ply)?;
        if ply == [0; 4] {
            return Ok(());
        }
        let mv = find_move(&position, u16::from_le_bytes([ply[0], ply[1]]));
        let mv = mv.ok_or_else(|| invalid(format!("the move at byte {at} is not legal")))?;
        visit(&position, mv, i16::from_le_bytes([ply[2], ply[3]]), result);
        position.play_unchecked(mv);
    }
}

/// The first position, and White's result.
fn unpack(board: [u8; BOARD_BYTES]) -> Option<(Position, Wdl)> {
    let (occupied, rest) = board.split_first_chunk()?;
    let (codes, &[turn, _, _, _, _, _, result, _]) = rest.split_at(16) else { return None };
    let mut setup = Setup::default();
    for (index, square) in SquareSet::from_bits(u64::from_le_bytes(*occupied)).into_iter().enumerate() {
        let code = usize::from(codes.get(index / 2)? >> (index % 2 * 4));
        let kind = if code & 7 == UNMOVED_ROOK {
            setup.castling_rooks |= square;
            PieceKind::Rook
        } else {
            *PieceKind::ALL.get(code & 7)?
        };
        setup[square] = Some(Piece::new(Color::ALL[code >> 3 & 1], kind));
    }
    setup.side_to_move = Color::ALL[usize::from(turn >> 7)];
    setup.en_passant = Square::ALL.get(usize::from(turn & 127)).copied();
    Some((Position::try_from(&setup).ok()?, *[Wdl::Loss, Wdl::Draw, Wdl::Win].get(usize::from(result))?))
}

/// Castling is the king taking its rook, there as here.
fn find_move(position: &Position, bits: u16) -> Option<Move> {
    let from = Square::ALL[usize::from(bits & 63)];
    let to = Square::ALL[usize::from(bits >> 6 & 63)];
    let promotion = (bits >> 14 == PROMOTION).then(|| PieceKind::ALL[1 + usize::from(bits >> 12 & 3)]);
    position.legal_moves().iter().copied().find(|mv| (mv.from(), mv.to(), mv.promotion()) == (from, to, promotion))
}
