//! `gambol selfplay`.

use std::io::{self, Write};

use gambol_eval::Rebel;
use gambol_search::Searcher;
use gambol_tune::SelfPlay;
use rayon::prelude::*;
use std::path::PathBuf;
use std::process::ExitCode;

use crate::input::{Faults, Texts};
use crate::output;
use crate::settings::Cores;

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
    #[command(flatten)]
    cores: Cores,
    #[command(flatten)]
    texts: Texts,
}

impl Arguments {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        let mut faults = Faults::default();
        let openings = self.texts.openings(self.openings.as_deref(), &mut faults)?;
        let rules = SelfPlay::new().nodes(self.nodes).random_percent(self.random_percent).openings(openings);
        let rebel = Rebel::with_weights(self.texts.parse_or_default(self.weights.as_deref())?);
        let bar = output::progress(self.games, "playing");
        self.cores.claim()?;
        (0..self.games).par_bridge().try_for_each(|game| {
            let mut searcher = Searcher::without_table(rebel.clone());
            searcher.set_hash_size((self.nodes / 10_000).clamp(1, 256) as usize)?;
            let samples = rules.play(&mut searcher, self.seed.wrapping_add(game));
            let lines: Vec<_> = samples.iter().map(|sample| format!("{sample}\n")).collect();
            bar.inc(1);
            anyhow::Ok(io::stdout().write_all(lines.concat().as_bytes())?)
        })?;
        Ok(faults.exit_code())
    }
}
