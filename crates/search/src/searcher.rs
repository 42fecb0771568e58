//! The searcher: what lasts from move to move, and the start of each search.

use std::sync::atomic::AtomicU64;
use std::sync::{Arc, OnceLock, mpsc};
use std::time::Instant;
use std::{fmt, io};

use gambol_board::{Game, Move};
use gambol_traits::{Evaluator, Score, Tablebase, Wdl};
use gambol_tt::Table;

use crate::busy::BusyMoves;
use crate::failures::Failures;
use crate::job::{Job, Meter};
use crate::peers::Exchange;
use crate::pool::{self, Helper};
use crate::time_source::RealTime;
use crate::worker::{Memory, Worker};
use crate::{Handle, Limits, MAX_DEPTH, MAX_THREADS, Observer, Parameters, Peers, Report, TimeSource};

/// Memory or threads that cannot be had.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ResourceError {
    /// A table of this many megabytes.
    #[error("cannot allocate a hash table of {0} MB")]
    Memory(usize),
    /// This number of threads is 0 or above [`MAX_THREADS`].
    #[error("the number of threads must be from 1 to {MAX_THREADS}, not {0}")]
    ThreadCount(usize),
    /// The system refused a thread.
    #[error("cannot start a search thread ({})", .0.kind())]
    Spawn(#[source] io::Error),
}

/// Searches positions with the evaluator `E`, keeping its table and histories from one move to the next.
///
/// The calling thread takes part in the search, and needs about 1 MB of stack.
pub struct Searcher<E> {
    memory: Memory<E>,
    helpers: Vec<Helper<E>>,
    table: Arc<Table>,
    busy: Arc<BusyMoves>,
    failures: Failures,
    peers: Option<Arc<dyn Peers>>,
    parameters: Parameters,
    tablebase: Option<Arc<dyn Tablebase>>,
    time_source: Arc<dyn TimeSource>,
    /// The evaluator's last fingerprint, and the searches since it changed.
    fingerprint: Option<(u64, u8)>,
}

impl<E: Evaluator + Clone + Send + 'static> Searcher<E> {
    /// A searcher with one thread and a table of 16 MB.
    pub fn new(evaluator: E) -> Self {
        Self {
            memory: Memory::new(evaluator),
            helpers: Vec::new(),
            table: Arc::new(Table::new(16).unwrap_or_default()),
            busy: Arc::new(BusyMoves::new()),
            failures: Failures::new(),
            peers: None,
            parameters: Parameters::default(),
            tablebase: None,
            time_source: Arc::new(RealTime(Instant::now())),
            fingerprint: None,
        }
    }

    /// Replaces the transposition table with an empty one of another size.
    ///
    /// # Errors
    /// If the memory cannot be had; the old table then stays.
    pub fn set_hash_size(&mut self, megabytes: usize) -> Result<(), ResourceError> {
        if megabytes != self.table.megabytes() {
            self.table = Arc::new(Table::new(megabytes).map_err(|_| ResourceError::Memory(megabytes))?);
        }
        Ok(())
    }

    /// Sets how many threads search, the caller's included.
    ///
    /// # Errors
    /// If the number is out of range or a thread cannot be started; the old number then stays.
    pub fn set_threads(&mut self, threads: usize) -> Result<(), ResourceError> {
        if !(1..=MAX_THREADS).contains(&threads) {
            return Err(ResourceError::ThreadCount(threads));
        }
        let added = (self.helpers.len() + 1..threads).map(|_| Helper::spawn(self.memory.evaluator.clone()));
        self.helpers.extend(added.collect::<Result<Vec<_>, _>>().map_err(ResourceError::Spawn)?);
        self.helpers.truncate(threads - 1);
        Ok(())
    }

    /// Replaces the evaluator, and forgets what was learnt with the old one.
    pub fn set_evaluator(&mut self, evaluator: E) {
        for helper in &self.helpers {
            let evaluator = evaluator.clone();
            helper.run(move |memory| memory.evaluator = evaluator);
        }
        self.memory.evaluator = evaluator;
        self.clear();
    }

    /// Replaces the switches and margins.
    pub fn set_parameters(&mut self, parameters: Parameters) {
        self.parameters = parameters;
    }

    /// Gives or takes away endgame tables, and forgets the values found with the old ones.
    pub fn set_tablebase(&mut self, tablebase: Option<Arc<dyn Tablebase>>) {
        pool::wait_for(&self.helpers);
        self.tablebase = tablebase;
        self.table.clear();
    }

    /// Joins or leaves other searchers that work on the same positions.
    pub fn set_peers(&mut self, peers: Option<Arc<dyn Peers>>) {
        self.peers = peers;
    }

    /// Replaces the source of time.
    pub fn set_time_source(&mut self, time_source: Arc<dyn TimeSource>) {
        self.time_source = time_source;
    }

    /// Forgets all earlier searches, as for a new game. The time that it takes does not grow with the table.
    pub fn clear(&mut self) {
        pool::wait_for(&self.helpers);
        self.table.clear();
        self.fingerprint = None;
        self.memory.forget();
        self.helpers.iter().for_each(|helper| helper.run(Memory::forget));
        self.peers.iter().for_each(|peers| peers.clear());
    }

    /// Searches the game's present position until a limit is met.
    pub fn search(&mut self, game: &Game, limits: &Limits) -> Report {
        self.search_with(game, limits, &Handle::new(), &mut |_: &Report| {})
    }

    /// As [`search`](Self::search), with a handle to stop it by and an observer to hear of each iteration.
    ///
    /// However soon it is stopped, the report has a scored move if any is legal.
    pub fn search_with(
        &mut self,
        game: &Game,
        limits: &Limits,
        handle: &Handle,
        observer: &mut dyn Observer,
    ) -> Report {
        if game.position().count_moves() == 0 {
            let score = if game.position().is_check() { Score::mated_in_plies(0) } else { Score::ZERO };
            let report = Report { score, ..Report::default() };
            observer.iteration(&report);
            return report;
        }
        let job = FinishOnDrop(Arc::new(self.prepare(game, limits, handle)));
        job.0.exchange.iter().for_each(|exchange| exchange.begin(&job.0));
        let (results, inbox) = mpsc::channel();
        for helper in pool::affordable(&self.helpers, limits) {
            let (job, results) = (Arc::clone(&job.0), results.clone());
            helper.run(move |memory| {
                memory.evaluator.set_root(job.game.position());
                let _ = results.send(Worker::new(&job, memory).help());
            });
        }
        drop(results);
        Worker::new(&job.0, &mut self.memory).lead(limits, observer, pool::results(&inbox, &job.0))
    }

    fn prepare(&mut self, game: &Game, limits: &Limits, handle: &Handle) -> Job {
        let meter = Meter::start(handle.clone(), Arc::clone(&self.time_source));
        let fingerprint = self.memory.evaluator.set_root(game.position());
        let trusted_age = match self.fingerprint {
            Some((last, age)) if last == fingerprint => age.saturating_add(1),
            None => 0,
            Some(_) => {
                pool::wait_for(&self.helpers);
                0
            }
        };
        self.fingerprint = Some((fingerprint, trusted_age));
        self.table.new_search();
        let (root_moves, root_wdl) = self.root_moves(game, limits);
        let has_company = !self.helpers.is_empty() || self.peers.is_some();
        let shares_results =
            !self.helpers.is_empty() && self.parameters.deferral_depth > 0 && self.parameters.shared_results != 0;
        Job {
            game: game.clone(),
            lines: limits.multi_pv.clamp(1, root_moves.len()),
            margin: limits.margin,
            root_moves,
            root_wdl,
            parameters: self.parameters.clone(),
            table: Arc::clone(&self.table),
            trusted_age,
            busy: (has_company && self.parameters.deferral_depth > 0).then(|| Arc::clone(&self.busy)),
            failures: shares_results.then(|| self.failures.for_next_search()),
            iterations: vec![OnceLock::new(); if shares_results { MAX_DEPTH as usize + 1 } else { 0 }],
            // Once the root is in the tables all its moves are alike to them, and only a search can make progress.
            tablebase: self.tablebase.clone().filter(|_| root_wdl.is_none()),
            tablebase_hits: AtomicU64::new(root_wdl.is_some().into()),
            exchange: self.peers.clone().map(Exchange::new),
            meter,
        }
    }

    /// The legal moves, narrowed by the caller and then by the tablebase, as long as some are left.
    fn root_moves(&self, game: &Game, limits: &Limits) -> (Vec<Move>, Option<Wdl>) {
        let mut moves = game.position().legal_moves().to_vec();
        let mut narrow = |allowed: &[Move]| {
            let some_stay = moves.iter().any(|mv| allowed.contains(mv));
            moves.retain(|mv| !some_stay || allowed.contains(mv));
            some_stay
        };
        narrow(&limits.root_moves);
        let verdict = self.tablebase.as_ref().and_then(|tablebase| tablebase.probe_root(game));
        let wdl = verdict.filter(|verdict| narrow(&verdict.moves)).map(|verdict| verdict.wdl);
        (moves, wdl)
    }
}

/// Calls the helpers and peers off even if the evaluator or the observer panics.
struct FinishOnDrop(Arc<Job>);

impl Drop for FinishOnDrop {
    fn drop(&mut self) {
        self.0.meter.finish();
        self.0.exchange.iter().for_each(|exchange| exchange.end(&self.0));
    }
}

impl<E: Evaluator + Clone + Default + Send + 'static> Default for Searcher<E> {
    fn default() -> Self {
        Self::new(E::default())
    }
}

impl<E> fmt::Debug for Searcher<E> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Searcher")
            .field("threads", &(self.helpers.len() + 1))
            .field("table", &self.table)
            .finish_non_exhaustive()
    }
}
