//! A session that searches while Python goes on. `gambol.Engine` lets one thread at a time use it.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver};
use std::sync::{Mutex, MutexGuard, TryLockError};
use std::time::{Duration, Instant};

use gambol::engine::options::{MULTI_PV, OptionError};
use gambol::engine::{MAX_DEPTH, Thought, TimeControl};
use gambol::host::Files;
use gambol::search::Line;
use gambol::{Event, Request};
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use pyo3::types::{PyList, PyTuple};

use crate::board::Board;
use crate::errors::{IllegalMoveError, value_error};
use crate::moves::{self, Move};

/// How long Ctrl-C or `stop` may wait to be noticed.
pub const PATIENCE: Duration = Duration::from_millis(20);

/// The arguments that end a search. Times are in seconds.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Limits {
    depth: Option<i64>,
    nodes: Option<i64>,
    time: Option<f64>,
    mate: Option<i64>,
    clock: Option<f64>,
    increment: f64,
    moves_to_go: Option<i64>,
}

impl Limits {
    pub fn request(&self) -> PyResult<Request> {
        let count = |name: &str, value: Option<i64>, most: i64| match value {
            Some(value) if !(1..=most).contains(&value) => {
                Err(value_error(format!("{name} must be from 1 to {most}, not {value}")))
            }
            _ => Ok(value.map(|value| value as u64)),
        };
        let duration = |name: &str, seconds: f64| match Duration::try_from_secs_f64(seconds) {
            Ok(duration) if seconds <= 1e9 => Ok(duration),
            _ => Err(value_error(format!("{name} must be a number of seconds from 0 up, not {seconds}"))),
        };
        let mut request = Request::default();
        request.depth = count("depth", self.depth, MAX_DEPTH.into())?.map(|plies| plies as u32);
        request.nodes = count("nodes", self.nodes, i64::MAX)?;
        request.mate = count("mate", self.mate, 500)?.map(|moves| moves as u32);
        request.move_time = self.time.map(|seconds| duration("time", seconds)).transpose()?;
        if let Some(clock) = self.clock {
            let moves = count("moves_to_go", self.moves_to_go, u32::MAX.into())?.unwrap_or(0) as u32;
            let control = TimeControl::new(duration("clock", clock)?).increment(duration("increment", self.increment)?);
            request.time_control = Some(control.moves_to_go(moves));
        } else if self.increment != 0.0 || self.moves_to_go.is_some() {
            return Err(value_error("increment and moves_to_go need a clock"));
        }
        if request.is_endless() {
            return Err(value_error("give a limit: depth, nodes, time, mate or clock"));
        }
        Ok(request)
    }
}

#[pyclass(module = "gambol._native", frozen)]
pub struct Session {
    inner: Mutex<Option<Box<gambol::Session>>>,
    pub is_stopped: AtomicBool,
    process: u32,
}

impl Session {
    pub fn with<T>(&self, work: impl FnOnce(&mut gambol::Session) -> PyResult<T>) -> PyResult<T> {
        let mut guard: MutexGuard<_> = match self.inner.try_lock() {
            Ok(guard) => guard,
            Err(TryLockError::Poisoned(poisoned)) => poisoned.into_inner(),
            Err(TryLockError::WouldBlock) => {
                return Err(PyRuntimeError::new_err("a search's callback cannot use its engine, but for stop()"));
            }
        };
        self.is_stopped.store(false, Relaxed);
        work(guard.get_or_insert_with(|| {
            let mut session = gambol::session();
            session.set_storage(Files::new("gambol"));
            Box::new(session)
        }))
    }
}

impl Drop for Session {
    /// A forked process lacks the threads that the session would wait for.
    fn drop(&mut self) {
        if self.process != std::process::id() {
            std::mem::forget(std::mem::take(&mut self.inner));
        }
    }
}

#[pymethods]
impl Session {
    #[new]
    fn new() -> Self {
        Self { inner: Mutex::new(None), is_stopped: AtomicBool::new(false), process: std::process::id() }
    }

    /// Sets options together, and returns what the user should be warned of.
    fn configure(&self, py: Python, options: Vec<(String, String)>) -> PyResult<Vec<String>> {
        self.with(|session| {
            let applied = py.detach(|| session.set_options(None, &options).and_then(|()| session.apply_options()));
            let mut warnings = troubles(session);
            match applied {
                Ok(()) => warnings.extend(session.take_remarks()),
                Err(error @ OptionError::Refused { kind, .. }) if kind != std::io::ErrorKind::Other => {
                    return Err(std::io::Error::new(kind, error.to_string()).into());
                }
                Err(error) => return Err(value_error(error)),
            }
            Ok(warnings)
        })
    }

    /// The options that are not at their defaults.
    fn options(&self) -> PyResult<Vec<(String, String)>> {
        self.with(|session| {
            let changed = session.options().iter().filter(|(option, value)| *value != option.default_value());
            Ok(changed.map(|(option, value)| (option.key(), value.to_string())).collect())
        })
    }

    fn new_game(&self, py: Python) -> PyResult<()> {
        self.with(|session| {
            py.detach(|| session.new_game());
            Ok(())
        })
    }

    fn evaluate(&self, board: &Board) -> PyResult<i32> {
        self.with(|session| Ok(session.evaluate(board.valid_position()?).centipawns()))
    }

    fn stop(&self) {
        self.is_stopped.store(true, Relaxed);
    }

    /// Gives the last report, with what went wrong on the way.
    fn search<'py>(
        &self,
        board: &Bound<'py, Board>,
        limits: Limits,
        multipv: Option<usize>,
        root_moves: Option<Vec<Bound<Move>>>,
        callback: Option<&Bound<PyAny>>,
    ) -> PyResult<(Bound<'py, PyTuple>, Vec<String>)> {
        let py = board.py();
        let mut request = limits.request()?;
        let (game, chess960) = {
            let board = board.try_borrow()?;
            (board.game()?.clone(), board.is_chess960())
        };
        if root_moves.as_ref().is_some_and(Vec::is_empty) {
            return Err(value_error("root_moves is empty"));
        }
        for fields in root_moves.iter().flatten().map(|mv| mv.get().fields()) {
            let illegal =
                || IllegalMoveError::new_err(format!("the root move {fields} is illegal in {}", game.position()));
            request.root_moves.push(fields.find_in(game.position()).ok_or_else(illegal)?);
        }
        self.with(|session| {
            let usual_lines = session.options().get(MULTI_PV);
            session.set(MULTI_PV, multipv.unwrap_or(usual_lines)).map_err(value_error)?;
            let mut search = Search::start(session, game, request);
            let followed = self.follow(py, &mut search, |thought| match callback {
                Some(callback) => callback.call1((report(py, thought, chess960)?,)).map(drop),
                None => Ok(()),
            });
            let Search { last, troubles, .. } = search;
            py.detach(|| session.set_game(gambol::Game::default()));
            while session.poll().is_some() {}
            session.set(MULTI_PV, usual_lines).map_err(value_error)?;
            followed?;
            let last = last.ok_or_else(|| PyRuntimeError::new_err(troubles.join("; ")))?;
            Ok((report(py, &last, chess960)?, troubles))
        })
    }
}

impl Session {
    fn follow(&self, py: Python, search: &mut Search, mut hear: impl FnMut(&Thought) -> PyResult<()>) -> PyResult<()> {
        while !search.is_over {
            for thought in py.detach(|| search.wait()) {
                hear(&thought)?;
            }
            py.check_signals()?;
            if self.is_stopped.load(Relaxed) {
                search.session.hurry();
            }
        }
        Ok(())
    }
}

struct Search<'a> {
    session: &'a mut gambol::Session,
    wakes: Receiver<()>,
    last: Option<Thought>,
    troubles: Vec<String>,
    is_over: bool,
}

impl<'a> Search<'a> {
    fn start(session: &'a mut gambol::Session, game: gambol::Game, request: Request) -> Self {
        let (wake, wakes) = mpsc::channel();
        session.set_waker(move || {
            let _ = wake.send(());
        });
        session.set_game(game);
        session.ask(request);
        Self { session, wakes, last: None, troubles: Vec::new(), is_over: false }
    }

    /// The iterations that end within a moment. Taking the interpreter's lock for each could cost more than they do.
    fn wait(&mut self) -> Vec<Thought> {
        let deadline = Instant::now() + PATIENCE;
        let mut thoughts = Vec::new();
        while !self.is_over {
            match self.session.poll() {
                Some(Event::Thought(thought)) => thoughts.push(*thought),
                Some(Event::Trouble(trouble)) => self.troubles.push(trouble),
                Some(Event::Answer(_)) => self.is_over = true,
                None if self.wakes.recv_timeout(deadline.saturating_duration_since(Instant::now())).is_err() => break,
                Some(_) | None => {}
            }
        }
        self.last = thoughts.last().cloned().or(self.last.take());
        thoughts
    }
}

fn troubles(session: &mut gambol::Session) -> Vec<String> {
    let events = std::iter::from_fn(|| session.poll());
    events.filter_map(|event| if let Event::Trouble(trouble) = event { Some(trouble) } else { None }).collect()
}

/// The lines, the score, the mate, the nodes, the seconds and the hits in endgame tables.
fn report<'py>(py: Python<'py>, thought: &Thought, chess960: bool) -> PyResult<Bound<'py, PyTuple>> {
    let line = |line: &Line| {
        let pv = moves::shared_list(py, line.moves().iter().copied(), chess960)?;
        Ok((pv, line.score().centipawns(), line.score().mate_moves(), line.depth()))
    };
    let lines = PyList::new(py, thought.lines.iter().map(line).collect::<PyResult<Vec<_>>>()?)?;
    let report = &thought.report;
    let score = thought.lines.first().map_or(report.score(), Line::score);
    let seconds = report.elapsed().as_secs_f64();
    (lines, score.centipawns(), score.mate_moves(), report.nodes(), seconds, report.tablebase_hits()).into_pyobject(py)
}
