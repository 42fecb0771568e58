//! Messages between ranks, none of which is ever waited for.

#![allow(unsafe_code)]

use std::collections::VecDeque;
use std::ptr::NonNull;

use mpi::datatype::Equivalence;
use mpi::request::{Request, StaticScope};
use mpi::topology::SimpleCommunicator;
use mpi::traits::{Communicator, Destination, Source};

/// One message in so many asks for a receipt, which is a message too and costs as much time.
pub const RECEIPT_INTERVAL: usize = 8;

/// Carries messages between ranks, in order from each sender.
pub trait Network: Send + 'static {
    fn rank(&self) -> usize;

    fn size(&self) -> usize;

    fn send(&mut self, rank: usize, message: &[u8]);

    /// How many messages to a rank it is not known to have taken.
    fn backlog(&mut self, rank: usize) -> usize;

    /// Hands over the messages that have arrived, each with its sender.
    fn receive(&mut self, deliver: &mut dyn FnMut(usize, &[u8]));

    /// Asks for the receipts that are missing. Tells whether all have come, and no message has half arrived.
    fn settle(&mut self) -> bool;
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

/// The messages to one rank that it is not known to have taken.
#[derive(Default)]
struct Outgoing {
    /// Each group ends with a synchronous send, which finishes only when the rank has taken the whole group.
    awaiting_receipt: VecDeque<Vec<Transfer>>,
    latest: Vec<Transfer>,
}

pub struct Mpi {
    world: SimpleCommunicator,
    /// By rank.
    outgoing: Vec<Outgoing>,
    incoming: Vec<VecDeque<Transfer>>,
}

// SAFETY: MPI is started at the level `Serialized`, at which any thread may use its handles, one at a time.
unsafe impl Send for Mpi {}

impl Mpi {
    /// MPI must have been started.
    pub fn new() -> Self {
        let world = SimpleCommunicator::world();
        let outgoing = (0..world.size()).map(|_| Outgoing::default()).collect();
        let incoming = (0..world.size()).map(|_| VecDeque::new()).collect();
        Self { world, outgoing, incoming }
    }

    fn start_sending(&mut self, rank: usize, message: &[u8], wants_receipt: bool) {
        let process = self.world.process_at_rank(rank.try_into().unwrap_or(0));
        let outgoing = &mut self.outgoing[rank];
        if wants_receipt {
            let start = |bytes: &'static mut [u8]| process.immediate_synchronous_send(StaticScope, &*bytes);
            outgoing.latest.push(Transfer::start(message.into(), start));
            outgoing.awaiting_receipt.push_back(std::mem::take(&mut outgoing.latest));
        } else {
            let start = |bytes: &'static mut [u8]| process.immediate_send(StaticScope, &*bytes);
            outgoing.latest.push(Transfer::start(message.into(), start));
        }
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

    fn send(&mut self, rank: usize, message: &[u8]) {
        let wants_receipt = self.outgoing[rank].latest.len() + 1 == RECEIPT_INTERVAL;
        self.start_sending(rank, message, wants_receipt);
    }

    fn backlog(&mut self, rank: usize) -> usize {
        let Outgoing { awaiting_receipt, latest } = &mut self.outgoing[rank];
        let is_taken = |group: &mut Vec<Transfer>| group.iter_mut().all(|transfer| transfer.finished().is_some());
        while awaiting_receipt.pop_front_if(is_taken).is_some() {}
        awaiting_receipt.iter().map(Vec::len).sum::<usize>() + latest.len()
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

    fn settle(&mut self) -> bool {
        for rank in 0..self.size() {
            if !self.outgoing[rank].latest.is_empty() {
                self.start_sending(rank, &[], true);
            }
        }
        (0..self.size()).all(|rank| self.backlog(rank) == 0) && self.incoming.iter().all(VecDeque::is_empty)
    }
}
