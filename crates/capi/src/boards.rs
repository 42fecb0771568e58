//! Scoring another program's board.

use std::ffi::{c_char, c_int};
use std::fmt::Display;
use std::mem::MaybeUninit;

use gambol_board::{Color, Placement, SquareSet};
use gambol_traits::Score;

use crate::evaluator::{Evaluator, Kind, either};
use crate::status::{BAD_ARGUMENT, BAD_BOARD, Failure, required};
use crate::text;

#[derive(Debug)]
#[repr(C)]
pub struct Assessment {
    centipawns: i32,
    in_256ths: i32,
    hanging: [i32; 2],
    threatened: [i32; 2],
}

impl Assessment {
    fn new(kind: &mut Kind, placement: &Placement) -> Self {
        let (centipawns, in_256ths, hanging) = match kind {
            Kind::Neural(neural) => {
                let centipawns = neural.assess(placement).centipawns();
                (centipawns, centipawns * 256 / 100, Color::ALL.map(|owner| placement.hanging(owner)))
            }
            Kind::Rebel(rebel) => {
                let assessment = rebel.assess(placement);
                (assessment.centipawns(), assessment.in_256ths(), Color::ALL.map(|owner| assessment.hanging(owner)))
            }
        };
        let squares =
            |owner: Color| hanging[owner.index()].map(|piece| piece.map_or(-1, |piece| piece.square.index() as i32));
        let mover = placement.side_to_move();
        Self { centipawns, in_256ths, hanging: squares(!mover), threatened: squares(mover) }
    }
}

#[inline(always)]
fn side(number: c_int) -> Result<Color, Failure> {
    let refuse = || Failure::new(BAD_ARGUMENT, format_args!("the side to move is {number}, and must be 0 or 1"));
    Color::ALL.get(number as usize).copied().ok_or_else(refuse)
}

fn bad_board(cause: impl Display) -> Failure {
    Failure::new(BAD_BOARD, cause)
}

#[inline(always)]
fn letters(squares: Option<&[c_char; 64]>) -> Result<[u8; 64], Failure> {
    Ok(required(squares, "squares")?.map(|letter| letter.to_ne_bytes()[0]))
}

/// The centipawns, or 0 after a failure.
#[inline(always)]
fn score(evaluator: Option<&mut Evaluator>, ask: impl FnOnce(&mut Kind) -> Result<Score, Failure>) -> i32 {
    let Some(Evaluator { kind, last_error }) = evaluator else { return 0 };
    let mut centipawns = 0;
    last_error.watch(|| {
        centipawns = ask(kind)?.centipawns();
        Ok(())
    });
    centipawns
}

#[unsafe(no_mangle)]
pub extern "C" fn gambol_score_bitboards(
    evaluator: Option<&mut Evaluator>,
    colors: Option<&[u64; 2]>,
    kinds: Option<&[u64; 6]>,
    side_to_move: c_int,
) -> i32 {
    score(evaluator, |kind| {
        let mover = side(side_to_move)?;
        let colors = required(colors, "colors")?;
        let kinds = required(kinds, "kinds")?;
        either!(kind, evaluator => evaluator.score_bitboards(mover, colors, kinds)).map_err(bad_board)
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn gambol_score_array(
    evaluator: Option<&mut Evaluator>,
    squares: Option<&[c_char; 64]>,
    side_to_move: c_int,
) -> i32 {
    score(evaluator, |kind| {
        let mover = side(side_to_move)?;
        let letters = letters(squares)?;
        either!(kind, evaluator => evaluator.score_letters(mover, &letters)).map_err(bad_board)
    })
}

fn evaluate(
    evaluator: Option<&mut Evaluator>,
    result: Option<&mut MaybeUninit<Assessment>>,
    read: impl FnOnce() -> Result<Placement, Failure>,
) -> c_int {
    let Some(Evaluator { kind, last_error }) = evaluator else { return BAD_ARGUMENT };
    last_error.watch(|| {
        required(result, "result")?.write(Assessment::new(kind, &read()?));
        Ok(())
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn gambol_evaluate_rebel(
    evaluator: Option<&mut Evaluator>,
    cells: Option<&[u8; 79]>,
    side_to_move: c_int,
    result: Option<&mut MaybeUninit<Assessment>>,
) -> c_int {
    evaluate(evaluator, result, || {
        Placement::from_rebel(side(side_to_move)?, required(cells, "cells")?).map_err(bad_board)
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn gambol_evaluate_array(
    evaluator: Option<&mut Evaluator>,
    squares: Option<&[c_char; 64]>,
    side_to_move: c_int,
    result: Option<&mut MaybeUninit<Assessment>>,
) -> c_int {
    evaluate(evaluator, result, || Placement::from_letters(side(side_to_move)?, &letters(squares)?).map_err(bad_board))
}

#[unsafe(no_mangle)]
pub extern "C" fn gambol_evaluate_tscp(
    evaluator: Option<&mut Evaluator>,
    colors: Option<&[i32; 64]>,
    pieces: Option<&[i32; 64]>,
    side_to_move: c_int,
    result: Option<&mut MaybeUninit<Assessment>>,
) -> c_int {
    evaluate(evaluator, result, || {
        let colors = required(colors, "colors")?;
        let pieces = required(pieces, "pieces")?;
        Placement::from_tscp(side(side_to_move)?, colors, pieces).map_err(bad_board)
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn gambol_evaluate_bitboards(
    evaluator: Option<&mut Evaluator>,
    colors: Option<&[u64; 2]>,
    kinds: Option<&[u64; 6]>,
    castling_rooks: u64,
    side_to_move: c_int,
    result: Option<&mut MaybeUninit<Assessment>>,
) -> c_int {
    evaluate(evaluator, result, || {
        let colors = required(colors, "colors")?;
        let kinds = required(kinds, "kinds")?;
        let placement = Placement::from_bitboards(side(side_to_move)?, *colors, *kinds).map_err(bad_board)?;
        Ok(placement.with_castling(SquareSet::from_bits(castling_rooks)))
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn gambol_evaluate_fen(
    evaluator: Option<&mut Evaluator>,
    fen: *const c_char,
    result: Option<&mut MaybeUninit<Assessment>>,
) -> c_int {
    // SAFETY: the header asks for a string.
    evaluate(evaluator, result, || required(unsafe { text::read(fen) }, "fen")?.parse().map_err(bad_board))
}
