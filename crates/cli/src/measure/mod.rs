//! The commands that check and time the move generator and the search.

mod bench;
mod perft;
mod perft_suite;

use std::io::{self, Write};
use std::process::ExitCode;
use std::time::Instant;

#[derive(Debug, clap::Subcommand)]
pub enum Command {
    /// Runs a fixed search, with the same node count on every run and machine
    Bench(bench::Arguments),
    /// Counts the move sequences of a given length, to check and time the move generator
    Perft(perft::Arguments),
}

impl Command {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        match self {
            Self::Bench(arguments) => arguments.run(),
            Self::Perft(arguments) => arguments.run(),
        }
    }
}

/// The closing line, in the form that test frameworks look for.
fn print_speed(nodes: u64, started: Instant) -> io::Result<()> {
    let per_second = nodes as f64 / started.elapsed().as_secs_f64().max(1e-6);
    writeln!(io::stdout(), "{nodes} nodes {per_second:.0} nps")
}
