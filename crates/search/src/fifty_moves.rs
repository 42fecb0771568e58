//! Seeing the fifty-move rule coming.

use gambol_board::PieceKind::{Bishop, King, Knight, Pawn};
use gambol_board::{Color, Move, Position};

/// In plies.
pub const FIFTY_MOVES: i32 = 100;
/// From this count on, the table keeps a position's results apart by the count, in steps of eight plies.
const MATTERS_FROM: usize = 40;
/// From this one on it keeps them apart ply by ply.
const IS_NEAR_FROM: usize = 80;

/// What each count adds to a position's key.
static COUNT_KEYS: [u64; FIFTY_MOVES as usize + 1] = {
    let mut keys = [0; FIFTY_MOVES as usize + 1];
    let mut count = MATTERS_FROM;
    while count < keys.len() {
        let step = if count < IS_NEAR_FROM { count / 8 } else { count };
        keys[count] = (step as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        count += 1;
    }
    keys
};

#[inline(always)]
fn count_key(count: u32) -> u64 {
    COUNT_KEYS[count.min(FIFTY_MOVES as u32) as usize]
}

/// The key under which a position is stored, so that a win found with time to spare does not stand where time is short.
#[inline(always)]
pub fn tt_key(position: &Position) -> u64 {
    position.key() ^ count_key(position.halfmove_clock())
}

/// The same after a move, good enough to prefetch by.
#[inline(always)]
pub fn likely_tt_key_after(position: &Position, mv: Move) -> u64 {
    let key = position.likely_key_after(mv);
    let count = position.halfmove_clock() + 1;
    if count < MATTERS_FROM as u32 || position.is_capture(mv) || position.moved_kind(mv) == Pawn {
        key
    } else {
        key ^ count_key(count)
    }
}

/// Whether the rule has drawn the game, or must.
#[inline(always)]
pub fn is_drawn(position: &Position) -> bool {
    /// The most that [`least_plies_to_mate`] gives.
    const FARTHEST: i32 = 7;
    let plies_left = FIFTY_MOVES - position.halfmove_clock() as i32;
    if plies_left >= FARTHEST {
        false
    } else if plies_left <= 0 {
        !position.is_checkmate()
    } else {
        least_plies_to_mate(position).is_some_and(|plies| plies > plies_left)
    }
}

/// Against a bare king, with no pawn to move and no piece to spare, nothing resets the count, and the mate can only
/// come on the edge. These endings have the widest trees, which a search would take long to exhaust.
#[cold]
fn least_plies_to_mate(position: &Position) -> Option<i32> {
    let weak = Color::ALL.into_iter().find(|&side| !position.by_color(side).has_several())?;
    let men = position.occupied() - position.by_kind(King);
    let minors = position.by_kind(Knight) | position.by_kind(Bishop);
    let most = if men == minors { 2 } else { 1 };
    if men.len() > most || men.intersects(position.by_kind(Pawn)) {
        return None;
    }
    let king = position.king(weak);
    let to_edge = king.file().min(7 - king.file()).min(king.rank()).min(7 - king.rank());
    Some(2 * i32::from(to_edge) + i32::from(position.side_to_move() != weak))
}
