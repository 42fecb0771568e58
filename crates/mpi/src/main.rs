//! `mpirun -n N gambol-mpi` is Gambol on N ranks. Rank 0 speaks CECP or UCI and keeps the clock; the others follow.

mod follower;
mod link;
mod network;
mod orders;
#[cfg(test)]
mod tests;

use std::io::{self, Write};
use std::process::ExitCode;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::Context;
use clap::{CommandFactory, FromArgMatches, Parser};
use gambol_host::Program;
use gambol_search::Sharing;
use mpi::Threading;
use mpi::topology::SimpleCommunicator;
use mpi::traits::{Communicator, CommunicatorCollectives};

use crate::link::Link;
use crate::network::Mpi;

/// How long the ranks wait for each other when the engine quits.
const FAREWELL: Duration = Duration::from_secs(5);

/// The Gambol chess engine on many machines. Start it with `mpirun --bind-to none -n RANKS gambol-mpi`.
#[derive(Debug, Parser)]
#[command(version)]
struct Arguments {
    /// The least depth of the table entries and busy moves that ranks send each other
    #[arg(long, value_name = "PLIES", default_value_t = Sharing::default().depth)]
    share_depth: u32,
    /// The entries that a rank gathers between two batches to a neighbour
    #[arg(long, value_name = "N", default_value_t = Sharing::default().batch_size)]
    share_batch: usize,
    /// Each rank reports what it has sent, on standard error, when the engine quits
    #[arg(long)]
    traffic: bool,
}

fn main() -> ExitCode {
    let options = gambol::options();
    let matches = Program::add_to(Arguments::command(), &options).get_matches();
    let arguments = Arguments::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    arguments.run(Program::read(&options, &matches)).unwrap_or_else(|error| gambol_host::report("gambol-mpi", &*error))
}

impl Arguments {
    fn run(self, engine: Program) -> anyhow::Result<ExitCode> {
        let (universe, threading) = mpi::initialize_with_threading(Threading::Serialized).context("MPI is in use")?;
        anyhow::ensure!(threading >= Threading::Serialized, "this MPI cannot be called from several threads");
        let world = universe.world();
        let mut sharing = Sharing::default();
        sharing.depth = self.share_depth;
        sharing.batch_size = self.share_batch;
        let link = Arc::new(Link::new(Mpi::new(), sharing));
        let outcome = if world.rank() == 0 {
            lead(engine, &link)
        } else {
            follower::follow(&link);
            Ok(ExitCode::SUCCESS)
        };
        if self.traffic {
            say(&format!("rank {}: {}", world.rank(), link.traffic()));
        }
        if !part(&world, &link) {
            say("gambol-mpi: a rank does not answer");
            world.abort(1);
        }
        outcome
    }
}

/// Writes a line to standard error in one piece, since `mpirun` mixes the pieces that ranks write at the same time.
fn say(line: &str) {
    let _ = io::stderr().write_all(format!("{line}\n").as_bytes());
}

fn lead(engine: Program, link: &Arc<Link<Mpi>>) -> anyhow::Result<ExitCode> {
    let has_ended = AtomicBool::new(false);
    let outcome = thread::scope(|scope| {
        // Between searches nothing else would pass on the orders that a slow rank has yet to get.
        scope.spawn(|| {
            while !has_ended.load(Relaxed) {
                link.pump();
                thread::sleep(Duration::from_millis(20));
            }
        });
        let mut session = gambol::session();
        session.join(link.clone());
        // The session ends its search before it goes, so no thread calls MPI after this.
        let outcome = engine.serve(session).map(|()| ExitCode::SUCCESS).map_err(Into::into);
        has_ended.store(true, Relaxed);
        outcome
    });
    link.dismiss();
    outcome
}

/// Waits until every rank's messages have been taken, which MPI asks for before it ends. Gives up after a while.
fn part(world: &SimpleCommunicator, link: &Link<Mpi>) -> bool {
    let deadline = Instant::now() + FAREWELL;
    let wait_until = |is_done: &mut dyn FnMut() -> bool| loop {
        link.pump();
        if is_done() {
            return true;
        } else if Instant::now() > deadline {
            return false;
        }
        thread::sleep(Duration::from_millis(1));
    };
    if !wait_until(&mut || link.settle()) {
        return false;
    }
    let mut barrier = Some(world.immediate_barrier());
    let has_met = wait_until(&mut || {
        barrier = barrier.take().and_then(|barrier| barrier.test().err());
        barrier.is_none()
    });
    // A request must not be dropped unfinished.
    std::mem::forget(barrier);
    has_met && wait_until(&mut || link.settle())
}
