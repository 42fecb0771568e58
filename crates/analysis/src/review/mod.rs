//! Judging a game: each move's error with its reason, and each player's accuracy.
//!
//! ```
//! use gambol_analysis::review::{Mistake, Review};
//! use gambol_engine::{Color, Request};
//!
//! let mut game: gambol_formats::pgn::Game = "1. f3 e5 2. g4 Qh4# 0-1".parse()?;
//! let review = Review::of(&game.replay()?, &mut gambol::session(), &Request::to_depth(5), || {})?;
//! assert_eq!(review.moves()[2].mistake, Some(Mistake::Blunder));
//! assert_eq!(review.moves()[2].comment().as_deref(), Some("Blunder. It allows mate by 2... Qh4#."));
//! assert!(review.accuracy(Color::White) < review.accuracy(Color::Black));
//! review.annotate(&mut game);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod accuracy;
mod analyst;
mod line;
mod mistake;
mod notes;
mod phase;
mod reason;

use gambol_board::{Color, Game, Move, Position};
use gambol_engine::{Request, SearchError, Session};
use gambol_formats::Opening;
use gambol_traits::Score;

pub use self::accuracy::winning_percent;
use self::analyst::Analyst;
pub use self::mistake::Mistake;
pub(crate) use self::notes::without_own_notes;
pub use self::phase::Phase;
pub use self::reason::{Reason, Theme};

/// What the engine makes of one move.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Verdict {
    /// The position before it.
    pub position: Position,
    /// The move.
    pub mv: Move,
    /// How bad it is, if at all.
    pub mistake: Option<Mistake>,
    /// Why it is a mistake. There is none unless one of the two lines shows it.
    pub reason: Option<Reason>,
    /// What to play in place of a mistake.
    pub better_line: Vec<Move>,
    /// How to answer a mistake, from the opponent's reply on.
    pub refutation: Vec<Move>,
}

impl Verdict {
    /// The mistake and its reason, as sentences: `Blunder. It allows mate by 2... Qh4#.`
    pub fn comment(&self) -> Option<String> {
        let word = self.mistake?.sentence();
        Some(match &self.reason {
            Some(reason) => format!("{word} {reason}"),
            None => word.to_owned(),
        })
    }

    /// Who made the move.
    pub const fn mover(&self) -> Color {
        self.position.side_to_move()
    }
}

/// A game as the engine sees it. See the [module](self) for an example.
#[derive(Clone, Debug)]
pub struct Review {
    annotator: String,
    scores: Vec<Score>,
    moves: Vec<Verdict>,
    opening: Option<Opening>,
}

impl Review {
    /// Searches every position within `request`, and calls `progress` for each move. A move that looks like a mistake
    /// gets a deeper search, and its lines are followed, so that the whole takes about twice as long as that. The
    /// session's own game stays.
    ///
    /// # Errors
    /// As [`Session::analyse`].
    pub fn of(
        game: &Game,
        session: &mut Session,
        request: &Request,
        progress: impl FnMut(),
    ) -> Result<Self, SearchError> {
        let annotator = session.name().to_owned();
        let (scores, moves) = Analyst::new(game, session, request).judge(progress)?;
        Ok(Self { annotator, scores, moves, opening: Opening::of(game.start(), game.moves()) })
    }

    /// White's score in each position, from the first to the last.
    pub fn scores(&self) -> &[Score] {
        &self.scores
    }

    /// One for each move.
    pub fn moves(&self) -> &[Verdict] {
        &self.moves
    }

    /// The opening, if it has a name.
    pub const fn opening(&self) -> Option<Opening> {
        self.opening
    }

    /// From 0 to 100, as Lichess defines it; none if the side made no move.
    pub fn accuracy(&self, side: Color) -> Option<f64> {
        accuracy::of(&self.scores, side, |ply| self.moves[ply].mover() == side)
    }

    /// The [accuracy](Self::accuracy) of a side's moves in one phase of the game.
    pub fn accuracy_in(&self, phase: Phase, side: Color) -> Option<f64> {
        let counts = |verdict: &Verdict| verdict.mover() == side && Phase::of(&verdict.position) == phase;
        accuracy::of(&self.scores, side, |ply| counts(&self.moves[ply]))
    }

    /// The points of [winning percentage](winning_percent) that the move with this index costs its player.
    ///
    /// # Panics
    /// If there is no such move.
    pub fn loss(&self, index: usize) -> f64 {
        let for_white = winning_percent(self.scores[index]) - winning_percent(self.scores[index + 1]);
        let loss = if self.moves[index].mover() == Color::White { for_white } else { -for_white };
        loss.max(0.0)
    }

    /// How many such mistakes a side made.
    pub fn count(&self, side: Color, mistake: Mistake) -> usize {
        self.moves.iter().filter(|verdict| verdict.mover() == side && verdict.mistake == Some(mistake)).count()
    }

    /// A side's accuracy and mistakes in words: `accuracy 91%, 1 inaccuracy, 0 mistakes, 2 blunders`.
    pub fn summary(&self, side: Color) -> Option<String> {
        let counts = Mistake::ALL.map(|mistake| mistake.counted(self.count(side, mistake)));
        Some(format!("accuracy {:.0}%, {}", self.accuracy(side)?, counts.join(", ")))
    }
}
