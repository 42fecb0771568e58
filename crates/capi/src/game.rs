//! A position with its history, its legal moves and a search.

use std::ffi::{CString, c_char, c_int};
use std::mem::MaybeUninit;
use std::time::Duration;

use gambol_board::{Move, Notation, Position};
use gambol_nnue::Neural;
use gambol_search::{Limits, Searcher};

use crate::{BAD_ARGUMENT, BAD_BOARD, BAD_MOVE, LastError, OK, text};

#[derive(Debug, Default)]
pub struct Game {
    moves: gambol_board::Game,
    /// Made for the first search, since its table is large.
    searcher: Option<Searcher<Neural>>,
    fen: CString,
    last_error: LastError,
}

/// A move in coordinates, ended by a zero.
type MoveText = [u8; 6];

#[derive(Debug)]
#[repr(C)]
pub struct Found {
    nodes: u64,
    centipawns: i32,
    mate: i32,
    depth: u32,
    best_move: MoveText,
}

type Handle<'a> = Option<&'a mut Game>;

/// Castling is the king's two steps, unless only Chess960's way can tell it.
fn write(position: &Position, mv: Move) -> MoveText {
    let mut text = MoveText::default();
    text.iter_mut().zip(position.write_move(mv, Notation::Coordinate).bytes()).for_each(|(place, byte)| *place = byte);
    text
}

#[unsafe(no_mangle)]
pub extern "C" fn gambol_game_new() -> Box<Game> {
    Box::default()
}

#[unsafe(no_mangle)]
pub extern "C" fn gambol_game_free(game: Option<Box<Game>>) {
    drop(game);
}

#[unsafe(no_mangle)]
pub extern "C" fn gambol_game_last_error(game: Option<&Game>) -> *const c_char {
    game.map_or(c"the game is null", |game| &game.last_error.0).as_ptr()
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn gambol_game_set_fen(game: Handle, fen: *const c_char) -> c_int {
    let Some(game) = game else { return BAD_ARGUMENT };
    // SAFETY: the header asks for a string.
    match unsafe { text(fen) }.map(|fen| fen.parse::<Position>()) {
        None => game.last_error.set(BAD_ARGUMENT, "the FEN is null"),
        Some(Err(cause)) => game.last_error.set(BAD_BOARD, cause),
        Some(Ok(position)) => {
            game.moves = position.into();
            OK
        }
    }
}

#[unsafe(no_mangle)]
pub extern "C" fn gambol_game_fen(game: Handle) -> *const c_char {
    let Some(game) = game else { return c"".as_ptr() };
    game.fen = CString::new(game.moves.position().to_string()).unwrap_or_default();
    game.fen.as_ptr()
}

#[unsafe(no_mangle)]
pub extern "C" fn gambol_game_is_check(game: Option<&Game>) -> c_int {
    game.is_some_and(|game| game.moves.position().is_check()).into()
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn gambol_game_legal_moves(game: Option<&Game>, moves: *mut MoveText, room: usize) -> usize {
    let Some(position) = game.map(|game| game.moves.position()) else { return 0 };
    let legal = position.legal_moves();
    for (index, &mv) in legal.iter().enumerate().take(if moves.is_null() { 0 } else { room }) {
        // SAFETY: the header asks for room for so many.
        unsafe { moves.add(index).write(write(position, mv)) };
    }
    legal.len()
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn gambol_game_play(game: Handle, mv: *const c_char) -> c_int {
    let Some(game) = game else { return BAD_ARGUMENT };
    // SAFETY: the header asks for a string.
    match unsafe { text(mv) }.map(|mv| game.moves.position().parse_move(&*mv)) {
        None => game.last_error.set(BAD_ARGUMENT, "the move is null"),
        Some(Err(cause)) => game.last_error.set(BAD_MOVE, cause),
        Some(Ok(mv)) => game.moves.play(mv).map_or_else(|cause| game.last_error.set(BAD_MOVE, cause), |()| OK),
    }
}

#[unsafe(no_mangle)]
pub extern "C" fn gambol_game_undo(game: Handle) -> c_int {
    let Some(game) = game else { return BAD_ARGUMENT };
    game.moves.undo().map_or_else(|| game.last_error.set(BAD_MOVE, "there is no move to take back"), |_| OK)
}

#[unsafe(no_mangle)]
pub extern "C" fn gambol_game_search(
    game: Handle,
    depth: u32,
    nodes: u64,
    milliseconds: u32,
    out: Option<&mut MaybeUninit<Found>>,
) -> c_int {
    let Some(game) = game else { return BAD_ARGUMENT };
    let Some(out) = out.filter(|_| (depth, nodes, milliseconds) != (0, 0, 0)) else {
        return game.last_error.set(BAD_ARGUMENT, "the result is null, or there is no limit");
    };
    let mut limits = Limits::new();
    if depth > 0 {
        limits = limits.depth(depth);
    }
    if nodes > 0 {
        limits = limits.nodes(nodes);
    }
    if milliseconds > 0 {
        limits = limits.move_time(Duration::from_millis(milliseconds.into()));
    }
    let report = game.searcher.get_or_insert_with(|| Searcher::new(Neural::new())).search(&game.moves, &limits);
    out.write(Found {
        nodes: report.nodes(),
        centipawns: report.score().centipawns(),
        mate: report.score().mate_moves().unwrap_or(0),
        depth: report.depth(),
        best_move: report.best_move().map(|mv| write(game.moves.position(), mv)).unwrap_or_default(),
    });
    OK
}
