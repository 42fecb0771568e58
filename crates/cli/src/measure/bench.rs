//! `gambol bench`.

use gambol_engine::{Bench, Request};
use gambol_search::Parameters;
use std::io::{self, Write};
use std::process::ExitCode;

use crate::settings;

#[derive(Debug, clap::Args)]
pub struct Arguments {
    /// The depth of each search, in plies
    #[arg(long, default_value_t = Bench::DEPTH)]
    depth: u32,
    /// The threads that search; with more than one the node count varies
    #[arg(long, default_value_t = 1)]
    threads: usize,
    /// The size of the transposition table
    #[arg(long, value_name = "MB", default_value_t = 16)]
    hash: usize,
    /// The evaluator, if not the network
    #[arg(long, value_name = "NAME")]
    evaluator: Option<String>,
    /// The network, if not the built-in one
    #[arg(long, value_name = "FILE")]
    network_file: Option<String>,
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
        let mut session = gambol::session();
        session.set_storage(settings::files());
        session.apply_option("Hash", &self.hash.max(1).to_string())?;
        session.apply_option("Threads", &self.threads.max(1).to_string())?;
        self.evaluator.iter().try_for_each(|name| session.apply_option("Evaluator", name))?;
        self.network_file.iter().try_for_each(|path| session.apply_option("NetworkFile", path))?;
        let own = session.parameters().filter(|_| self.preset == "default").cloned();
        let mut parameters = own.or_else(|| Parameters::preset(&self.preset)).unwrap_or_default();
        self.set.iter().try_for_each(|(name, value)| parameters.set(name, *value))?;
        session.set_parameters(parameters);

        let bench = session.bench(&Request::to_depth(self.depth), |thought| {
            let (position, report) = (&thought.position, &thought.report);
            let best = report.best_move().map(|mv| position.san(mv)).unwrap_or_default();
            // The last line reports a closed output.
            let _ = writeln!(io::stdout(), "{best:<7} {:>7} {:>10}  {position}", report.score(), report.nodes());
        })?;
        writeln!(io::stdout(), "{bench}")?;
        Ok(ExitCode::SUCCESS)
    }
}
