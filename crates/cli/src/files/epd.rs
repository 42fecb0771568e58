//! `gambol epd`.

use std::io::{self, Read, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use crate::settings::Flags;
use gambol_analysis::Trial;
use gambol_board::{Move, Notation};
use gambol_engine::Score;
use gambol_engine::text::printable;
use gambol_formats::epd::{Reader, Record};
use serde_json::{Value, json};

use crate::input::{Faults, Texts};
use crate::output;
use crate::settings::{self, Effort};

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

#[derive(Clone, Copy, Default)]
struct Tally {
    solved: u64,
    tried: u64,
    points: u64,
    most_points: u64,
}

impl Tally {
    fn add(&mut self, trial: &Trial) {
        let (points, most) = trial.points();
        (self.solved, self.tried) = (self.solved + u64::from(trial.solved_at().is_some()), self.tried + 1);
        (self.points, self.most_points) = (self.points + u64::from(points), self.most_points + u64::from(most));
    }

    fn to_json(self) -> Value {
        json!({"solved": self.solved, "total": self.tried, "points": self.points, "most_points": self.most_points})
    }

    fn to_text(self) -> String {
        let points =
            if self.most_points > 0 { format!(", {}/{} points", self.points, self.most_points) } else { String::new() };
        format!("solved {}/{}{points}", self.solved, self.tried)
    }
}

impl Arguments {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        let (records, mut faults) = (Reader::new(Texts(self.flags.encoding).open(&self.file)?), Faults::default());
        if self.list {
            list(records, &mut faults)?;
        } else {
            self.solve(records, &mut faults)?;
        }
        Ok(faults.exit_code())
    }

    fn solve(&self, records: Reader<impl Read>, faults: &mut Faults) -> anyhow::Result<()> {
        let mut session = settings::exact_session(&self.flags)?;
        let (mut total, mut themes) = (Tally::default(), Vec::<(String, Tally)>::new());
        for record in records {
            let Some(record) = faults.keep(&self.file, record) else { continue };
            let nothing = format!("{}: there is nothing to find: no `bm`, `am` or `dm`", record.line());
            let Some(mut trial) = faults.keep(&self.file, Trial::new(record).ok_or(nothing)) else { continue };
            trial.run(&mut session, self.effort.request(1.0))?;
            writeln!(
                io::stdout(),
                "{}",
                if self.json { output::json(&trial_json(&trial)) } else { trial.to_string() }
            )?;
            total.add(&trial);
            if let Some(name) = theme(&trial) {
                let index = themes.iter().position(|(known, _)| *known == name).unwrap_or(themes.len());
                themes.extend((index == themes.len()).then(|| (name, Tally::default())));
                themes[index].1.add(&trial);
            }
        }
        if self.json {
            let mut totals = total.to_json();
            totals["themes"] = themes.into_iter().map(|(name, tally)| (name, tally.to_json())).collect();
            return Ok(writeln!(io::stdout(), "{}", output::json(&totals))?);
        }
        for (name, tally) in themes {
            writeln!(io::stdout(), "{:52} {}", printable(&name), tally.to_text())?;
        }
        Ok(writeln!(io::stdout(), "{}", total.to_text())?)
    }
}

/// A suite with points names its positions as in `STS(v1.0) Undermine.001`. The parts of one theme's name come
/// in more than one order.
fn theme(trial: &Trial) -> Option<String> {
    let id = trial.record().id().filter(|_| trial.points().1 > 0)?;
    let name = id.trim_end_matches(|c: char| c.is_ascii_digit()).trim_end_matches(['.', ' ']);
    let (label, words) = name.split_once(' ').unwrap_or((name, ""));
    let mut parts: Vec<_> = words.split('/').collect();
    parts.sort_unstable();
    Some(format!("{label} {}", parts.join("/")).trim().to_owned())
}

fn trial_json(trial: &Trial) -> Value {
    let (record, (points, most_points)) = (trial.record(), trial.points());
    let score = trial.found().map(|(_, score)| score);
    json!({
        "id": record.id(),
        "line": record.line(),
        "solved": trial.solved_at().is_some(),
        "seconds": trial.solved_at().map(|time| time.as_secs_f64()),
        "move": trial.found().map(|(mv, _)| record.position().san(mv)),
        "centipawns": score.filter(|score| !score.is_mate()).map(Score::centipawns),
        "mate": score.and_then(Score::mate_moves),
        "points": points,
        "most_points": most_points,
    })
}

fn list(records: Reader<impl Read>, faults: &mut Faults) -> io::Result<()> {
    let mut out = io::BufWriter::new(io::stdout().lock());
    for record in records {
        faults.0 += u64::from(record.is_err());
        let fault = |error: gambol_formats::Error| json!({"error": error.reason().to_string(), "line": error.line()});
        writeln!(out, "{}", output::json(&record.map_or_else(fault, |record| record_json(&record))))?;
    }
    out.flush()
}

fn record_json(record: &Record) -> Value {
    let position = record.position();
    let written = |moves: Vec<Move>| {
        let mut moves: Vec<_> = moves.into_iter().map(|mv| position.write_move(mv, Notation::Coordinate)).collect();
        moves.sort();
        moves.dedup();
        moves
    };
    let (best, avoid) = (written(record.best_moves()), written(record.avoid_moves()));
    json!({"fen4": position.fen_without_counters(), "bm": best, "am": avoid, "id": record.id(), "dm": record.mate_moves()})
}
