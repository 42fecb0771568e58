//! One rank's dealings with the others: orders from rank 0, and batches between neighbours.

use std::collections::VecDeque;
use std::fmt;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread::{self, Thread};
use std::time::{Duration, Instant};

use gambol_engine::{Cluster, Game, Move};
use gambol_search::{Peers, Sharing};

use crate::network::{Network, RECEIPT_INTERVAL};
use crate::orders::{Orders, Task};

/// A rank with this many messages unconfirmed is sent no more batches. Orders have a little room beyond that.
pub const WINDOW: usize = 3 * RECEIPT_INTERVAL;
const WINDOW_FOR_ORDERS: usize = WINDOW + 4;
const MOST_UNREAD_BATCHES: usize = 1024;

/// A message starts with the number of its search, or with this for orders.
const ORDERS: u64 = u64::MAX;

pub struct Link<N> {
    sharing: Sharing,
    /// The thread that acts on orders.
    follower: Thread,
    state: Mutex<State<N>>,
}

struct State<N> {
    network: N,
    orders: Orders,
    /// On rank 0, the ranks that lack the latest orders.
    uninformed: Vec<usize>,
    /// The search that this rank is in, and its batches with their senders.
    search: Option<u64>,
    unread: VecDeque<(usize, Vec<u8>)>,
    traffic: Traffic,
}

/// What a rank has sent during its searches.
#[derive(Clone, Copy, Debug, Default)]
pub struct Traffic {
    pub messages: u64,
    pub bytes: u64,
    /// The batches that a rank was too slow for.
    pub dropped: u64,
    searching: Duration,
    since: Option<Instant>,
}

impl fmt::Display for Traffic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { messages, bytes, dropped, searching, .. } = self;
        write!(
            f,
            "{messages} messages, {bytes} bytes, {dropped} dropped, in {:.2} s of search",
            searching.as_secs_f64()
        )
    }
}

impl<N: Network> Link<N> {
    /// The calling thread is woken whenever orders arrive.
    pub fn new(network: N, sharing: Sharing) -> Self {
        let state = State {
            network,
            orders: Orders::default(),
            uninformed: Vec::new(),
            search: None,
            unread: VecDeque::new(),
            traffic: Traffic::default(),
        };
        Self { sharing, follower: thread::current(), state: Mutex::new(state) }
    }

    fn state(&self) -> MutexGuard<'_, State<N>> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Sends what is owed and takes what has come.
    pub fn pump(&self) {
        if self.state().pump() {
            self.follower.unpark();
        }
    }

    pub fn orders(&self) -> Orders {
        self.state().orders.clone()
    }

    /// From now on a follower's batches belong to this search.
    pub fn enter(&self, search: u64) {
        self.state().enter(search);
    }

    pub fn dismiss(&self) {
        self.command(|orders| {
            orders.task = None;
            orders.dismissed = true;
        });
    }

    /// Asks for the receipts that are missing. Tells whether nothing is on its way from or to this rank.
    pub fn settle(&self) -> bool {
        let state = &mut *self.state();
        state.network.settle() && state.uninformed.is_empty()
    }

    pub fn traffic(&self) -> Traffic {
        self.state().traffic
    }

    /// Changes the orders, if this rank gives them.
    fn command(&self, change: impl FnOnce(&mut Orders)) {
        let state = &mut *self.state();
        if state.network.rank() == 0 && !state.orders.dismissed {
            change(&mut state.orders);
            if state.orders.task.is_some() && state.search != Some(state.orders.search) {
                state.enter(state.orders.search);
            }
            state.uninformed = (1..state.network.size()).collect();
            state.pump();
        }
    }
}

impl<N: Network> State<N> {
    fn enter(&mut self, search: u64) {
        self.unread.clear();
        self.search = Some(search);
        self.traffic.since = Some(Instant::now());
    }

    /// Tells whether orders came.
    fn pump(&mut self) -> bool {
        let Self { network, orders, uninformed, search, unread, .. } = self;
        let mut message = None;
        uninformed.retain(|&rank| {
            let is_behind = network.backlog(rank) >= WINDOW_FOR_ORDERS;
            if !is_behind {
                let write = || [&ORDERS.to_le_bytes()[..], &serde_json::to_vec(orders).unwrap_or_default()].concat();
                network.send(rank, message.get_or_insert_with(write));
            }
            is_behind
        });
        let mut has_orders = false;
        network.receive(&mut |sender, message| match message
            .split_first_chunk()
            .map(|(mark, rest)| (u64::from_le_bytes(*mark), rest))
        {
            Some((ORDERS, text)) => {
                *orders = serde_json::from_slice(text).unwrap_or_default();
                has_orders = true;
            }
            Some((number, batch)) if Some(number) == *search && unread.len() < MOST_UNREAD_BATCHES => {
                unread.push_back((sender, batch.to_vec()));
            }
            _ => {}
        });
        has_orders
    }
}

impl<N: Network> Peers for Link<N> {
    fn send(&self, batch: &[u8]) {
        for neighbour in self.neighbours() {
            self.send_to(neighbour, batch);
        }
    }

    /// The ranks form a binary tree, with rank 0 at its root.
    fn neighbours(&self) -> Vec<usize> {
        let network = &self.state().network;
        let own = network.rank();
        let parent = own.checked_sub(1).map(|below| below / 2);
        parent.into_iter().chain([2 * own + 1, 2 * own + 2]).filter(|&rank| rank < network.size()).collect()
    }

    fn send_to(&self, rank: usize, batch: &[u8]) {
        let State { network, orders, search, traffic, .. } = &mut *self.state();
        let Some(search) = search else { return };
        if orders.dismissed {
            return;
        }
        if network.backlog(rank) < WINDOW {
            let message = [&search.to_le_bytes(), batch].concat();
            network.send(rank, &message);
            traffic.messages += 1;
            traffic.bytes += message.len() as u64;
        } else {
            traffic.dropped += 1;
        }
    }

    fn receive(&self, deliver: &mut dyn FnMut(usize, &[u8])) {
        self.pump();
        let unread = std::mem::take(&mut self.state().unread);
        for (sender, batch) in unread {
            deliver(sender, &batch);
        }
    }

    fn sharing(&self) -> Sharing {
        self.sharing
    }

    fn begin(&self, game: &Game, root_moves: &[Move], lines: usize) {
        self.command(|orders| {
            orders.search += 1;
            orders.task = Some(Task::new(game, root_moves, lines));
        });
    }

    fn end(&self) {
        self.command(|orders| orders.task = None);
        let state = &mut *self.state();
        state.search = None;
        state.traffic.searching += state.traffic.since.take().map_or(Duration::ZERO, |since| since.elapsed());
    }

    fn clear(&self) {
        self.command(|orders| orders.clearings += 1);
    }
}

impl<N: Network> Cluster for Link<N> {
    fn set_option(&self, name: &str, value: &str) {
        self.command(|orders| drop(orders.options.insert(name.to_owned(), value.to_owned())));
    }
}
