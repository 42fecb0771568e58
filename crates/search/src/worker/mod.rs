//! One thread's search. Each file adds a few named steps to [`Worker`]; `node.rs` puts them in order.

mod candidate;
mod cooperation;
mod deepening;
mod evaluation;
mod extensions;
mod leader;
mod mate_line;
mod move_loop;
mod node;
mod probe;
mod pruning;
mod quiescence;
mod reductions;
mod reporting;
mod root;
mod stack;
mod tt_data;
mod updates;

use gambol_board::{Move, Position};
use gambol_traits::{Evaluator, PlayedMove};
use gambol_tt::Table;

use crate::Parameters;
use crate::correction::{Corrections, Material};
use crate::fifty_moves::likely_tt_key_after;
use crate::job::Job;
use crate::ordering::{History, PieceTo};
use crate::path::Path;
use crate::peers::{Exchange, Outbox};
use crate::time_manager::{LimitsInForce, POLL_INTERVAL};
use root::Root;
use stack::{PvTable, Stack};

/// The first iteration is finished past any limit, unless a position full of captures makes it take more than this.
const FIRST_ITERATION_NODES: u64 = 10_000;

/// What a thread keeps from one search to the next.
pub struct ThreadData<E> {
    pub evaluator: E,
    pub history: History,
    stack: Stack,
    pv_table: PvTable,
}

impl<E> ThreadData<E> {
    pub fn new(evaluator: E, history: History) -> Self {
        Self { evaluator, history, stack: Stack::new(), pv_table: PvTable::new() }
    }

    /// Starts afresh, with this history.
    pub fn reset(&mut self, history: History) {
        self.history = history;
        self.stack = Stack::new();
    }
}

pub struct Worker<'a, E> {
    job: &'a Job,
    exchange: Option<&'a Exchange>,
    table: &'a Table,
    parameters: Parameters,
    evaluator: &'a mut E,
    history: &'a mut History,
    corrections: Corrections,
    stack: &'a mut Stack,
    path: Path,
    pv_table: &'a mut PvTable,
    root: Root,
    outbox: Outbox,
    /// Only the leader, which keeps the time, has them.
    limits: Option<LimitsInForce>,
    /// The most pieces for which the tablebase is asked.
    tablebase_pieces: u32,
    /// No null move is tried before this ply while another is being verified.
    first_null_ply: usize,
    nodes: u64,
    counted_nodes: u64,
    next_poll: u64,
    /// Once set, every value returned is meaningless and nothing more is stored.
    aborted: bool,
}

impl<'a, E: Evaluator> Worker<'a, E> {
    pub fn new(job: &'a Job, exchange: Option<&'a Exchange>, data: &'a mut ThreadData<E>) -> Self {
        let ThreadData { evaluator, history, stack, pv_table } = data;
        stack.begin_search(job.parameters.killer_lifetime);
        history.fade(job.parameters.history_fade_percent);
        stack[0].material = Material::of(job.game.position());
        Self {
            job,
            exchange,
            table: &job.table,
            parameters: job.parameters.clone(),
            evaluator,
            history,
            corrections: job.corrections.clone(),
            stack,
            path: Path::new(&job.game),
            pv_table,
            root: Root::new(&job.root_moves),
            outbox: exchange.map_or(Outbox::CLOSED, Exchange::outbox),
            limits: None,
            tablebase_pieces: job.tablebase.as_ref().map_or(0, |tablebase| tablebase.max_men()),
            first_null_ply: 0,
            nodes: 0,
            counted_nodes: 0,
            next_poll: 0,
            aborted: false,
        }
    }

    /// Enters `child`, which `mv` makes of `position`. Every call is followed by one of [`Self::unmake_move`].
    #[inline(always)]
    fn make_move(&mut self, position: &Position, mv: Move, child: &Position, ply: usize) {
        let is_null = mv == Move::NULL;
        let frame = &mut self.stack[ply];
        frame.mv = mv;
        frame.piece_to = if is_null { PieceTo::NONE } else { PieceTo::new(position, mv) };
        frame.captured = if is_null { None } else { position.captured_kind(mv) };
        self.stack[ply + 1].material = frame.material.after(position.side_to_move(), mv, frame.captured);
        self.path.push(child, is_null);
        self.evaluator.make_move(PlayedMove::new(position, mv, child));
        self.nodes += u64::from(!self.aborted);
        if self.nodes >= self.next_poll {
            self.poll();
            self.aborted |= self.finished_elsewhere().is_some();
        }
    }

    #[inline(always)]
    fn unmake_move(&mut self) {
        self.path.pop();
        self.evaluator.pop();
    }

    /// Plays a legal move, searches the position with `search`, and gives the value for the mover.
    #[inline(always)]
    fn try_move(
        &mut self,
        position: &Position,
        mv: Move,
        ply: usize,
        search: impl FnOnce(&mut Self, &Position) -> i32,
    ) -> i32 {
        let mut child = position.clone();
        child.play_unchecked(mv);
        self.make_move(position, mv, &child, ply);
        let value = search(self, &child);
        self.unmake_move();
        value
    }

    /// Called as soon as a move comes up, so that its entry is on its way while the move is weighed.
    #[inline(always)]
    fn prefetch_entry(&self, position: &Position, mv: Move) {
        self.table.prefetch(likely_tt_key_after(position, mv));
    }

    fn count_nodes(&mut self) {
        self.job.counter.add_nodes(self.nodes - self.counted_nodes);
        self.counted_nodes = self.nodes;
    }

    #[cold]
    fn poll(&mut self) {
        let counter = &self.job.counter;
        self.count_nodes();
        if let Some(exchange) = self.exchange {
            exchange.trade(self.job, &mut self.outbox, self.root.best());
        }
        self.keep_time();
        let may_stop = self.limits.is_none() || self.root.depth > 1 || self.nodes > FIRST_ITERATION_NODES;
        self.aborted |= may_stop && counter.has_run_out();
        self.next_poll = self.nodes + counter.nodes_left().clamp(1, POLL_INTERVAL);
    }
}
