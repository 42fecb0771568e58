//! The search's own scales: values as plain integers, and depths in quarter plies.

use gambol_board::{Move, PieceKind, Position};
use gambol_traits::Score;

/// One ply of depth. Extensions may be any number of quarters.
pub const PLY: i32 = 4;
/// The longest line, extensions and quiescence included.
pub const MAX_PLY: usize = 128;

pub const DRAW: i32 = 0;
/// The most that an evaluation can say.
pub const MAX_EVALUATION: i32 = 28_000;
/// A win by tablebase at the root. Like a mate, it is worth one less for each ply of distance.
pub const TABLEBASE_WIN: i32 = 29_000;
pub const MATE: i32 = 32_000;
pub const INFINITE: i32 = MATE + 1;
/// Stands where a position has no static evaluation.
pub const UNKNOWN: i32 = i16::MIN as i32;

const SLOWEST_MATE: i32 = MATE - 1_000;

pub const fn mated_at(ply: usize) -> i32 {
    ply as i32 - MATE
}

pub const fn is_win(value: i32) -> bool {
    value > MAX_EVALUATION
}

pub const fn is_loss(value: i32) -> bool {
    value < -MAX_EVALUATION
}

pub const fn is_decisive(value: i32) -> bool {
    is_win(value) || is_loss(value)
}

/// Adds to a value, unless it is or would become decisive.
pub const fn shifted(value: i32, by: i32) -> i32 {
    if is_decisive(value) || is_decisive(value + by) { value } else { value + by }
}

/// The table counts the distance to a win from the position; the search counts it from the root.
pub fn to_tt(value: i32, ply: usize) -> i16 {
    (if is_decisive(value) { value + value.signum() * ply as i32 } else { value }) as i16
}

pub fn from_tt(stored: i16, ply: usize) -> i32 {
    let value = i32::from(stored);
    if is_decisive(value) { value - value.signum() * ply as i32 } else { value }
}

pub fn to_score(value: i32) -> Score {
    let plies = (MATE - value.abs()).max(0) as u32;
    match value {
        SLOWEST_MATE.. => Score::mate_in_plies(plies),
        _ if value <= -SLOWEST_MATE => Score::mated_in_plies(plies),
        _ => Score::from_centipawns(value),
    }
}

/// Reductions are summed in this many parts of a ply.
pub const FINE_PLY: i32 = 1024;

/// Fail firm: draws a value above beta back towards it by so many percent, since a shallow search overshoots.
#[inline(always)]
pub fn fail_firm(value: i32, beta: i32, percent: i32) -> i32 {
    let excess = if is_decisive(value) || is_decisive(beta) { 0 } else { (value - beta).max(0) };
    value - excess * percent / 100
}

/// The exchange value of what a move takes.
#[inline(always)]
pub fn victim_value(position: &Position, mv: Move) -> i32 {
    position.captured_kind(mv).map_or(0, PieceKind::exchange_value)
}

/// Whether a move neither captures nor promotes.
#[inline(always)]
pub fn is_quiet(position: &Position, mv: Move) -> bool {
    !position.is_capture(mv) && mv.promotion().is_none()
}
