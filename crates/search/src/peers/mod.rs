//! The seam between a search and others that share no memory with it.

mod batch;
mod exchange;
mod outbox;
mod routes;

use gambol_board::{Game, Move};

pub(crate) use exchange::Exchange;
pub(crate) use outbox::Outbox;

/// Links a [`Searcher`](crate::Searcher) to others that search the same position with tables of their own, as on the
/// machines of a cluster.
///
/// The searchers send each other batches of deep table entries, with the moves that they are busy with, their node
/// counts, their best lines and the iterations that they have finished. An implementation only carries the bytes, whose
/// format may change between releases. Any batch may be late or lost, and no method may wait for a peer: a search goes
/// on and ends on time without them.
///
/// ```
/// use std::sync::Mutex;
/// use std::sync::mpsc::{Receiver, SyncSender};
///
/// /// One end of a pair.
/// struct Pipe(SyncSender<Vec<u8>>, Mutex<Receiver<Vec<u8>>>);
///
/// impl gambol_search::Peers for Pipe {
///     fn send(&self, batch: &[u8]) {
///         let _ = self.0.try_send(batch.to_vec());
///     }
///
///     fn receive(&self, deliver: &mut dyn FnMut(usize, &[u8])) {
///         self.1.lock().unwrap().try_iter().for_each(|batch| deliver(0, &batch));
///     }
/// }
/// ```
pub trait Peers: Send + Sync {
    /// Offers a batch, of at most 20 KB, to every peer.
    fn send(&self, batch: &[u8]);

    /// Hands over the batches that have arrived for the present search, each with a number that tells its sender from
    /// the others. It is called every few hundred nodes, and never by two threads at once.
    fn receive(&self, deliver: &mut dyn FnMut(usize, &[u8]));

    /// By default every searcher sends to every other, so the traffic grows with the square of their number. To bound
    /// it, join them in a tree, and give the numbers of this one's neighbours. They then get a batch in turn, by
    /// [`send_to`](Self::send_to), which also passes on the deepest of what the other neighbours have said.
    fn neighbours(&self) -> Vec<usize> {
        Vec::new()
    }

    /// Offers a batch to one of the [`neighbours`](Self::neighbours).
    fn send_to(&self, neighbour: usize, batch: &[u8]) {
        let _ = neighbour;
        self.send(batch);
    }

    /// How much is sent, and how often. It is asked at the start of each search.
    fn sharing(&self) -> Sharing {
        Sharing::default()
    }

    /// A search of these moves in the game's position begins, for so many lines.
    fn begin(&self, game: &Game, root_moves: &[Move], lines: usize) {
        let _ = (game, root_moves, lines);
    }

    /// The search has ended.
    fn end(&self) {}

    /// The searcher has forgotten all earlier searches.
    fn clear(&self) {}
}

/// How much a searcher tells its [`Peers`]. More and sooner saves nodes, and costs traffic.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Sharing {
    /// The least depth, in plies, of the entries and busy moves that are sent. Less than 1 counts as 1.
    pub depth: u32,
    /// Each peer or neighbour gets a batch whenever this many entries have gathered. One leaves after some thousands of
    /// nodes in any case.
    pub batch_size: usize,
}

impl Default for Sharing {
    fn default() -> Self {
        // About 2,000 nodes' worth. Over TCP, smaller batches cost more time than their earlier news saves.
        Self { depth: 3, batch_size: 160 }
    }
}
