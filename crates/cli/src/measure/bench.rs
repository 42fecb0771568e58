//! `gambol bench`.

use std::io::{self, Write};
use std::process::ExitCode;
use std::time::Instant;

use gambol_board::Game;
use gambol_eval::Rebel;
use gambol_search::{Limits, Parameters, Searcher};

/// From engine games, at every fifth ply from the opening to the ending.
const POSITIONS: &str = include_str!("bench_positions.txt");

#[derive(Debug, clap::Args)]
pub struct Arguments {
    /// The depth of each search, in plies
    #[arg(long, default_value_t = 13)]
    depth: u32,
    /// The threads that search; with more than one the node count varies
    #[arg(long, default_value_t = 1)]
    threads: usize,
    /// The size of the transposition table
    #[arg(long, value_name = "MB", default_value_t = 16)]
    hash: usize,
    /// The search's switches and margins
    #[arg(long, default_value = "default", value_parser = Parameters::PRESETS.to_vec())]
    preset: String,
    /// Changes one of them, as in `--set deferral_depth=0`
    #[arg(long, value_name = "NAME=VALUE", value_parser = parse_setting)]
    set: Vec<(String, i32)>,
}

fn parse_setting(text: &str) -> Result<(String, i32), &'static str> {
    let setting = text.split_once('=').and_then(|(name, value)| Some((name.to_owned(), value.parse().ok()?)));
    setting.ok_or("it must be a name, `=` and a whole number")
}

impl Arguments {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        let mut parameters = Parameters::preset(&self.preset).unwrap_or_default();
        self.set.iter().try_for_each(|(name, value)| parameters.set(name, *value))?;
        let mut searcher = Searcher::new(Rebel::default());
        searcher.set_parameters(parameters);
        searcher.set_hash_size(self.hash)?;
        searcher.set_threads(self.threads)?;

        let (started, mut nodes) = (Instant::now(), 0);
        for fen in POSITIONS.lines() {
            let game = Game::new(fen.parse()?);
            searcher.clear();
            let report = searcher.search(&game, &Limits::new().depth(self.depth));
            let best = report.best_move().map(|mv| game.position().san(mv)).unwrap_or_default();
            writeln!(io::stdout(), "{best:<7} {:>7} {:>10}  {fen}", report.score(), report.nodes())?;
            nodes += report.nodes();
        }
        super::print_speed(nodes, started)?;
        Ok(ExitCode::SUCCESS)
    }
}
