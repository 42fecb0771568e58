//! Judging a game: each move's error with its reason, and each player's accuracy.
//!
//! ```
//! use gambol_analysis::review::{Mistake, Review};
//! use gambol_engine::{Color, Request, Session, search::Searcher};
//!
//! let mut session = Session::builder("Mine", Searcher::new(gambol_nnue::Neural::default())).build();
//! let mut game: gambol_formats::pgn::Game = "1. f3 e5 2. g4 Qh4# 0-1".parse()?;
//! let review = Review::of(&game.replay()?, &mut session, &Request::to_depth(5), || {})?;
//! assert_eq!(review.moves()[2].mistake, Some(Mistake::Blunder));
//! assert_eq!(review.moves()[2].reason.as_deref(), Some("It allows mate by Qh4#."));
//! assert!(review.accuracy(Color::White) < review.accuracy(Color::Black));
//! review.annotate(&mut game);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod accuracy;
mod notes;
mod reasons;

use std::fmt;

use gambol_board::{Color, Game, Move, Position};
use gambol_formats::Opening;
use gambol_traits::Score;

pub use self::accuracy::winning_percent;
use self::reasons::{Opinion, Reasoner};
use gambol_engine::{Request, SearchError, Session};

const BETTER_LINE_PLIES: usize = 6;

/// How bad a move is. It displays as a word in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Mistake {
    /// It loses 5 points of the mover's [winning percentage](winning_percent): `?!`.
    Inaccuracy,
    /// It loses 10: `?`.
    Mistake,
    /// It loses 15: `??`.
    Blunder,
}

impl Mistake {
    /// From the least to the worst.
    pub const ALL: [Self; 3] = [Self::Inaccuracy, Self::Mistake, Self::Blunder];

    fn of_loss(points: f64) -> Option<Self> {
        Self::ALL.into_iter().zip([5.0, 10.0, 15.0]).rfind(|&(_, least)| points >= least).map(|(mistake, _)| mistake)
    }

    /// Its mark after a move.
    pub const fn symbol(self) -> &'static str {
        ["?!", "?", "??"][self as usize]
    }
}

impl fmt::Display for Mistake {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["inaccuracy", "mistake", "blunder"][*self as usize])
    }
}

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
    /// Why, as a sentence. There is none unless it can be shown on the board.
    pub reason: Option<String>,
    /// What to play in place of a mistake.
    pub better_line: Vec<Move>,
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
    /// Searches every position within `request`, and calls `progress` after each. The session's own game stays.
    ///
    /// # Errors
    /// As [`Session::analyse`].
    pub fn of(
        game: &Game,
        session: &mut Session,
        request: &Request,
        mut progress: impl FnMut(),
    ) -> Result<Self, SearchError> {
        let (mut rest, mut opinions) = (game.clone(), Vec::new());
        session.forget();
        // From the end, so that hindsight helps.
        loop {
            let report = session.analyse(&rest, request)?.report;
            let line = report.lines().first().map(|line| line.moves().to_vec()).unwrap_or_default();
            let score =
                if rest.outcome().is_some_and(|end| end.winner.is_none()) { Score::ZERO } else { report.score() };
            opinions.push(Opinion { position: rest.position().clone(), score, line });
            progress();
            if rest.undo().is_none() {
                break;
            }
        }
        opinions.reverse();
        let mut reasoner = Reasoner::default();
        let judge = |([before, after], mv): (&[Opinion; 2], Move)| {
            let loss = winning_percent(before.score) - winning_percent(-after.score);
            let mistake = Mistake::of_loss(loss).filter(|_| before.line.first().is_some_and(|&best| best != mv));
            let better = before.line.iter().copied().take(mistake.map_or(0, |_| BETTER_LINE_PLIES));
            let reason = mistake.and_then(|_| reasoner.reason(before, mv, after));
            Verdict { position: before.position.clone(), mv, mistake, reason, better_line: better.collect() }
        };
        Ok(Self {
            annotator: session.name().to_owned(),
            moves: opinions.array_windows().zip(game.moves()).map(judge).collect(),
            scores: opinions.iter().map(Opinion::for_white).collect(),
            opening: Opening::of(game.start(), game.moves()),
        })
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
        accuracy::of(&self.scores, self.moves.first()?.position.side_to_move(), side)
    }

    /// How many such mistakes a side made.
    pub fn count(&self, side: Color, mistake: Mistake) -> usize {
        self.moves.iter().filter(|own| own.position.side_to_move() == side && own.mistake == Some(mistake)).count()
    }

    /// A side's accuracy and mistakes in words: `accuracy 91%, 1 inaccuracy, 0 mistakes, 2 blunders`.
    pub fn summary(&self, side: Color) -> Option<String> {
        let counted = |(mistake, plural)| match self.count(side, mistake) {
            1 => format!("1 {mistake}"),
            count => format!("{count} {plural}"),
        };
        let counts: Vec<_> =
            Mistake::ALL.into_iter().zip(["inaccuracies", "mistakes", "blunders"]).map(counted).collect();
        Some(format!("accuracy {:.0}%, {}", self.accuracy(side)?, counts.join(", ")))
    }
}
