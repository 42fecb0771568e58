//! The seam between a search and endgame tablebases.

use alloc::string::String;
use alloc::vec::Vec;

use gambol_board::{Game, Move, Position};

/// The result with best play for the side to move, under the fifty-move rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Wdl {
    /// It loses.
    Loss,
    /// It draws, perhaps only by the fifty-move rule.
    Draw,
    /// It wins.
    Win,
}

/// What the tables say about the root of a search.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct RootVerdict {
    /// The result, given the moves already counted towards the fifty and the positions that have stood twice.
    pub wdl: Wdl,
    /// The moves that keep that result, such that playing any of them each time realises a win.
    pub moves: Vec<Move>,
}

impl RootVerdict {
    /// A verdict with these moves.
    pub const fn new(wdl: Wdl, moves: Vec<Move>) -> Self {
        Self { wdl, moves }
    }
}

/// Perfect knowledge of endings with few pieces. All the threads of a search share one.
///
/// ```
/// use gambol_board::{PieceKind, Position};
/// use gambol_traits::{Tablebase, Wdl};
///
/// struct LoneKnight;
///
/// impl Tablebase for LoneKnight {
///     fn max_men(&self) -> u32 {
///         3
///     }
///
///     fn probe(&self, position: &Position) -> Option<Wdl> {
///         (position.by_kind(PieceKind::Knight).len() == 1).then_some(Wdl::Draw)
///     }
/// }
///
/// assert_eq!(LoneKnight.probe(&"4k3/8/8/8/8/8/8/4KN2 w".parse().unwrap()), Some(Wdl::Draw));
/// ```
pub trait Tablebase: Send + Sync {
    /// The most pieces, kings included, of any position that it knows.
    fn max_men(&self) -> u32;

    /// The result of a position with no castling rights whose halfmove clock is zero, if it is known.
    fn probe(&self, position: &Position) -> Option<Wdl>;

    /// The result of the game's position and the moves worth searching, if they are known.
    fn probe_root(&self, game: &Game) -> Option<RootVerdict> {
        let _ = game;
        None
    }

    /// Why probes have failed since the last call, as messages for the user.
    fn take_faults(&self) -> Vec<String> {
        Vec::new()
    }
}
