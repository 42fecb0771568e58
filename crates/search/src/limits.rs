//! What a search is asked to do, and when it must end.

use std::time::Duration;

use gambol_board::{Move, Position};

/// The bounds of one search. It ends at whichever it meets first; with none, it runs until stopped.
///
/// ```
/// use std::time::Duration;
/// use gambol_search::{Limits, TimeControl};
///
/// let blitz = TimeControl::new(Duration::from_secs(180)).increment(Duration::from_secs(2));
/// let limits = Limits::new().time_control(blitz).depth(20);
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[must_use]
pub struct Limits {
    pub(crate) depth: Option<u32>,
    pub(crate) nodes: Option<u64>,
    pub(crate) mate: Option<u32>,
    pub(crate) move_time: Option<Duration>,
    pub(crate) time_control: Option<TimeControl>,
    pub(crate) overhead: Duration,
    pub(crate) nodes_per_second: Option<u64>,
    pub(crate) multi_pv: usize,
    pub(crate) margin: Option<u16>,
    pub(crate) root_moves: Vec<Move>,
    pub(crate) bonuses: Vec<(Move, i32)>,
}

impl Limits {
    /// No limit.
    pub fn new() -> Self {
        Self::default()
    }

    /// Ends after the iteration of this many plies.
    pub fn depth(self, plies: u32) -> Self {
        Self { depth: Some(plies), ..self }
    }

    /// Ends after this many nodes. A node is a move made.
    pub fn nodes(self, nodes: u64) -> Self {
        Self { nodes: Some(nodes), ..self }
    }

    /// Ends on finding a mate in at most this many moves. Half the nodes go to a proof-number search for it, which may
    /// take up to 160 MB.
    pub fn mate(self, moves: u32) -> Self {
        Self { mate: Some(moves), ..self }
    }

    /// Ends after this time, less the overhead.
    pub fn move_time(self, time: Duration) -> Self {
        Self { move_time: Some(time), ..self }
    }

    /// Lets the search choose how much of its clock to spend.
    pub fn time_control(self, control: TimeControl) -> Self {
        Self { time_control: Some(control), ..self }
    }

    /// The time that each move loses outside the search, in the interface or on the network.
    pub fn overhead(self, overhead: Duration) -> Self {
        Self { overhead, ..self }
    }

    /// Counts time in nodes at this rate, not on the clock, so that timed play can be repeated. 0 means the clock.
    pub fn nodes_per_second(self, rate: u64) -> Self {
        Self { nodes_per_second: (rate > 0).then_some(rate), ..self }
    }

    /// Finds the best line for each of this many moves.
    pub fn multi_pv(self, lines: usize) -> Self {
        Self { multi_pv: lines, ..self }
    }

    /// Of those lines, finds only the ones within so many centipawns of the best, which takes much less time.
    pub fn multi_pv_margin(self, centipawns: u16) -> Self {
        Self { margin: Some(centipawns), ..self }
    }

    /// Searches only these moves at the root. If none of them is legal, it searches all.
    pub fn root_moves(self, moves: impl IntoIterator<Item = Move>) -> Self {
        Self { root_moves: moves.into_iter().collect(), ..self }
    }

    /// Ranks these root moves as if they were so many centipawns better, from 0 to 1000. It costs no time, and the
    /// scores that are reported leave it out.
    pub fn favouring(self, bonuses: impl IntoIterator<Item = (Move, i32)>) -> Self {
        Self { bonuses: bonuses.into_iter().map(|(mv, bonus)| (mv, bonus.clamp(0, 1000))).collect(), ..self }
    }

    /// The legal moves that are to be searched at this root.
    pub fn moves_to_search(&self, root: &Position) -> Vec<Move> {
        let mut moves = root.legal_moves().to_vec();
        let is_named = |mv: &Move| self.root_moves.contains(mv);
        if moves.iter().any(is_named) {
            moves.retain(is_named);
        }
        moves
    }

    /// How many lines are wanted: at least one.
    pub fn lines(&self) -> usize {
        self.multi_pv.max(1)
    }
}

/// The clock of the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct TimeControl {
    pub(crate) remaining: Duration,
    pub(crate) increment: Duration,
    pub(crate) moves_to_go: Option<u32>,
}

impl TimeControl {
    /// This much time for the rest of the game.
    pub const fn new(remaining: Duration) -> Self {
        Self { remaining, increment: Duration::ZERO, moves_to_go: None }
    }

    /// The time on the clock.
    pub const fn remaining(self) -> Duration {
        self.remaining
    }

    /// The time added after each move.
    pub const fn increment(self, increment: Duration) -> Self {
        Self { increment, ..self }
    }

    /// The moves, this one included, until the clock is refilled. 0 means never.
    pub const fn moves_to_go(self, moves: u32) -> Self {
        Self { moves_to_go: if moves == 0 { None } else { Some(moves) }, ..self }
    }
}
