//! A search in another program: its limits, its lines and its answer.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use gambol_engine::{Color, Move, Position, Score};

use super::{Message, Process, Stream, deadline_in};
use crate::{Clock, Fault};

/// The time that an engine has to answer once it is told to stop.
const STOP_TIME: Duration = Duration::from_secs(5);

/// The limits of a search; the first to be reached ends it. With none, it runs until it is stopped.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[must_use]
pub struct Limits {
    pub(super) depth: Option<u32>,
    pub(super) nodes: Option<u64>,
    pub(super) move_time: Option<Duration>,
    pub(super) clocks: Option<[Clock; 2]>,
    pub(super) variations: Option<u32>,
}

impl Limits {
    /// No limit.
    pub fn new() -> Self {
        Self::default()
    }

    /// The greatest depth.
    pub const fn depth(self, plies: u32) -> Self {
        Self { depth: Some(plies), ..self }
    }

    /// The most nodes. CECP cannot join this with a limit of time.
    pub const fn nodes(self, nodes: u64) -> Self {
        Self { nodes: Some(nodes), ..self }
    }

    /// The most time.
    pub const fn move_time(self, time: Duration) -> Self {
        Self { move_time: Some(time), ..self }
    }

    /// The clocks of White and Black.
    pub const fn clocks(self, clocks: [Clock; 2]) -> Self {
        Self { clocks: Some(clocks), ..self }
    }

    /// Asks for the lines of so many best moves, by the engine's option `MultiPV`, in this search alone.
    #[doc(alias = "multi_pv")]
    pub const fn variations(self, count: u32) -> Self {
        Self { variations: Some(count), ..self }
    }

    pub(super) const fn is_endless(&self) -> bool {
        self.depth.is_none() && self.nodes.is_none() && self.move_time.is_none() && self.clocks.is_none()
    }

    pub(super) fn clock(&self, side: Color) -> Option<Clock> {
        self.clocks.map(|clocks| clocks[side.index()])
    }
}

/// How a line's score relates to the true one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Bound {
    /// It is the score.
    #[default]
    Exact,
    /// The true score is at least this: the search failed high.
    Lower,
    /// The true score is at most this: the search failed low.
    Upper,
}

/// A scored line that an engine reports.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
#[doc(alias = "info", alias = "PV")]
pub struct Variation {
    /// Its place among the variations, from 1 for the best.
    pub rank: u32,
    /// Its value for the side to move.
    pub score: Score,
    /// Whether that is only a bound.
    pub bound: Bound,
    /// The iteration that found it.
    pub depth: Option<u32>,
    /// The most plies that the iteration looked ahead.
    pub selective_depth: Option<u32>,
    /// The nodes searched so far.
    pub nodes: Option<u64>,
    /// The time so far, by the engine's own count.
    pub time: Option<Duration>,
    /// Its moves, as far as they are legal.
    pub moves: Vec<Move>,
}

/// How an engine ends a search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Decision {
    /// It chooses this legal move.
    Move(Move),
    /// It has no move to give.
    NoMove,
    /// It resigns.
    Resignation,
    /// It says that it has won.
    WinClaim,
    /// It says that the game is drawn.
    DrawClaim,
}

/// The result of a search.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Answer {
    /// What the engine decided.
    pub decision: Decision,
    /// The reply that it expects.
    pub ponder: Option<Move>,
    /// The last line with an exact score for each rank, the best first. Bounds are left out.
    pub variations: Vec<Variation>,
    /// The most nodes that it reported.
    pub nodes: Option<u64>,
    /// The time from the question to the answer's arrival.
    pub time: Duration,
}

impl Answer {
    /// The move, if the engine chose one.
    pub const fn best_move(&self) -> Option<Move> {
        if let Decision::Move(mv) = self.decision { Some(mv) } else { None }
    }
}

/// What came of waiting for a [`Search`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Update {
    /// The engine reported a line.
    Variation(Variation),
    /// The time passed, and the engine is still thinking.
    Timeout,
    /// The search is over.
    Done(Answer),
}

/// A running search, from [`Process::go`]. Dropping it stops the search.
#[derive(Debug)]
pub struct Search<'a> {
    process: &'a mut Process,
    position: Position,
    started: Instant,
    last_heard: Instant,
    variations: BTreeMap<u32, Variation>,
    nodes: Option<u64>,
    is_stopped: bool,
    outcome: Option<Result<Answer, Fault>>,
}

impl<'a> Search<'a> {
    /// Sends the commands that start it, unless there is no move to search.
    pub(super) fn start(process: &'a mut Process, position: Position, commands: Option<&str>) -> Self {
        process.pipes.set_batching(false);
        let started = Instant::now();
        let mut search = Self {
            process,
            position,
            started,
            last_heard: started,
            variations: BTreeMap::new(),
            nodes: None,
            is_stopped: false,
            outcome: None,
        };
        match commands {
            Some(commands) => search.process.pipes.send(commands),
            None => search.outcome = Some(Ok(search.answer(Decision::NoMove, None))),
        }
        search
    }

    /// Waits at most so long for the next line or the answer. Once the search is over, it gives the answer again.
    ///
    /// # Errors
    /// If the engine crashes, breaks the rules, or complains of an option or a limit.
    pub fn wait(&mut self, timeout: Duration) -> Result<Update, Fault> {
        self.wait_until(deadline_in(timeout))
    }

    /// Tells the engine to answer now.
    pub fn stop(&mut self) {
        if self.outcome.is_some() || self.is_stopped {
            return;
        }
        self.is_stopped = true;
        let stop = self.process.dialect.stop();
        self.process.pipes.send(stop.command);
        if !stop.brings_answer {
            let moves = self.variations.get(&1).map_or(&[][..], |best| &best.moves);
            let decision = moves.first().map_or(Decision::NoMove, |&mv| Decision::Move(mv));
            self.last_heard = Instant::now();
            self.outcome = Some(Ok(self.answer(decision, moves.get(1).copied())));
        }
    }

    /// Waits at most so long for the answer, and then stops the search and takes what it has.
    ///
    /// # Errors
    /// As [`wait`](Self::wait), and [`Fault::Hang`] if the engine does not stop within five seconds.
    pub fn finish(mut self, timeout: Duration) -> Result<Answer, Fault> {
        self.conclude(deadline_in(timeout))
    }

    fn conclude(&mut self, mut deadline: Instant) -> Result<Answer, Fault> {
        let mut is_overdue = false;
        loop {
            match self.wait_until(deadline)? {
                Update::Variation(_) => {}
                Update::Done(answer) => return Ok(answer),
                Update::Timeout if is_overdue => self.outcome = Some(Err(Fault::Hang)),
                Update::Timeout => {
                    self.stop();
                    is_overdue = true;
                    deadline = deadline_in(STOP_TIME);
                }
            }
        }
    }

    pub(super) fn wait_until(&mut self, deadline: Instant) -> Result<Update, Fault> {
        if let Some(outcome) = &self.outcome {
            return outcome.clone().map(Update::Done);
        }
        let update = self.listen(deadline);
        match &update {
            Ok(Update::Done(answer)) => self.outcome = Some(Ok(answer.clone())),
            Ok(_) => {}
            Err(fault) => self.outcome = Some(Err(fault.clone())),
        }
        update
    }

    /// Lets the lines come with the answer, for a caller that has no use for them sooner.
    pub(super) fn batch_lines(&self) {
        self.process.pipes.set_batching(true);
    }

    pub(super) const fn started(&self) -> Instant {
        self.started
    }

    pub(super) const fn last_heard(&self) -> Instant {
        self.last_heard
    }

    fn listen(&mut self, deadline: Instant) -> Result<Update, Fault> {
        while let Some(line) = self.process.pipes.receive(deadline)? {
            let mut message = None;
            if line.stream == Stream::Output {
                self.last_heard = line.at.max(self.started);
                message = self.process.dialect.read(&line.text, &self.position)?;
            }
            match message {
                Some(Message::Variation(variation)) => {
                    self.nodes = self.nodes.max(variation.nodes);
                    if variation.bound == Bound::Exact {
                        self.keep(&variation);
                    }
                    return Ok(Update::Variation(variation));
                }
                Some(Message::Nodes(nodes)) => self.nodes = self.nodes.max(Some(nodes)),
                Some(Message::Decision(decision, ponder)) => return Ok(Update::Done(self.answer(decision, ponder))),
                None => self.process.check_late_complaint(&line.text)?,
            }
        }
        Ok(Update::Timeout)
    }

    fn keep(&mut self, variation: &Variation) {
        self.variations.insert(variation.rank, variation.clone());
        if let Some(ranking) = self.process.dialect.ranking() {
            self.variations = ranking.iter().map(|variation| (variation.rank, variation.clone())).collect();
        }
    }

    fn answer(&self, decision: Decision, ponder: Option<Move>) -> Answer {
        let variations = self.variations.values().cloned().collect();
        Answer { decision, ponder, variations, nodes: self.nodes, time: self.last_heard - self.started }
    }
}

impl Drop for Search<'_> {
    fn drop(&mut self) {
        // After a fault the engine may still be thinking, and its answer must not pass for that of the next search.
        self.process.needs_restart = self.conclude(Instant::now()).is_err();
    }
}

/// The moves that the words name in turn, up to the first that is not legal.
pub(super) fn legal_line<'a>(start: &Position, words: impl IntoIterator<Item = &'a str>) -> Vec<Move> {
    let mut position = start.clone();
    let play = |word| {
        let mv = position.parse_move(word).ok()?;
        position.play_unchecked(mv);
        Some(mv)
    };
    words.into_iter().map_while(play).collect()
}

/// The score of a mate in so many moves, or of being mated if they are not above zero.
pub(super) fn mate_in(moves: i64) -> Score {
    let plies = 2 * moves.unsigned_abs().min(400) as u32;
    if moves > 0 { Score::mate_in_plies(plies - 1) } else { Score::mated_in_plies(plies) }
}

pub(super) fn centipawns(value: i64) -> Score {
    Score::from_centipawns(value.clamp(i32::MIN.into(), i32::MAX.into()) as i32)
}
