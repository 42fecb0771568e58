//! What Gambol's other crates share with this one. It is no API, and may change in any release.

pub use crate::dispatch::{Instructions, Job, Kind, Set};
pub use crate::excerpt::excerpt;
pub use crate::notation::quick::QuickSan;
pub use crate::placement::attack_board::Lines;
pub use crate::placement::hanging::{WorstTwo, exchange_loss};
pub use crate::position::replay::Replay;

/// The position of a set-up that may have faults. Its pieces, attacks, keys and FEN can be read, but it has no moves to
/// generate or play.
pub fn unchecked_position(setup: &crate::Setup) -> crate::Position {
    crate::Position::from_valid(setup)
}

/// The move between two squares that neither castles, captures en passant nor promotes. It may be illegal.
#[inline]
pub const fn plain_move(from: crate::Square, to: crate::Square) -> crate::Move {
    crate::Move::plain(from, to)
}
