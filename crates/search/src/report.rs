//! What a search has found.

use std::time::Duration;

use gambol_board::{Move, Position};
use gambol_traits::Score;

/// Hears from a search as it deepens. A closure that takes a `&Report` is one.
///
/// ```
/// use gambol_board::Game;
/// use gambol_search::{Handle, Limits, Report, Searcher};
///
/// let (mut searcher, mut depths) = (Searcher::new(gambol_eval::Rebel::new()), Vec::new());
/// let mut observer = |report: &Report| depths.push(report.depth());
/// searcher.search_with(&Game::default(), &Limits::new().depth(3), &Handle::new(), &mut observer);
/// assert_eq!(depths, [1, 2, 3]);
/// ```
pub trait Observer {
    /// An iteration has ended. The last call gives the report that the search returns.
    fn iteration(&mut self, report: &Report);
}

impl<F: FnMut(&Report)> Observer for F {
    fn iteration(&mut self, report: &Report) {
        self(report);
    }
}

/// What a line's score says about its value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Bound {
    /// It is the value, as deep as the search went. A mate comes with its whole line.
    Exact,
    /// The value is at least this: the search ended while the move was proving better than expected, or it has a mate
    /// by then but not its whole line.
    Lower,
    /// The value is at most this: the mover is mated by then, but the search does not have the whole line.
    Upper,
}

/// The best play found after one root move.
#[derive(Clone, Debug, PartialEq, Eq)]
#[doc(alias = "PV")]
pub struct Line {
    pub(crate) moves: Vec<Move>,
    pub(crate) score: Score,
    pub(crate) bound: Bound,
    pub(crate) depth: u32,
    pub(crate) selective_depth: u32,
}

impl Line {
    /// A line for the report of a search of your own: legal moves from the root, at least one.
    pub fn new(moves: Vec<Move>, score: Score, depth: u32) -> Self {
        Self { selective_depth: depth.max(moves.len() as u32), moves, score, bound: Bound::Exact, depth }
    }

    /// The principal variation. It is legal, has at least one move, and stops where a draw could be claimed.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// Its value for the side to move at the root.
    pub const fn score(&self) -> Score {
        self.score
    }

    /// Whether the score is exact.
    pub const fn bound(&self) -> Bound {
        self.bound
    }

    /// The iteration that found it.
    pub const fn depth(&self) -> u32 {
        self.depth
    }

    /// The most plies that the iteration looked ahead on a principal variation.
    pub const fn selective_depth(&self) -> u32 {
        self.selective_depth
    }
}

/// The result of a search, or of its iterations so far.
///
/// ```
/// use gambol_board::Game;
/// use gambol_search::{Limits, Searcher};
///
/// let game = Game::default();
/// let report = Searcher::new(gambol_eval::Rebel::new()).search(&game, &Limits::new().depth(5).multi_pv(3));
/// for line in report.lines() {
///     println!("{} {}", game.position().san(line.moves()[0]), line.score());
/// }
/// assert_eq!(report.lines().len(), 3);
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Report {
    pub(crate) lines: Vec<Line>,
    pub(crate) score: Score,
    pub(crate) nodes: u64,
    pub(crate) elapsed: Duration,
    pub(crate) table_fill_per_mille: u32,
    pub(crate) tablebase_hits: u64,
}

impl Report {
    /// A report for a search of your own, with the best line first. [`TimeManager`](crate::TimeManager) also makes one.
    pub fn new(lines: Vec<Line>, nodes: u64, elapsed: Duration) -> Self {
        Self { score: lines.first().map(Line::score).unwrap_or_default(), lines, nodes, elapsed, ..Self::default() }
    }

    /// The report for a position with no legal move.
    pub fn without_moves(position: &Position) -> Self {
        Self { score: if position.is_check() { Score::mated_in_plies(0) } else { Score::ZERO }, ..Self::default() }
    }

    /// The move to play; there is one whenever a move is legal.
    pub fn best_move(&self) -> Option<Move> {
        self.lines.first()?.moves.first().copied()
    }

    /// The reply expected to the best move.
    pub fn ponder_move(&self) -> Option<Move> {
        self.lines.first()?.moves.get(1).copied()
    }

    /// The value of the position for the side to move.
    pub const fn score(&self) -> Score {
        self.score
    }

    /// The depth of the best line; 0 if no move is legal.
    pub fn depth(&self) -> u32 {
        self.lines.first().map_or(0, Line::depth)
    }

    /// As many lines as were asked for and there are moves within any margin, the best first.
    pub fn lines(&self) -> &[Line] {
        &self.lines
    }

    /// The moves made by all threads.
    pub const fn nodes(&self) -> u64 {
        self.nodes
    }

    /// The time since the search began.
    pub const fn elapsed(&self) -> Duration {
        self.elapsed
    }

    /// The share of the transposition table that this search has written, in thousandths.
    pub const fn table_fill_per_mille(&self) -> u32 {
        self.table_fill_per_mille
    }

    /// The positions that the tablebase answered.
    pub const fn tablebase_hits(&self) -> u64 {
        self.tablebase_hits
    }
}
