//! A position with its history.

use std::ffi::{CString, c_char, c_int};
use std::mem::MaybeUninit;

use gambol_board::{Move, Position, Reason};
use gambol_nnue::Neural;
use gambol_search::Searcher;

use crate::evaluator::Kind;
use crate::limits::Limits;
use crate::status::{BAD_ARGUMENT, BAD_BOARD, BAD_MOVE, Failure, LastError, or_default, required};
use crate::text::{self, MoveText, c_array, c_string, coordinates};

const IN_PROGRESS: c_int = 0;
const CHECKMATE: c_int = 1;
const STALEMATE: c_int = 2;
const INSUFFICIENT_MATERIAL: c_int = 3;
const FIVEFOLD_REPETITION: c_int = 4;
const SEVENTY_FIVE_MOVES: c_int = 5;
const THREEFOLD_REPETITION: c_int = 6;
const FIFTY_MOVES: c_int = 7;

#[derive(Debug, Default)]
pub struct Game {
    pub(crate) moves: gambol_board::Game,
    /// Made for the first search, since its table is large.
    searcher: Option<Searcher<Kind>>,
    fen: CString,
    last_error: LastError,
}

#[derive(Debug)]
#[repr(C)]
pub struct Outcome {
    reason: c_int,
    winner: c_int,
}

impl Default for Outcome {
    fn default() -> Self {
        Self { reason: IN_PROGRESS, winner: -1 }
    }
}

#[derive(Debug)]
#[repr(C)]
pub struct Found {
    nodes: u64,
    centipawns: i32,
    mate: i32,
    depth: u32,
    best_move: MoveText,
}

fn change(game: Option<&mut Game>, work: impl FnOnce(&mut gambol_board::Game) -> Result<(), Failure>) -> c_int {
    let Some(Game { moves, last_error, .. }) = game else { return BAD_ARGUMENT };
    last_error.watch(|| work(moves))
}

fn ask<T: Default>(game: Option<&Game>, question: impl FnOnce(&gambol_board::Game) -> T) -> T {
    or_default(|| game.map(|game| question(&game.moves)).unwrap_or_default())
}

/// # Safety
/// As for [`text::read`].
unsafe fn read_move(position: &Position, mv: *const c_char) -> Result<Move, Failure> {
    // SAFETY: the caller's promise.
    let text = required(unsafe { text::read(mv) }, "move")?;
    position.parse_move(&*text).map_err(|cause| Failure::new(BAD_MOVE, cause))
}

#[unsafe(no_mangle)]
pub extern "C" fn gambol_game_new() -> Box<Game> {
    Box::default()
}

#[unsafe(no_mangle)]
pub extern "C" fn gambol_game_free(game: Option<Box<Game>>) {
    or_default(|| drop(game));
}

#[unsafe(no_mangle)]
pub extern "C" fn gambol_game_last_error(game: Option<&Game>) -> *const c_char {
    game.map_or(c"the game is null".as_ptr(), |game| game.last_error.as_ptr())
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn gambol_game_set_fen(game: Option<&mut Game>, fen: *const c_char) -> c_int {
    change(game, |game| {
        // SAFETY: the header asks for a string.
        let fen = required(unsafe { text::read(fen) }, "fen")?;
        *game = fen.parse::<Position>().map_err(|cause| Failure::new(BAD_BOARD, cause))?.into();
        Ok(())
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn gambol_game_fen(game: Option<&mut Game>) -> *const c_char {
    let Some(game) = game else { return c"".as_ptr() };
    game.fen = or_default(|| c_string(&game.moves.position().to_string()));
    game.fen.as_ptr()
}

#[unsafe(no_mangle)]
pub extern "C" fn gambol_game_side_to_move(game: Option<&Game>) -> c_int {
    ask(game, |game| game.position().side_to_move().index() as c_int)
}

#[unsafe(no_mangle)]
pub extern "C" fn gambol_game_is_check(game: Option<&Game>) -> c_int {
    ask(game, |game| game.position().is_check().into())
}

#[unsafe(no_mangle)]
pub extern "C" fn gambol_game_key(game: Option<&Game>) -> u64 {
    ask(game, |game| game.position().polyglot_key())
}

#[unsafe(no_mangle)]
pub extern "C" fn gambol_game_outcome(game: Option<&Game>, claim_draw: c_int) -> Outcome {
    ask(game, |game| {
        if let Some(outcome) = game.outcome() {
            let winner = outcome.winner.map_or(-1, |side| side.index() as c_int);
            return Outcome { reason: reason_code(outcome.reason), winner };
        }
        let claim = if claim_draw == 0 { None } else { game.claimable_draw() };
        Outcome { reason: claim.map_or(IN_PROGRESS, reason_code), winner: -1 }
    })
}

const fn reason_code(reason: Reason) -> c_int {
    match reason {
        Reason::Checkmate => CHECKMATE,
        Reason::Stalemate => STALEMATE,
        Reason::InsufficientMaterial => INSUFFICIENT_MATERIAL,
        Reason::FivefoldRepetition => FIVEFOLD_REPETITION,
        Reason::SeventyFiveMoves => SEVENTY_FIVE_MOVES,
        Reason::ThreefoldRepetition => THREEFOLD_REPETITION,
        Reason::FiftyMoves => FIFTY_MOVES,
        // A rule that is added later still ends the game.
        _ => -1,
    }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn gambol_game_legal_moves(game: Option<&Game>, moves: *mut MoveText, room: usize) -> usize {
    ask(game, |game| {
        let legal = game.position().legal_moves();
        for (index, &mv) in legal.iter().enumerate().take(if moves.is_null() { 0 } else { room }) {
            // SAFETY: the header asks for room for so many.
            unsafe { moves.add(index).write(coordinates(game.position(), mv)) };
        }
        legal.len()
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn gambol_game_san(game: Option<&mut Game>, mv: *const c_char, san: *mut [c_char; 8]) -> c_int {
    change(game, |game| {
        // SAFETY: the header asks for a string.
        let mv = unsafe { read_move(game.position(), mv) }?;
        let san = required(std::ptr::NonNull::new(san), "san")?;
        // SAFETY: the header asks for room. It may be where the move was, which has been read by now.
        unsafe { san.write(c_array(&game.position().san(mv))) };
        Ok(())
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn gambol_game_play(game: Option<&mut Game>, mv: *const c_char) -> c_int {
    change(game, |game| {
        // SAFETY: the header asks for a string.
        let mv = unsafe { read_move(game.position(), mv) }?;
        game.play(mv).map_err(|cause| Failure::new(BAD_MOVE, cause))
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn gambol_game_undo(game: Option<&mut Game>) -> c_int {
    change(game, |game| game.undo().map(drop).ok_or_else(|| Failure::new(BAD_MOVE, "there is no move to take back")))
}

#[unsafe(no_mangle)]
pub extern "C" fn gambol_game_search(
    game: Option<&mut Game>,
    depth: u32,
    nodes: u64,
    milliseconds: u32,
    found: Option<&mut MaybeUninit<Found>>,
) -> c_int {
    let Some(Game { moves, searcher, last_error, .. }) = game else { return BAD_ARGUMENT };
    last_error.watch(|| {
        let found = required(found, "found")?;
        let limits = Limits { depth, nodes, move_ms: milliseconds.into(), ..Limits::default() }.read()?;
        let report = searcher.get_or_insert_with(|| Searcher::new(Kind::Neural(Neural::new()))).search(moves, &limits);
        found.write(Found {
            nodes: report.nodes(),
            centipawns: report.score().centipawns(),
            mate: report.score().mate_moves().unwrap_or(0),
            depth: report.depth(),
            best_move: report.best_move().map(|mv| coordinates(moves.position(), mv)).unwrap_or_default(),
        });
        Ok(())
    })
}
