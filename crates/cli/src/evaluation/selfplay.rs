//! `gambol selfplay`.

use std::io::{self, Write};
use std::num::NonZero;
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::thread;

use gambol_eval::Rebel;
use gambol_formats::epd;
use gambol_search::Searcher;
use gambol_tune::SelfPlay;

use crate::input::{self, Faults};

#[derive(Debug, clap::Args)]
pub struct Arguments {
    /// How many games to play; their positions go to standard output, a whole game at a time
    #[arg(long, default_value_t = 100)]
    games: u64,
    /// The number of the first game; a number always gives the same game
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// The nodes searched for each move
    #[arg(long, default_value_t = 5000)]
    nodes: u64,
    /// The moves in a hundred that are played at random
    #[arg(long, value_name = "PERCENT", default_value_t = 0, value_parser = clap::value_parser!(u32).range(..100))]
    random_percent: u32,
    /// EPD positions to open from
    #[arg(long, value_name = "FILE")]
    openings: Option<PathBuf>,
    /// The weights to play with, if not the built-in ones
    #[arg(long, value_name = "FILE")]
    weights: Option<PathBuf>,
    /// The games played at once [default: one a core]
    #[arg(long, value_parser = clap::value_parser!(u16).range(1..=256))]
    threads: Option<u16>,
}

impl Arguments {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        let (mut faults, mut openings) = (Faults::default(), Vec::new());
        if let Some(path) = &self.openings {
            let records = epd::Reader::new(input::open(path)?).filter_map(|record| faults.keep(path, record));
            openings.extend(records.map(|record| record.position().clone()));
        }
        let rules = SelfPlay::new().nodes(self.nodes).random_percent(self.random_percent).openings(openings);
        let rebel = Rebel::with_weights(super::read_or_default(self.weights.as_deref())?);
        let (next, bar) = (AtomicU64::new(0), input::progress(self.games, "playing"));
        let play = || {
            let mut searcher = Searcher::new(rebel.clone());
            searcher.set_hash_size((self.nodes / 10_000).clamp(1, 256) as usize)?;
            while let game = next.fetch_add(1, Relaxed)
                && game < self.games
            {
                let samples = rules.play(&mut searcher, self.seed.wrapping_add(game));
                let lines: Vec<_> = samples.iter().map(|sample| format!("{sample}\n")).collect();
                io::stdout().write_all(lines.concat().as_bytes())?;
                bar.inc(1);
            }
            anyhow::Ok(())
        };
        let threads = self.threads.map_or_else(|| thread::available_parallelism().map_or(1, NonZero::get), usize::from);
        thread::scope(|scope| {
            let spawn = |_| thread::Builder::new().stack_size(8 << 20).spawn_scoped(scope, play);
            let workers = (0..threads).map(spawn).collect::<io::Result<Vec<_>>>()?;
            workers.into_iter().try_for_each(|worker| worker.join().map_err(|_| anyhow::anyhow!("a game failed"))?)
        })?;
        Ok(faults.exit_code())
    }
}
