//! `gambol perft`.

use std::collections::HashMap;
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::thread;
use std::time::Instant;

use anyhow::Context;
use gambol_board::{Notation, Position, mailbox};

/// Far beyond what could be counted, and well within the stack.
pub const MAX_DEPTH: u32 = 64;

#[derive(Debug, clap::Args)]
pub struct Arguments {
    /// The length of the sequences, in plies
    #[arg(required_unless_present = "suite", value_parser = clap::value_parser!(u32).range(..=i64::from(MAX_DEPTH)))]
    depth: Option<u32>,
    /// The position, if not the starting one
    #[arg(long)]
    fen: Option<String>,
    /// Gives the count after each first move
    #[arg(long)]
    divide: bool,
    /// Checks every count such as `D1 20` in an EPD file
    #[arg(long, value_name = "FILE", conflicts_with_all = ["depth", "fen", "divide"])]
    suite: Option<PathBuf>,
    /// Skips the suite's larger counts
    #[arg(long, value_name = "N", requires = "suite", conflicts_with = "depth")]
    max_nodes: Option<u64>,
    #[command(flatten)]
    counter: Counter,
    #[command(flatten)]
    texts: crate::input::Texts,
}

/// How to count.
#[derive(Debug, clap::Args)]
pub struct Counter {
    /// The move generator
    #[arg(long, value_enum, default_value_t)]
    generator: Generator,
    /// The threads that share the first moves
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..=256))]
    threads: u16,
    /// The memory in which to remember the counts of positions met before
    #[arg(long, value_name = "MB", default_value_t = 0)]
    hash: usize,
}

#[derive(Clone, Copy, Debug, Default, clap::ValueEnum)]
enum Generator {
    /// Works on square sets
    #[default]
    Fast,
    /// Reads the array alone
    Mailbox,
}

impl Arguments {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        if let Some(suite) = &self.suite {
            return super::perft_suite::check(suite, self.texts, self.max_nodes.unwrap_or(u64::MAX), &self.counter);
        }
        let position = crate::input::position(self.fen.as_deref().unwrap_or("startpos")).context("--fen")?;
        let depth = self.depth.unwrap_or(0);
        let started = Instant::now();
        let nodes = if self.divide && depth > 0 {
            let notation = if position.has_chess960_castling() { Notation::Chess960 } else { Notation::Coordinate };
            let mut counts = self.counter.divide(&position, depth);
            counts.sort_by_cached_key(|&(mv, _)| position.write_move(mv, notation));
            for &(mv, count) in &counts {
                writeln!(io::stdout(), "{}: {count}", position.write_move(mv, notation))?;
            }
            counts.iter().map(|(_, count)| count).sum()
        } else {
            self.counter.count(&position, depth)
        };
        super::print_speed(nodes, started)?;
        Ok(ExitCode::SUCCESS)
    }
}

impl Counter {
    pub fn count(&self, position: &Position, depth: u32) -> u64 {
        if depth == 0 { 1 } else { self.divide(position, depth).iter().map(|(_, count)| count).sum() }
    }

    fn divide(&self, position: &Position, depth: u32) -> Vec<(gambol_board::Move, u64)> {
        let moves = self.generator.moves(position);
        let next = AtomicUsize::new(0);
        let counts: Vec<_> = moves.iter().map(|_| AtomicU64::new(0)).collect();
        let work = || {
            let mut memo = Memo::new(self.generator, self.hash.saturating_mul(1 << 20) / usize::from(self.threads));
            while let index = next.fetch_add(1, Relaxed)
                && let Some(&mv) = moves.get(index)
            {
                counts[index].store(memo.count(&position.after(mv), depth - 1), Relaxed);
            }
        };
        thread::scope(|scope| {
            // A thread that cannot be started only leaves its share to the others.
            for _ in 1..self.threads {
                let _ = thread::Builder::new().spawn_scoped(scope, work);
            }
            work();
        });
        moves.into_iter().zip(counts.into_iter().map(AtomicU64::into_inner)).collect()
    }
}

impl Generator {
    fn moves(self, position: &Position) -> gambol_board::MoveList {
        match self {
            Self::Fast => position.legal_moves(),
            Self::Mailbox => mailbox::legal_moves(position),
        }
    }

    fn perft(self, position: &Position, depth: u32) -> u64 {
        match self {
            Self::Fast => gambol_board::perft(position, depth),
            Self::Mailbox => mailbox::perft(position, depth),
        }
    }
}

/// One thread's counts by key and depth, for as many as fit.
struct Memo {
    generator: Generator,
    counts: HashMap<(u64, u32), u64>,
    capacity: usize,
}

impl Memo {
    fn new(generator: Generator, bytes: usize) -> Self {
        // A map may be half empty, and holds both its old and its new memory while it grows.
        Self { generator, counts: HashMap::new(), capacity: bytes / (3 * size_of::<((u64, u32), u64)>()) }
    }

    fn count(&mut self, position: &Position, depth: u32) -> u64 {
        if self.capacity == 0 || depth < 2 {
            return self.generator.perft(position, depth);
        }
        if let Some(&count) = self.counts.get(&(position.key(), depth)) {
            return count;
        }
        let count = match depth {
            2 => self.generator.perft(position, depth),
            _ => self.generator.moves(position).iter().map(|&mv| self.count(&position.after(mv), depth - 1)).sum(),
        };
        if self.counts.len() < self.capacity && self.counts.try_reserve(1).is_ok() {
            self.counts.insert((position.key(), depth), count);
        }
        count
    }
}
