//! `gambol epd`.

use std::io::{self, Read, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use gambol_analysis::suite::{Results, Trial, record_to_json};
use gambol_formats::epd::Reader;
use serde_json::json;

use crate::input::{Faults, Texts};
use crate::output;
use crate::settings::{self, Effort, Flags};

#[derive(Debug, clap::Args)]
pub struct Arguments {
    /// The suite; each position gets a second unless a limit is given
    file: PathBuf,
    /// Only reads, and prints a line of JSON for each record
    #[arg(long, conflicts_with_all = ["time", "depth", "nodes", "json"])]
    list: bool,
    /// Prints a line of JSON for each position, and one with the totals
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    effort: Effort,
    #[command(flatten)]
    flags: Flags,
}

impl Arguments {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        let records = Reader::new(Texts(self.flags.encoding).open(&self.file)?);
        let mut faults = Faults::default();
        if self.list {
            list(records, &mut faults)?;
        } else {
            self.solve(records, &mut faults)?;
        }
        Ok(faults.exit_code())
    }

    fn solve(&self, records: Reader<impl Read>, faults: &mut Faults) -> anyhow::Result<()> {
        let mut session = settings::exact_session(&self.flags)?;
        let mut results = Results::default();
        for record in records {
            let Some(record) = faults.keep(&self.file, record) else { continue };
            let nothing = format!("{}: there is nothing to find: no `bm`, `am` or `dm`", record.line());
            let Some(mut trial) = faults.keep(&self.file, Trial::new(record).ok_or(nothing)) else { continue };
            trial.run(&mut session, self.effort.request(1.0))?;
            let line = if self.json { output::json(&trial.to_json()) } else { trial.to_string() };
            writeln!(io::stdout(), "{line}")?;
            results.add(&trial);
        }
        let totals = if self.json { output::json(&results.to_json()) } else { results.to_string() };
        Ok(writeln!(io::stdout(), "{totals}")?)
    }
}

fn list(records: Reader<impl Read>, faults: &mut Faults) -> io::Result<()> {
    let mut out = io::BufWriter::new(io::stdout().lock());
    for record in records {
        let json = match record {
            Ok(record) => record_to_json(&record),
            Err(error) => {
                faults.0 += 1;
                json!({"error": error.reason().to_string(), "line": error.line()})
            }
        };
        writeln!(out, "{}", output::json(&json))?;
    }
    out.flush()
}
