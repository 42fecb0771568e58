//! `gambol bench`.

use std::io::{self, Write};
use std::process::ExitCode;

use gambol::built_in::{EVALUATOR, NETWORK_FILE};
use gambol_engine::options::{HASH, THREADS};
use gambol_engine::{Bench, MAX_DEPTH, Request, Session, Thought};
use gambol_search::Parameters;

use crate::settings;

#[derive(Debug, clap::Args)]
pub struct Arguments {
    /// The depth of each search, in plies
    #[arg(long, default_value_t = Bench::DEPTH, value_parser = clap::value_parser!(u32).range(1..=i64::from(MAX_DEPTH)))]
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
    fn session(&self) -> anyhow::Result<Session> {
        let mut session = gambol::session();
        session.set_storage(settings::files());
        session.set(HASH, self.hash)?;
        session.set(THREADS, self.threads)?;
        if let Some(name) = &self.evaluator {
            session.set_option(EVALUATOR.name(), name)?;
        }
        if let Some(path) = &self.network_file {
            session.set(NETWORK_FILE, path.clone())?;
        }
        session.apply_options()?;
        settings::tell(&session.take_remarks())?;

        let mut parameters = Parameters::preset(&self.preset).unwrap_or_default();
        for (name, value) in &self.set {
            parameters.set(name, *value)?;
        }
        session.set_parameters(parameters);
        Ok(session)
    }

    pub fn run(self) -> anyhow::Result<ExitCode> {
        let bench = self.session()?.bench(&Request::to_depth(self.depth), |thought| {
            let Thought { position, report, .. } = thought;
            let best = report.best_move().map(|mv| position.san(mv)).unwrap_or_default();
            // The last line reports a closed output.
            let _ = writeln!(io::stdout(), "{best:<7} {:>7} {:>10}  {position}", report.score(), report.nodes());
        })?;
        writeln!(io::stdout(), "{bench}")?;
        Ok(ExitCode::SUCCESS)
    }
}
