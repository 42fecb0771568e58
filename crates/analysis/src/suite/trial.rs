//! Judging a search against a test position.

use std::fmt;
use std::time::Duration;

use gambol_board::{Game, Move};
use gambol_formats::epd::Record;
use gambol_traits::Score;

use gambol_engine::text::printable;
use gambol_engine::{Event, Request, SearchError, Session};

/// One position of a test suite, searched by a [`Session`] that is shown only the position.
///
/// A record that gives a mate distance is solved by a mate at least as fast, or by being mated no sooner. Any other is
/// solved by a move that is in `bm`, or has the most points, and is not in `am`.
///
/// ```
/// use gambol_analysis::Trial;
/// use gambol_engine::Request;
///
/// let mut trial = Trial::new("6k1/5ppp/8/8/8/8/8/R3K3 w - - bm Ra8;".parse()?).expect("a task");
/// trial.run(&mut gambol::session(), Request::to_depth(3))?;
/// assert!(trial.solved_at().is_some());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Trial {
    record: Record,
    found: Option<(Move, Score)>,
    solved_at: Option<Duration>,
}

impl Trial {
    /// A trial of this record, if it says what to find.
    pub fn new(record: Record) -> Option<Self> {
        let has_task = record.mate_moves().is_some()
            || !record.best_moves().is_empty()
            || !record.avoid_moves().is_empty()
            || !record.points().is_empty();
        has_task.then_some(Self { record, found: None, solved_at: None })
    }

    /// Gives the session the position, with nothing remembered from others, and asks for its best move.
    pub fn start(&self, session: &mut Session, mut request: Request) {
        session.forget();
        session.set_game(Game::new(self.record.position().clone()));
        request.analysis = true;
        session.ask(request);
    }

    /// [Starts](Self::start) the trial, and waits for its end.
    ///
    /// # Errors
    /// If the session has trouble.
    pub fn run(&mut self, session: &mut Session, request: Request) -> Result<(), SearchError> {
        self.start(session, request);
        while let Some(event) = session.wait() {
            match event {
                Event::Trouble(cause) => return Err(SearchError(cause)),
                event if self.observe(&event) => break,
                _ => {}
            }
        }
        Ok(())
    }

    /// Follows the session's events, and tells whether this one ends the trial.
    pub fn observe(&mut self, event: &Event) -> bool {
        if let Event::Thought(thought) = event
            && let Some(line) = thought.lines.first()
        {
            self.found = line.moves().first().map(|&mv| (mv, line.score()));
            let is_solved = self.found.is_some_and(|(mv, score)| self.is_solution(mv, score));
            self.solved_at = is_solved.then(|| self.solved_at.unwrap_or(thought.report.elapsed()));
        }
        matches!(event, Event::Answer(_))
    }

    fn is_solution(&self, mv: Move, score: Score) -> bool {
        if let Some(wanted) = self.record.mate_moves() {
            return score.mate_moves().is_some_and(|found| found.signum() == wanted.signum() && found <= wanted);
        }
        let best = self.record.best_moves();
        let (points, most) = self.points_for(Some(mv));
        let is_best = if best.is_empty() { points == most } else { best.contains(&mv) };
        is_best && !self.record.avoid_moves().contains(&mv)
    }

    fn points_for(&self, mv: Option<Move>) -> (u32, u32) {
        let list = self.record.points();
        let earned = list.iter().find(|&&(listed, _)| Some(listed) == mv).map_or(0, |&(_, points)| points);
        (earned, list.iter().map(|&(_, points)| points).max().unwrap_or(0))
    }

    /// The record.
    pub const fn record(&self) -> &Record {
        &self.record
    }

    /// The search's move and score.
    pub const fn found(&self) -> Option<(Move, Score)> {
        self.found
    }

    /// The time from which the search held a solution to the end, if it did.
    pub const fn solved_at(&self) -> Option<Duration> {
        self.solved_at
    }

    /// The points that the move earns, and the most that there are; both are 0 if the record lists none.
    pub fn points(&self) -> (u32, u32) {
        self.points_for(self.found.map(|(mv, _)| mv))
    }
}

impl fmt::Display for Trial {
    /// One line: found or missed, the move, the score, the time to the solution and the record's name.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let san = self.found.map_or_else(|| "-".to_owned(), |(mv, _)| self.record.position().san(mv));
        let score = self.found.map(|(_, score)| score).unwrap_or_default();
        let time = self.solved_at.map(|time| format!("{:.3}s", time.as_secs_f64())).unwrap_or_default();
        let name = self.record.id().map_or_else(|| format!("line {}", self.record.line()), printable);
        write!(
            f,
            "{:6} {san:7} {score:>7} {time:>8}  {name}",
            if self.solved_at.is_some() { "found" } else { "missed" }
        )
    }
}
