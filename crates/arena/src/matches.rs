//! Many pairs of games, several at a time.

use std::ops::ControlFlow;
use std::sync::{Mutex, PoisonError};
use std::thread;

use gambol_engine::{Color, Position};

use crate::game::Rules;
use crate::openings::Openings;
use crate::{Contestant, Fault, Pace, Pair};

type Engines = [Box<dyn Contestant>; 2];

/// The conditions of a match. Each opening is played with both colours, and none is used twice: when the book runs
/// out, random moves are added. The [crate's example](crate) shows it in use.
#[derive(Clone, Debug)]
#[must_use]
pub struct Match {
    rules: Rules,
    book: Vec<Position>,
    seed: u64,
    jobs: usize,
}

impl Match {
    /// One game at a time from six random plies, with adjudication.
    pub const fn new(pace: Pace) -> Self {
        Self { rules: Rules { pace, adjudicates: true }, book: Vec::new(), seed: 0, jobs: 1 }
    }

    /// The positions to open from.
    pub fn openings(self, book: Vec<Position>) -> Self {
        Self { book, ..self }
    }

    /// For the order of the openings and their random moves.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// The games played at once.
    pub fn jobs(self, jobs: usize) -> Self {
        Self { jobs: jobs.max(1), ..self }
    }

    /// Whether a game ends once both engines' scores agree on its result.
    pub fn adjudicating(self, adjudicates: bool) -> Self {
        Self { rules: Rules { adjudicates, ..self.rules }, ..self }
    }

    /// Plays so many pairs, or until `take` breaks. `start` makes engine 0 or 1 for each job, and again after a fault,
    /// which loses that engine the game.
    ///
    /// # Errors
    /// If an engine cannot be started or set up.
    pub fn play(
        &self,
        pairs: u64,
        start: impl Fn(usize) -> Result<Box<dyn Contestant>, Fault> + Sync,
        mut take: impl FnMut(&Pair) -> ControlFlow<()> + Send,
    ) -> Result<(), Fault> {
        self.play_prepared(0..pairs, start, |_| ((), Vec::new()), |(), pair| take(pair))
    }

    /// `prepare` gives each pair a note for `take`, and options with a value for each engine.
    pub(crate) fn play_prepared<T>(
        &self,
        pairs: std::ops::Range<u64>,
        start: impl Fn(usize) -> Result<Box<dyn Contestant>, Fault> + Sync,
        prepare: impl Fn(u64) -> (T, Vec<(String, [String; 2])>) + Sync,
        take: impl FnMut(T, &Pair) -> ControlFlow<()> + Send,
    ) -> Result<(), Fault> {
        let openings = Openings::new(self.book.clone(), self.seed).skip(pairs.start as usize);
        let (schedule, take) = (Mutex::new(Some(pairs.zip(openings))), Mutex::new(Some(take)));
        let schedule = || schedule.lock().unwrap_or_else(PoisonError::into_inner);
        let next = || schedule().as_mut()?.next();
        let work = || {
            let mut engines: Engines = [start(0)?, start(1)?];
            while let Some((number, opening)) = next() {
                let (note, options) = prepare(number);
                let mut play = |side| {
                    for (name, values) in &options {
                        engines
                            .iter_mut()
                            .zip(values)
                            .try_for_each(|(engine, value)| engine.set_option(name, value))?;
                    }
                    let mut game = self.rules.play(&mut engines, side, &opening);
                    game.pgn.set_tag("Round", &format!("{}.{}", number + 1, side.index() + 1));
                    match &game.fault {
                        Some((_, fault @ Fault::Setup(_))) => return Err(fault.clone()),
                        Some((index, _)) => engines[*index] = start(*index)?,
                        None => {}
                    }
                    Ok(game)
                };
                let pair = [play(Color::White)?, play(Color::Black)?];
                let mut take = take.lock().unwrap_or_else(PoisonError::into_inner);
                if take.as_mut().is_none_or(|take| take(note, &pair).is_break()) {
                    (*take, *schedule()) = (None, None);
                }
            }
            Ok(())
        };
        thread::scope(|scope| {
            let spawn = |_| thread::Builder::new().spawn_scoped(scope, || work().inspect_err(|_| *schedule() = None));
            let jobs: Vec<_> = (0..self.jobs).map(spawn).collect();
            jobs.into_iter().try_for_each(|job| {
                job.map_err(|error| Fault::Setup(error.to_string()))?.join().unwrap_or(Err(Fault::Crash))
            })
        })
    }
}
