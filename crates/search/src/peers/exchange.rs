//! One search's dealings with its peers.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use gambol_tt::{Bound, Entry, Table};

use super::batch::{Batch, Counts, MAX_ENTRIES, MAX_MARKS};
use super::routes::{MOST_LOAD, Routes, is_passed_on};
use super::{Outbox, Peers, Sharing};
use crate::busy::Mark;
use crate::job::Job;
use crate::root_line::RootLine;

/// The most nodes between two batches, so that counts and lines travel even when few entries do.
const LONGEST_SILENCE: u64 = 16_384;

pub struct Exchange {
    peers: Arc<dyn Peers>,
    sharing: Sharing,
    threads: AtomicUsize,
    state: Mutex<State>,
}

struct State {
    routes: Routes,
    /// The best line of our threads.
    line: Option<RootLine>,
    /// Our own nodes when the last batch left.
    nodes_told: u64,
    bytes: Vec<u8>,
    /// The marks of each of our threads.
    marks: BTreeMap<usize, Vec<Mark>>,
    /// Each peer's last batch, without its entries.
    heard: BTreeMap<usize, Batch>,
    /// The peers' share of the job's counts.
    foreign: Counts,
    has_ended: bool,
}

impl Exchange {
    pub fn new(peers: Arc<dyn Peers>) -> Self {
        let state = State {
            routes: Routes::new(peers.neighbours()),
            line: None,
            nodes_told: 0,
            bytes: Vec::new(),
            marks: BTreeMap::new(),
            heard: BTreeMap::new(),
            foreign: Counts::default(),
            has_ended: false,
        };
        Self { sharing: peers.sharing(), peers, threads: AtomicUsize::new(0), state: Mutex::new(state) }
    }

    /// For one more thread.
    pub fn outbox(&self) -> Outbox {
        Outbox::new(self.sharing.depth.clamp(1, 255) as i32, self.threads.fetch_add(1, Relaxed))
    }

    pub fn begin(&self, job: &Job) {
        self.peers.begin(&job.game, &job.root_moves.moves, job.lines);
    }

    /// Passes on what a thread has found and takes in what has arrived, unless another thread is at it.
    pub fn trade(&self, job: &Job, outbox: &mut Outbox, best: Option<&RootLine>) {
        let Ok(mut state) = self.state.try_lock() else { return };
        if state.has_ended {
            return;
        }
        state.gather(outbox, best);
        let counts = state.own_counts(job);
        let is_overdue = counts.nodes >= state.nodes_told + LONGEST_SILENCE;
        if is_overdue || state.routes.is_due(self.sharing.batch_size.min(MAX_ENTRIES)) {
            match state.pack(job, counts) {
                (Some(neighbour), bytes) => self.peers.send_to(neighbour, bytes),
                (None, bytes) => self.peers.send(bytes),
            }
        }
        self.peers.receive(&mut |sender, bytes| {
            if let Some(batch) = Batch::read(bytes) {
                state.absorb(job, sender, batch);
            }
        });
    }

    /// The best line of each peer, as last heard. Nobody is waited for.
    pub fn lines(&self) -> Vec<RootLine> {
        let state = self.state.lock().unwrap_or_else(PoisonError::into_inner);
        state.heard.values().filter_map(|batch| batch.line.clone()).collect()
    }

    /// Takes back the peers' marks, which would otherwise outlive the search.
    pub fn end(&self, job: &Job) {
        let mut state = self.state.lock().unwrap_or_else(PoisonError::into_inner);
        state.has_ended = true;
        if let Some(busy) = &job.busy {
            state.heard.values().flat_map(|batch| &batch.marks).for_each(|&mark| busy.remove(mark));
        }
        self.peers.end();
    }
}

impl State {
    fn gather(&mut self, outbox: &mut Outbox, best: Option<&RootLine>) {
        self.routes.add_own(&outbox.entries);
        outbox.entries.clear();
        self.marks.entry(outbox.thread).or_default().clone_from(&outbox.marks);
        if best.is_some_and(|best| self.line.as_ref().is_none_or(|line| best.depth >= line.depth)) {
            self.line = best.cloned();
        }
    }

    fn own_counts(&self, job: &Job) -> Counts {
        Counts {
            nodes: job.counter.nodes().wrapping_sub(self.foreign.nodes),
            tablebase_hits: job.tablebase_hits.load(Relaxed).wrapping_sub(self.foreign.tablebase_hits),
        }
    }

    /// The next batch, and the neighbour that it is for. It speaks for all the searchers on this side of that one.
    fn pack(&mut self, job: &Job, mut counts: Counts) -> (Option<usize>, &[u8]) {
        self.nodes_told = counts.nodes;
        let (neighbour, entries) = self.routes.next();
        let mut line = self.line.as_ref();
        let mut marks: Vec<&[Mark]> = self.marks.values().map(Vec::as_slice).collect();
        let room = MOST_LOAD * marks.iter().map(|own| own.len().max(1)).sum::<usize>();
        for (_, batch) in self.heard.iter().filter(|&(&sender, _)| is_passed_on(sender, neighbour)) {
            counts.nodes = counts.nodes.saturating_add(batch.counts.nodes);
            counts.tablebase_hits = counts.tablebase_hits.saturating_add(batch.counts.tablebase_hits);
            line = line.into_iter().chain(&batch.line).max_by_key(|line| (line.depth, line.value));
            marks.push(&batch.marks);
        }
        let deepest = shared_iterations(job).iter().rev().find_map(OnceLock::get);
        let batch = Batch {
            counts,
            line: line.cloned(),
            iteration: deepest.and_then(|lines| lines.first().cloned()),
            marks: nearest_the_root(&marks, room.min(MAX_MARKS)),
            entries,
        };
        batch.write(&mut self.bytes);
        (neighbour, &self.bytes)
    }

    fn absorb(&mut self, job: &Job, sender: usize, mut batch: Batch) {
        batch.entries.iter().for_each(|&(key, _)| job.table.prefetch(key));
        let last = self.heard.entry(sender).or_default();
        if let Some(busy) = &job.busy {
            last.marks.iter().for_each(|&mark| busy.remove(mark));
            batch.marks.iter().for_each(|&mark| busy.insert(mark));
        }
        let nodes = batch.counts.nodes.saturating_sub(last.counts.nodes);
        let hits = batch.counts.tablebase_hits.saturating_sub(last.counts.tablebase_hits);
        job.counter.add_nodes(nodes);
        job.tablebase_hits.fetch_add(hits, Relaxed);
        self.foreign.nodes = self.foreign.nodes.wrapping_add(nodes);
        self.foreign.tablebase_hits = self.foreign.tablebase_hits.wrapping_add(hits);
        let mut entries = std::mem::take(&mut batch.entries);
        entries.retain(|&(key, entry)| merge(&job.table, key, entry));
        self.routes.pass_on(sender, &entries);
        let is_for_this_root = |line: &RootLine| job.root_moves.moves.contains(&line.moves[0]);
        if let Some(line) = batch.iteration.take_if(|line| is_for_this_root(line))
            && let Some(iteration) = shared_iterations(job).get(line.depth as usize)
        {
            iteration.get_or_init(|| vec![line]);
        }
        batch.line.take_if(|line| !is_for_this_root(line));
        *last = batch;
    }
}

/// Takes the first of each list, then the second of each, and so on.
fn nearest_the_root(lists: &[&[Mark]], count: usize) -> Vec<Mark> {
    let longest = lists.iter().map(|list| list.len()).max().unwrap_or(0);
    let by_place = (0..longest).flat_map(|place| lists.iter().filter_map(move |list| list.get(place)));
    by_place.take(count).copied().collect()
}

/// One line stands for an iteration only if no more are wanted, and the peers know nothing of the bonuses.
fn shared_iterations(job: &Job) -> &[OnceLock<Vec<RootLine>>] {
    if job.lines == 1 && job.bonuses.is_empty() { &job.iterations } else { &[] }
}

/// A peer's entry is late, so unlike our own it does not replace a deeper one from this search. Tells whether it was
/// taken.
fn merge(table: &Table, key: u64, entry: Entry) -> bool {
    let outranks = |own: Entry| {
        own.age() > 0 || (entry.depth(), entry.bound() == Bound::Exact) >= (own.depth(), own.bound() == Bound::Exact)
    };
    let is_taken = table.probe(key).is_none_or(outranks);
    if is_taken {
        table.overwrite(key, entry);
    }
    is_taken
}
