//! The evaluators, for any board.

use std::ffi::{c_char, c_int};
use std::fmt::Display;
use std::mem::MaybeUninit;

use gambol_board::{Color, Piece, Square, SquareSet};
use gambol_eval::{Placement, PlacementError, Rebel};
use gambol_nnue::{Network, Neural};

use crate::{BAD_ARGUMENT, BAD_BOARD, BAD_WEIGHTS, LastError, OK, text};

#[derive(Debug, Default)]
pub struct Evaluator {
    rebel: Rebel,
    /// If there is one, it gives the score.
    neural: Option<Neural>,
    last_error: LastError,
}

#[derive(Debug)]
#[repr(C)]
pub struct Outcome {
    centipawns: i32,
    in_256ths: i32,
    hanging: [i32; 2],
    threatened: [i32; 2],
}

/// Null pointers arrive as `None`.
type Handle<'a> = Option<&'a mut Evaluator>;
type Out<'a> = Option<&'a mut MaybeUninit<Outcome>>;

/// `placement` is `None` if an argument that it comes from is bad.
fn evaluate(evaluator: Handle, placement: Option<Result<Placement, impl Display>>, out: Out) -> c_int {
    let Some(evaluator) = evaluator else { return BAD_ARGUMENT };
    match placement.zip(out) {
        None => evaluator.last_error.set(BAD_ARGUMENT, "a pointer is null, or the side to move is neither 0 nor 1"),
        Some((Err(cause), _)) => evaluator.last_error.set(BAD_BOARD, cause),
        Some((Ok(placement), out)) => {
            let mover = placement.side_to_move();
            let (centipawns, in_256ths, hanging) = if let Some(neural) = &mut evaluator.neural {
                let centipawns = neural.assess(&placement).centipawns();
                (centipawns, centipawns * 256 / 100, Color::ALL.map(|owner| placement.hanging(owner)))
            } else {
                let assessment = evaluator.rebel.assess(&placement);
                (assessment.centipawns(), assessment.in_256ths(), Color::ALL.map(|owner| assessment.hanging(owner)))
            };
            let squares = |owner: Color| {
                hanging[owner.index()].map(|piece| piece.map_or(-1, |piece| piece.square.index() as i32))
            };
            out.write(Outcome { centipawns, in_256ths, hanging: squares(!mover), threatened: squares(mover) });
            OK
        }
    }
}

fn side(number: c_int) -> Option<Color> {
    Color::ALL.get(number as usize).copied()
}

#[unsafe(no_mangle)]
pub extern "C" fn gambol_new_neural() -> Box<Evaluator> {
    Box::new(Evaluator { neural: Some(Neural::new()), ..Evaluator::default() })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn gambol_set_network(evaluator: Handle, file: *const u8, length: usize) -> c_int {
    let Some(evaluator) = evaluator else { return BAD_ARGUMENT };
    // SAFETY: the header asks for so many bytes.
    match (!file.is_null()).then(|| Network::from_bytes(unsafe { std::slice::from_raw_parts(file, length) })) {
        None => evaluator.last_error.set(BAD_ARGUMENT, "the file is null"),
        Some(Err(cause)) => evaluator.last_error.set(BAD_WEIGHTS, cause),
        Some(Ok(network)) => {
            evaluator.neural = Some(Neural::with_network(network));
            OK
        }
    }
}

#[unsafe(no_mangle)]
pub extern "C" fn gambol_new() -> Box<Evaluator> {
    Box::default()
}

#[unsafe(no_mangle)]
pub extern "C" fn gambol_free(evaluator: Option<Box<Evaluator>>) {
    drop(evaluator);
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn gambol_set_weights(evaluator: Handle, weights: *const c_char) -> c_int {
    let Some(evaluator) = evaluator else { return BAD_ARGUMENT };
    // SAFETY: the header asks for a string.
    match unsafe { text(weights) }.map(|text| text.parse()) {
        None => evaluator.last_error.set(BAD_ARGUMENT, "the text is null"),
        Some(Err(cause)) => evaluator.last_error.set(BAD_WEIGHTS, cause),
        Some(Ok(weights)) => {
            (evaluator.rebel, evaluator.neural) = (Rebel::with_weights(weights), None);
            OK
        }
    }
}

#[unsafe(no_mangle)]
pub extern "C" fn gambol_last_error(evaluator: Option<&Evaluator>) -> *const c_char {
    evaluator.map_or(c"the evaluator is null", |evaluator| &evaluator.last_error.0).as_ptr()
}

#[unsafe(no_mangle)]
pub extern "C" fn gambol_evaluate_rebel(evaluator: Handle, cells: Option<&[u8; 79]>, mover: c_int, out: Out) -> c_int {
    evaluate(evaluator, side(mover).zip(cells).map(|(mover, cells)| Placement::from_rebel(mover, cells)), out)
}

#[unsafe(no_mangle)]
pub extern "C" fn gambol_evaluate_array(evaluator: Handle, board: Option<&[u8; 64]>, mover: c_int, out: Out) -> c_int {
    let read = |(mover, board): (Color, &[u8; 64])| {
        let mut unknown = None;
        let placement = Placement::from_fn(mover, |square: Square| {
            let (letter, piece) = (board[square.index()], Piece::from_letter(board[square.index()].into()));
            unknown = unknown.or((piece.is_none() && !b". \0".contains(&letter)).then_some(square));
            piece
        });
        unknown.map_or(placement, |square| Err(PlacementError::UnknownCode(square)))
    };
    evaluate(evaluator, side(mover).zip(board).map(read), out)
}

#[unsafe(no_mangle)]
pub extern "C" fn gambol_evaluate_tscp(
    evaluator: Handle,
    colors: Option<&[i32; 64]>,
    pieces: Option<&[i32; 64]>,
    mover: c_int,
    out: Out,
) -> c_int {
    let read = |(mover, (colors, pieces))| Placement::from_tscp(mover, colors, pieces);
    evaluate(evaluator, side(mover).zip(colors.zip(pieces)).map(read), out)
}

#[unsafe(no_mangle)]
pub extern "C" fn gambol_evaluate_bitboards(
    evaluator: Handle,
    colors: Option<&[u64; 2]>,
    kinds: Option<&[u64; 6]>,
    castling_rooks: u64,
    mover: c_int,
    out: Out,
) -> c_int {
    let read = |(mover, (&colors, &kinds))| {
        Placement::from_bitboards(mover, colors, kinds)
            .map(|board| board.with_castling(SquareSet::from_bits(castling_rooks)))
    };
    evaluate(evaluator, side(mover).zip(colors.zip(kinds)).map(read), out)
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn gambol_evaluate_fen(evaluator: Handle, fen: *const c_char, out: Out) -> c_int {
    // SAFETY: the header asks for a string.
    evaluate(evaluator, unsafe { text(fen) }.map(|fen| fen.parse::<Placement>()), out)
}
