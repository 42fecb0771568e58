//! Many pairs of games, several at a time.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

use gambol_engine::{Color, Position};

use crate::contestant::TIME_MARGIN;
use crate::openings::Openings;
use crate::referee::{Referee, Seat};
use crate::{Adjudication, Contestant, Fault, Pace, Pair, PlayedGame};

/// A pair of games to play.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Fixture {
    /// Its round, from 0. All the fixtures of a round have the same opening.
    pub round: u64,
    /// The numbers of its first and second engine.
    pub engines: [usize; 2],
    /// Options to set before each game, with the values for the first and the second engine.
    pub options: Vec<(String, [String; 2])>,
}

impl Fixture {
    /// A fixture that sets no option.
    pub const fn new(round: u64, engines: [usize; 2]) -> Self {
        Self { round, engines, options: Vec::new() }
    }
}

/// The conditions of a match or a tournament. Each opening is played with both colours, and none is used for two
/// rounds: when the book runs out, random moves are added. The [crate's example](crate) shows it in use.
#[derive(Clone, Debug)]
#[must_use]
pub struct Match {
    pace: Pace,
    own_paces: Vec<(usize, Pace)>,
    names: Vec<String>,
    adjudication: Adjudication,
    margin: Duration,
    book: Vec<Position>,
    seed: u64,
    jobs: usize,
}

impl Match {
    /// One game at a time from six random plies, with the usual adjudication.
    pub fn new(pace: Pace) -> Self {
        Self {
            pace,
            own_paces: Vec::new(),
            names: Vec::new(),
            adjudication: Adjudication::default(),
            margin: TIME_MARGIN,
            book: Vec::new(),
            seed: 0,
            jobs: 1,
        }
    }

    /// Gives one engine a pace of its own, for a match at odds.
    pub fn pace_for(mut self, engine: usize, pace: Pace) -> Self {
        self.own_paces.push((engine, pace));
        self
    }

    /// The engines' names in the games, in place of those that they give themselves.
    pub fn names(self, names: Vec<String>) -> Self {
        Self { names, ..self }
    }

    /// The positions to open from. Those in which the game is over are left out.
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

    /// When a game ends early.
    pub fn adjudication(self, adjudication: Adjudication) -> Self {
        Self { adjudication, ..self }
    }

    /// By how much an engine may overstep its time before its flag falls: 25 ms unless this is called.
    pub fn time_margin(self, margin: Duration) -> Self {
        Self { margin, ..self }
    }

    /// Plays so many pairs, or until `take` breaks. `start` makes engine 0 or 1 for each job, and again after a fault,
    /// which forfeits the game.
    ///
    /// # Errors
    /// If an engine cannot be set up or ignores its limit, or the openings run out.
    pub fn play(
        &self,
        pairs: u64,
        start: impl Fn(usize) -> Result<Box<dyn Contestant>, Fault> + Sync,
        mut take: impl FnMut(&Pair) -> ControlFlow<()> + Send,
    ) -> Result<(), Fault> {
        self.play_fixtures((0..pairs).map(|round| Fixture::new(round, [0, 1])), start, |_, pair| take(pair))
    }

    /// As [`play`](Self::play), for any number of engines. Leave out the fixtures that an earlier run has played, and
    /// the others get the openings that they would have had.
    ///
    /// # Errors
    /// As [`play`](Self::play).
    pub fn play_fixtures(
        &self,
        fixtures: impl Iterator<Item = Fixture> + Send,
        start: impl Fn(usize) -> Result<Box<dyn Contestant>, Fault> + Sync,
        take: impl FnMut(&Fixture, &Pair) -> ControlFlow<()> + Send,
    ) -> Result<(), Fault> {
        let schedule = Mutex::new(Schedule::new(self, fixtures));
        let take = Mutex::new(take);
        let is_over = AtomicBool::new(false);
        let work = || {
            let mut table = Table { conditions: self, start: &start, is_over: &is_over, engines: Vec::new() };
            while !is_over.load(Ordering::Relaxed) {
                let Some((fixture, opening)) = lock(&schedule).next()? else { break };
                let Some(pair) = table.play_pair(&fixture, &opening)? else { break };
                let mut take = lock(&take);
                if !is_over.load(Ordering::Relaxed) && take(&fixture, &pair).is_break() {
                    is_over.store(true, Ordering::Relaxed);
                }
            }
            Ok(())
        };
        let end_all = || is_over.store(true, Ordering::Relaxed);
        thread::scope(|scope| {
            let spawn = |_| thread::Builder::new().spawn_scoped(scope, || work().inspect_err(|_| end_all()));
            let jobs: Vec<_> = (0..self.jobs).map(|job| spawn(job).inspect_err(|_| end_all())).collect();
            jobs.into_iter().try_for_each(|job| {
                let job = job.map_err(|error| Fault::Setup(format!("cannot start a thread: {error}")))?;
                job.join().unwrap_or_else(|panic| {
                    end_all();
                    std::panic::resume_unwind(panic)
                })
            })
        })
    }

    fn pace_of(&self, engine: usize) -> Pace {
        self.own_paces.iter().rfind(|(own, _)| *own == engine).map_or(self.pace, |&(_, pace)| pace)
    }
}

pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Two builds or settings of one engine give the same name, so these get their places added, as in `Gambol #2`.
pub fn distinct_names(names: &[String]) -> Vec<String> {
    let is_shared = |name| names.iter().filter(|&other| other == name).count() > 1;
    (1..)
        .zip(names)
        .map(|(place, name)| if is_shared(name) { format!("{name} #{place}") } else { name.clone() })
        .collect()
}

struct Schedule<'a, F> {
    conditions: &'a Match,
    fixtures: F,
    openings: Openings<'a>,
    /// The number of openings drawn, and the last of them.
    drawn: u64,
    opening: Position,
}

impl<'a, F: Iterator<Item = Fixture>> Schedule<'a, F> {
    fn new(conditions: &'a Match, fixtures: F) -> Self {
        let openings = Openings::new(&conditions.book, conditions.seed);
        Self { conditions, fixtures, openings, drawn: 0, opening: Position::start() }
    }

    fn next(&mut self) -> Result<Option<(Fixture, Position)>, Fault> {
        let Some(fixture) = self.fixtures.next() else { return Ok(None) };
        if fixture.round.saturating_add(1) < self.drawn {
            self.openings = Openings::new(&self.conditions.book, self.conditions.seed);
            self.drawn = 0;
        }
        while self.drawn <= fixture.round {
            self.opening = self.openings.next().ok_or_else(|| {
                Fault::Setup(format!("the openings give only {} positions in which the game is not over", self.drawn))
            })?;
            self.drawn += 1;
        }
        Ok(Some((fixture, self.opening.clone())))
    }
}

/// Where one job plays its games.
struct Table<'a> {
    conditions: &'a Match,
    start: &'a dyn Fn(usize) -> Result<Box<dyn Contestant>, Fault>,
    is_over: &'a AtomicBool,
    /// The engines of the last game that can play another, with their numbers.
    engines: Vec<(usize, Box<dyn Contestant>)>,
}

impl Table<'_> {
    fn play_pair(&mut self, fixture: &Fixture, opening: &Position) -> Result<Option<Pair>, Fault> {
        self.engines.retain(|(number, _)| fixture.engines.contains(number));
        let Some(first) = self.play_game(fixture, opening, Color::White)? else { return Ok(None) };
        Ok(self.play_game(fixture, opening, Color::Black)?.map(|second| [first, second]))
    }

    fn play_game(
        &mut self,
        fixture: &Fixture,
        opening: &Position,
        first_side: Color,
    ) -> Result<Option<PlayedGame>, Fault> {
        let conditions = self.conditions;
        let mut engines = [self.prepare(fixture, 0)?, self.prepare(fixture, 1)?];
        let name = |place: usize| {
            conditions.names.get(fixture.engines[place]).cloned().unwrap_or_else(|| engines[place].name())
        };
        let names = distinct_names(&[name(0), name(1)]);
        let mut players = [0, 1].map(|place| (names[place].as_str(), conditions.pace_of(fixture.engines[place])));
        let [first, second] = &mut engines;
        let mut seats =
            [Seat { engine: &mut **first, pace: players[0].1 }, Seat { engine: &mut **second, pace: players[1].1 }];
        if first_side == Color::Black {
            players.reverse();
            seats.reverse();
        }

        let referee =
            Referee { adjudication: &conditions.adjudication, margin: conditions.margin, is_cancelled: self.is_over };
        let Some(sheet) = referee.play(seats, opening) else { return Ok(None) };
        let game = PlayedGame::new(sheet, first_side, players, fixture.round);
        for (place, engine) in engines.into_iter().enumerate() {
            match &game.fault {
                Some((culprit, Fault::Setup(cause))) => {
                    return Err(Fault::Setup(format!("{}: {cause}", names[*culprit])));
                }
                Some((culprit, _)) if *culprit == place => {}
                _ => self.engines.push((fixture.engines[place], engine)),
            }
        }
        Ok(Some(game))
    }

    /// The fixture's first or second engine, with its options set.
    fn prepare(&mut self, fixture: &Fixture, place: usize) -> Result<Box<dyn Contestant>, Fault> {
        let number = fixture.engines[place];
        let mut engine = match self.engines.iter().position(|(own, _)| *own == number) {
            Some(index) => self.engines.remove(index).1,
            None => (self.start)(number)?,
        };
        for (name, values) in &fixture.options {
            engine.set_option(name, &values[place])?;
        }
        Ok(engine)
    }
}
