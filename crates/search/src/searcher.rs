//! The searcher: what lasts from move to move, and the start of each search.

use std::sync::atomic::AtomicU64;
use std::sync::{Arc, OnceLock, mpsc};
use std::{fmt, io};

use gambol_board::Game;
use gambol_traits::{Evaluator, Tablebase};
use gambol_tt::Table;

use crate::busy::BusyMoves;
use crate::correction::Corrections;
use crate::fail_low::FailLowTable;
use crate::job::Job;
use crate::node_counter::NodeCounter;
use crate::ordering::History;
use crate::peers::Exchange;
use crate::pool::{self, Helper};
use crate::root_moves::RootMoves;
use crate::worker::{ThreadData, Worker};
use crate::{Handle, Limits, MAX_DEPTH, MAX_THREADS, Observer, Parameters, Peers, Report, TimeSource, real_time};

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
///
/// ```
/// use gambol_board::Game;
/// use gambol_search::{Limits, Searcher};
///
/// let mut searcher = Searcher::new(gambol_eval::Rebel::new());
/// searcher.set_threads(2)?;
/// let game = Game::new("6k1/5ppp/8/8/8/8/8/R3K3 w".parse()?);
/// assert_eq!(searcher.search(&game, &Limits::new().depth(4)).score().mate_moves(), Some(1));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[doc(alias = "PVS", alias = "alphabeta", alias = "SMP")]
pub struct Searcher<E> {
    /// The calling thread's.
    data: ThreadData<E>,
    helpers: Vec<Helper<E>>,
    table: Arc<Table>,
    corrections: Corrections,
    busy: Arc<BusyMoves>,
    fail_lows: FailLowTable,
    peers: Option<Arc<dyn Peers>>,
    parameters: Parameters,
    tablebase: Option<Arc<dyn Tablebase>>,
    time_source: Arc<dyn TimeSource>,
    faults: Vec<String>,
    /// The evaluator's last fingerprint, and the searches since it changed.
    fingerprint: Option<(u64, u8)>,
}

impl<E: Evaluator + Clone + Send + 'static> Searcher<E> {
    /// A searcher with one thread and a table of 16 MB.
    pub fn new(evaluator: E) -> Self {
        Self::with_table(evaluator, Arc::new(Table::new(16).unwrap_or_default()))
    }

    /// A searcher whose table takes no memory until [`set_hash_size`](Self::set_hash_size) is called.
    pub fn without_table(evaluator: E) -> Self {
        Self::with_table(evaluator, Arc::default())
    }

    fn with_table(evaluator: E, table: Arc<Table>) -> Self {
        Self {
            data: ThreadData::new(evaluator, History::new()),
            helpers: Vec::new(),
            table,
            corrections: Corrections::new(),
            busy: Arc::new(BusyMoves::new()),
            fail_lows: FailLowTable::new(),
            peers: None,
            parameters: Parameters::default(),
            tablebase: None,
            time_source: real_time(),
            faults: Vec::new(),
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
        let missing = (threads - 1).saturating_sub(self.helpers.len());
        self.helpers.extend(Helper::spawn(missing, &self.data).map_err(ResourceError::Spawn)?);
        self.helpers.truncate(threads - 1);
        Ok(())
    }

    /// Replaces the evaluator, and forgets what was learnt with the old one.
    pub fn set_evaluator(&mut self, evaluator: E) {
        for helper in &self.helpers {
            let evaluator = evaluator.clone();
            helper.run(move |data| data.evaluator = evaluator);
        }
        self.data.evaluator = evaluator;
        self.clear();
    }

    /// A searcher with an evaluator of another type, to take this one's place. It has the same threads and settings,
    /// and takes over the table, emptied.
    ///
    /// # Errors
    /// If its threads cannot be started; this searcher is then as it was.
    pub fn successor<F: Evaluator + Clone + Send + 'static>(&self, evaluator: F) -> Result<Searcher<F>, ResourceError> {
        let mut successor = Searcher::with_table(evaluator, Arc::clone(&self.table));
        successor.set_threads(self.helpers.len() + 1)?;
        successor.peers.clone_from(&self.peers);
        successor.tablebase.clone_from(&self.tablebase);
        successor.parameters = self.parameters.clone();
        successor.time_source = Arc::clone(&self.time_source);
        pool::wait_for(&self.helpers);
        successor.clear();
        Ok(successor)
    }

    /// The evaluator of the calling thread.
    pub const fn evaluator(&self) -> &E {
        &self.data.evaluator
    }

    /// The switches and margins.
    pub const fn parameters(&self) -> &Parameters {
        &self.parameters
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
        self.corrections = Corrections::new();
        self.fingerprint = None;
        self.data.reset(History::new());
        for helper in &self.helpers {
            let history = self.data.history.partner();
            helper.run(move |data| data.reset(history));
        }
        if let Some(peers) = &self.peers {
            peers.clear();
        }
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
        let _in_use = handle.begin_search();
        if game.position().count_moves() == 0 {
            let report = Report::without_moves(game.position());
            observer.iteration(&report);
            return report;
        }
        self.replace_failed_helpers();
        let job = Arc::new(self.prepare(game, limits, handle));
        let exchange = self.peers.clone().map(|peers| Arc::new(Exchange::new(peers)));
        let running = RunningSearch { job, exchange };
        let RunningSearch { job, exchange } = &running;
        if let Some(exchange) = exchange {
            exchange.begin(job);
        }
        let (results, inbox) = mpsc::channel();
        let helpers = pool::affordable(&self.helpers, limits);
        for helper in helpers {
            let job = Arc::clone(job);
            let exchange = exchange.clone();
            helper.run_for(results.clone(), move |data| {
                data.evaluator.set_root(job.game.position());
                Worker::new(&job, exchange.as_deref(), data).help()
            });
        }
        drop(results);
        let results = pool::results(&inbox, job).take(helpers.len());
        Worker::new(job, exchange.as_deref(), &mut self.data).lead(limits, observer, results)
    }

    /// What has gone wrong since the last call without ending a search, as messages for the user: a helper thread that
    /// panicked and has been replaced, or an endgame table that could not be read.
    pub fn take_faults(&mut self) -> Vec<String> {
        self.replace_failed_helpers();
        let mut faults = std::mem::take(&mut self.faults);
        if let Some(tablebase) = &self.tablebase {
            faults.extend(tablebase.take_faults());
        }
        faults
    }

    fn replace_failed_helpers(&mut self) {
        let threads = self.helpers.len() + 1;
        let failed = self.helpers.extract_if(.., |helper| helper.panic().is_some());
        for cause in failed.filter_map(|helper| helper.panic()) {
            self.faults.push(format!("a helper thread failed, and is replaced: {cause}"));
        }
        if let Err(error) = self.set_threads(threads) {
            self.faults.push(error.to_string());
        }
    }

    fn prepare(&mut self, game: &Game, limits: &Limits, handle: &Handle) -> Job {
        let counter = NodeCounter::start(handle.clone(), Arc::clone(&self.time_source));
        let fingerprint = self.data.evaluator.set_root(game.position());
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
        let root_moves = RootMoves::new(game, limits, self.tablebase.as_deref());
        let is_in_tables = root_moves.are_in_tables();
        let has_company = !self.helpers.is_empty() || self.peers.is_some();
        let defers = has_company && self.parameters.deferral_depth > 0;
        let shares_results = defers && self.parameters.shared_results;
        Job {
            game: game.clone(),
            lines: limits.lines().min(root_moves.moves.len()),
            margin: limits.margin,
            bonuses: limits.bonuses.clone(),
            root_moves,
            parameters: self.parameters.clone(),
            table: Arc::clone(&self.table),
            corrections: self.corrections.clone(),
            trusted_age,
            busy: defers.then(|| Arc::clone(&self.busy)),
            fail_lows: (shares_results && !self.helpers.is_empty()).then(|| self.fail_lows.for_next_search()),
            iterations: vec![OnceLock::new(); if shares_results { MAX_DEPTH as usize + 1 } else { 0 }],
            // Once the root is in the tables all its moves are alike to them, and only a search can make progress.
            tablebase: if is_in_tables { None } else { self.tablebase.clone() },
            tablebase_hits: AtomicU64::new(is_in_tables.into()),
            has_peers: self.peers.is_some(),
            counter,
        }
    }
}

/// Calls the helpers and peers off even if the evaluator or the observer panics.
struct RunningSearch {
    job: Arc<Job>,
    exchange: Option<Arc<Exchange>>,
}

impl Drop for RunningSearch {
    fn drop(&mut self) {
        self.job.counter.finish();
        if let Some(exchange) = &self.exchange {
            exchange.end(&self.job);
        }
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
