//! Messages between ranks, none of which is ever waited for.

#![allow(unsafe_code)]

use std::collections::VecDeque;
use std::ptr::NonNull;

use mpi::datatype::Equivalence;
use mpi::request::{Request, StaticScope};
use mpi::topology::SimpleCommunicator;
use mpi::traits::{Communicator, Destination, Source};

/// Carries messages between ranks, in order from each sender.
pub trait Network: Send + 'static {
    fn rank(&self) -> usize;

    fn size(&self) -> usize;

    fn send(&mut self, rank: usize, message: &[u8]);

    /// How many messages to a rank it has not yet taken.
    fn backlog(&mut self, rank: usize) -> usize;

    /// Hands over the messages that have arrived, each with its sender.
    fn receive(&mut self, deliver: &mut dyn FnMut(usize, &[u8]));

    /// Whether a message has begun to arrive and is not yet whole.
    fn is_receiving(&self) -> bool;
}

/// A message on its way, with the memory that MPI may use until then.
struct Transfer {
    request: Option<Request<'static, [u8], StaticScope>>,
    bytes: NonNull<[u8]>,
}

impl Transfer {
    fn start(bytes: Box<[u8]>, start: impl FnOnce(&'static mut [u8]) -> Request<'static, [u8], StaticScope>) -> Self {
        let mut bytes = NonNull::from(Box::leak(bytes));
        // SAFETY: the memory was just leaked, and nothing else uses it until the request has finished.
        Self { request: Some(start(unsafe { bytes.as_mut() })), bytes }
    }

    /// The bytes, once MPI is done with them.
    fn finished(&mut self) -> Option<&[u8]> {
        self.request = self.request.take().and_then(|request| request.test().err());
        if self.request.is_some() {
            return None;
        }
        // SAFETY: with the request gone, this is the only way to the memory.
        Some(unsafe { self.bytes.as_ref() })
    }
}

impl Drop for Transfer {
    fn drop(&mut self) {
        match self.request.take() {
            // MPI may still use the memory, so both stay.
            Some(request) => std::mem::forget(request),
            // SAFETY: it came from a box, and the request that borrowed it has finished.
            None => drop(unsafe { Box::from_raw(self.bytes.as_ptr()) }),
        }
    }
}

pub struct Mpi {
    world: SimpleCommunicator,
    /// By rank.
    outgoing: Vec<VecDeque<Transfer>>,
    incoming: Vec<VecDeque<Transfer>>,
}

// SAFETY: MPI is started at the level `Serialized`, at which any thread may use its handles, one at a time.
unsafe impl Send for Mpi {}

impl Mpi {
    /// MPI must have been started.
    pub fn new() -> Self {
        let world = SimpleCommunicator::world();
        let queues = || (0..world.size()).map(|_| VecDeque::new()).collect();
        Self { outgoing: queues(), incoming: queues(), world }
    }
}

fn index(number: i32) -> usize {
    number.try_into().unwrap_or(0)
}

impl Network for Mpi {
    fn rank(&self) -> usize {
        index(self.world.rank())
    }

    fn size(&self) -> usize {
        self.outgoing.len()
    }

    /// A synchronous send finishes only when the rank has taken it, so the backlog is all that is queued anywhere.
    fn send(&mut self, rank: usize, message: &[u8]) {
        let process = self.world.process_at_rank(rank.try_into().unwrap_or(0));
        let start = |bytes: &'static mut [u8]| process.immediate_synchronous_send(StaticScope, &*bytes);
        self.outgoing[rank].push_back(Transfer::start(message.into(), start));
    }

    fn backlog(&mut self, rank: usize) -> usize {
        while self.outgoing[rank].pop_front_if(|transfer| transfer.finished().is_some()).is_some() {}
        self.outgoing[rank].len()
    }

    fn receive(&mut self, deliver: &mut dyn FnMut(usize, &[u8])) {
        while let Some((message, status)) = self.world.any_process().immediate_matched_probe() {
            let room = vec![0; index(status.count(u8::equivalent_datatype()))].into();
            let transfer = Transfer::start(room, |bytes| message.immediate_matched_receive_into(StaticScope, bytes));
            self.incoming[index(status.source_rank())].push_back(transfer);
        }
        for (rank, queue) in self.incoming.iter_mut().enumerate() {
            while queue
                .pop_front_if(|transfer| transfer.finished().map(|bytes| deliver(rank, bytes)).is_some())
                .is_some()
            {}
        }
    }

    fn is_receiving(&self) -> bool {
        self.incoming.iter().any(|queue| !queue.is_empty())
    }
}
