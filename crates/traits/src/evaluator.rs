//! The seam between a search and its evaluation.

use gambol_board::{Position, Square, SquareSet};

use crate::{PlayedMove, Score};

/// Judges positions without searching.
///
/// Only [`evaluate`](Self::evaluate) is required. The other methods follow the search through its tree, for
/// evaluators that study the root or update themselves move by move, or tell it what it may assume of the scores.
/// Each search thread owns a clone.
///
/// ```
/// use gambol_board::Position;
/// use gambol_traits::{Evaluation, Evaluator, Score};
///
/// struct Mobility;
///
/// impl Evaluator for Mobility {
///     fn evaluate(&mut self, position: &Position) -> Evaluation {
///         Score::from_centipawns(position.count_moves() as i32).into()
///     }
/// }
///
/// assert_eq!(Mobility.evaluate(&Position::start()).score().centipawns(), 20);
/// ```
pub trait Evaluator {
    /// The value of `position` for the side to move. A search asks only about the position that the calls to
    /// [`make_move`](Self::make_move) and [`pop`](Self::pop) have led to, and need not ask about every one.
    fn evaluate(&mut self, position: &Position) -> Evaluation;

    /// A search begins at `root`. Returns a fingerprint of whatever the scores now depend on besides the position
    /// itself; when it differs from the last, the search stops trusting the scores that it stored before.
    #[inline]
    fn set_root(&mut self, root: &Position) -> u64 {
        let _ = root;
        0
    }

    /// The search plays a move, which may be [`Move::NULL`](gambol_board::Move::NULL).
    #[inline]
    fn make_move(&mut self, played: PlayedMove) {
        let _ = played;
    }

    /// The search takes back the last move.
    #[doc(alias = "unmake_move")]
    #[inline]
    fn pop(&mut self) {}

    /// Whether a move seldom changes the score by much more than what it captures, a pawn being 100. If so, the
    /// search guesses the score where it is far from mattering.
    #[inline]
    fn allows_lazy_evaluation(&self) -> bool {
        false
    }

    /// The score from which an ending is known to be won, and small steps show the way to mate. The search neither
    /// corrects such a score nor fades it towards the fifty-move draw.
    #[inline]
    fn won_ending(&self) -> Option<Score> {
        None
    }
}

/// A score, with hints for move ordering if the evaluator has them. Make one from a [`Score`] with `into`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Evaluation {
    score: Score,
    hanging: [Option<Square>; 2],
    threatened: SquareSet,
}

impl Evaluation {
    /// Adds the squares of the two most valuable enemy pieces that the side to move can win, the better first.
    #[inline]
    #[must_use]
    pub const fn with_hanging(self, hanging: [Option<Square>; 2]) -> Self {
        Self { hanging, ..self }
    }

    /// Adds the squares of the mover's own pieces that the opponent threatens to win.
    #[inline]
    #[must_use]
    pub const fn with_threatened(self, threatened: SquareSet) -> Self {
        Self { threatened, ..self }
    }

    /// The same hints with another score, for evaluators that wrap others.
    #[inline]
    #[must_use]
    pub const fn with_score(self, score: Score) -> Self {
        Self { score, ..self }
    }

    /// The value for the side to move.
    #[inline]
    pub const fn score(self) -> Score {
        self.score
    }

    /// See [`with_hanging`](Self::with_hanging).
    #[inline]
    pub const fn hanging(self) -> [Option<Square>; 2] {
        self.hanging
    }

    /// See [`with_threatened`](Self::with_threatened).
    #[inline]
    pub const fn threatened(self) -> SquareSet {
        self.threatened
    }
}

impl From<Score> for Evaluation {
    #[inline]
    fn from(score: Score) -> Self {
        Self { score, ..Self::default() }
    }
}
