//! `gambol spsa`.

use std::collections::HashSet;
use std::io::{self, Write};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::slice;
use std::time::{Duration, Instant};

use anyhow::{Context, ensure};
use gambol_analysis::svg::{self, Chart};
use gambol_arena::{Pair, Spsa, Tunable};
use gambol_board::Position;
use gambol_engine::text::{excerpt, printable};
use gambol_files::{FileKind, Job, Output};

use super::Entrant;
use super::conditions::Conditions;
use super::interrupt;
use super::lineup::Lineup;
use super::parameters::Trial;
use super::progress::{Progress, note};
use super::summary::count;
use crate::input::Faults;
use crate::output::{Force, name};

/// A checkpoint has three lines: this, the job and the tuning.
const MARK: &str = "gambol-checkpoint spsa 2";
/// At most so much work is lost to a kill.
const SAVE_TIME: Duration = Duration::from_secs(2);

#[derive(Debug, clap::Args)]
pub struct Arguments {
    /// Lines of `name, int, value, least, most, C, R`, as OpenBench has them
    #[arg(required_unless_present = "list")]
    #[allow(clippy::doc_markdown, reason = "the comment is the help text")]
    parameters: Option<PathBuf>,
    /// Prints such lines for the margins of Gambol's search that act with the options of --engine and at this pace
    #[arg(long, conflicts_with = "parameters")]
    list: bool,
    /// The engine, as for `gambol match`; the names are its options
    #[arg(long, default_value = "self")]
    engine: Entrant,
    /// Where the progress is kept [default: beside the parameters]
    #[arg(long, value_name = "FILE")]
    checkpoint: Option<PathBuf>,
    /// Also draws each parameter's path
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    #[command(flatten)]
    conditions: Conditions,
    #[command(flatten)]
    force: Force,
}

impl Arguments {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        let lineup = Lineup::new(slice::from_ref(&self.engine), &self.conditions);
        match &self.parameters {
            Some(path) => self.tune(path, lineup),
            None => self.list(&lineup),
        }
    }

    fn list(&self, lineup: &Lineup) -> anyhow::Result<ExitCode> {
        let mut trial = Trial::new(&self.engine, lineup.pace(0))?;
        for parameter in trial.parameters() {
            let is_switch = parameter.max - parameter.min <= 1;
            if !is_switch && trial.acts(parameter)? {
                writeln!(io::stdout(), "{}", Tunable::from(parameter))?;
            }
        }
        Ok(ExitCode::SUCCESS)
    }

    fn tune(&self, path: &Path, mut lineup: Lineup) -> anyhow::Result<ExitCode> {
        let mut others = lineup.inputs();
        others.push(path.to_owned());
        let checkpoint = self.checkpoint.clone().unwrap_or_else(|| path.with_added_extension("checkpoint"));
        let checkpoint = self.force.claim(&checkpoint, FileKind::Checkpoint, &others)?;
        others.push(checkpoint.path().to_owned());
        let picture = self.force.claim_optional(self.svg.as_deref(), FileKind::Picture, &others)?;
        let listed = self.read(path)?;
        let mut faults = Faults::default();
        let book = self.conditions.book(&mut faults)?;
        let job = self.conditions.describe(lineup.describe(self.job(&listed))?, &book);
        let earlier = resume(&checkpoint, &job)?;
        lineup.open_log(self.force, &[path])?;

        let pairs = self.conditions.pairs();
        let mut spsa = match earlier {
            Some(spsa) => spsa,
            None => Spsa::new(self.acting(&listed, &lineup, &book)?, pairs),
        };
        let contest = self.conditions.to_match(book)?.pace_for(0, lineup.pace(0)).pace_for(1, lineup.pace(0));
        let state = State::new(spsa.clone(), pairs, checkpoint, job);
        let mut saved = Ok(());
        let work = |state: &interrupt::Shared<State>| {
            let take = |spsa: &Spsa, pair: &Pair| {
                saved = state.with(|state| state.add(spsa, pair));
                if saved.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
            };
            spsa.run(&contest, || lineup.start(0), take)
        };
        let (state, outcome) = interrupt::watch(state, work, |state| state.break_off(&listed))?;
        saved?;
        state.conclude()?;
        outcome?;

        picture.map_or(Ok(()), |picture| picture.write(draw(&spsa)))?;
        note(&figures(&spsa));
        print(&listed, &spsa)?;
        lineup.check_log()?;
        Ok(if spsa.forfeits() == 0 { faults.exit_code() } else { ExitCode::FAILURE })
    }

    fn read(&self, path: &Path) -> anyhow::Result<Vec<Tunable>> {
        let mut tunables = Vec::new();
        let mut names = HashSet::new();
        for (number, line) in (1..).zip(self.conditions.texts.read(path)?.lines()) {
            let line = line.trim();
            if line.is_empty() || line.starts_with('#') {
                continue;
            }
            let place = || format!("{}:{number}", name(path));
            let tunable: Tunable = line.parse().with_context(place)?;
            ensure!(
                names.insert(tunable.name.to_lowercase()),
                "{}: {} is listed twice",
                place(),
                excerpt(&tunable.name)
            );
            tunables.push(tunable);
        }
        ensure!(!tunables.is_empty(), "{}: there is no parameter", name(path));
        Ok(tunables)
    }

    fn job(&self, listed: &[Tunable]) -> Job {
        let job = Job::new("a tuning by games").setting("--games", 2 * self.conditions.pairs());
        listed.iter().fold(job, |job, tunable| {
            let Tunable { value, range: [least, most], step, rate, .. } = tunable;
            let kind = if tunable.is_whole { "int" } else { "float" };
            job.setting(&tunable.name, format!("({kind}, {value}, {least}, {most}, {step}, {rate})"))
        })
    }

    /// The parameters that do something, once the engine has accepted the ends of their ranges.
    fn acting(&self, listed: &[Tunable], lineup: &Lineup, book: &[Position]) -> anyhow::Result<Vec<Tunable>> {
        let mut engine = lineup.try_out(0, book)?;
        for tunable in listed {
            tunable.range.iter().try_for_each(|end| engine.set_option(&tunable.name, &end.to_string()))?;
        }
        if !self.engine.is_self() {
            return Ok(listed.to_vec());
        }
        let mut trial = Trial::new(&self.engine, lineup.pace(0))?;
        let parameters = trial.parameters();
        let mut acting = Vec::new();
        for tunable in listed {
            match parameters.iter().find(|parameter| parameter.name == tunable.name) {
                Some(&parameter) if !trial.acts(parameter)? => {
                    note(&format!("{} does nothing with these settings, so it keeps its value", parameter.name));
                }
                _ => acting.push(tunable.clone()),
            }
        }
        ensure!(!acting.is_empty(), "there is nothing to tune");
        Ok(acting)
    }
}

/// The tuning in a checkpoint, if it is to go on.
fn resume(checkpoint: &Output, job: &Job) -> anyhow::Result<Option<Spsa>> {
    let Some(bytes) = checkpoint.read()? else { return Ok(None) };
    let read = || {
        let mut lines = str::from_utf8(&bytes).ok()?.strip_prefix(MARK)?.trim().lines();
        Some((lines.next()?.parse::<Job>().ok()?, serde_json::from_str::<Spsa>(lines.next()?).ok()?))
    };
    let place = checkpoint.destination();
    match read() {
        Some((earlier, spsa)) => Ok(job.resumes(&earlier, place)?.then_some(spsa)),
        None if place.is_forced() => Ok(None),
        None => anyhow::bail!(
            "{}: it is damaged, or no checkpoint of such a tuning; choose another name, or use --force to start again",
            name(place.path())
        ),
    }
}

struct State {
    spsa: Spsa,
    pairs: u64,
    checkpoint: Output,
    job: Job,
    /// The pairs in the checkpoint, and when it was written.
    saved: (u64, Instant),
    progress: Progress,
}

impl State {
    fn new(spsa: Spsa, pairs: u64, checkpoint: Output, job: Job) -> Self {
        let progress = Progress::new(2 * spsa.done());
        if spsa.done() > 0 {
            progress.say(&format!("{}: it has {} games of this tuning", name(checkpoint.path()), 2 * spsa.done()));
        }
        Self { saved: (spsa.done(), Instant::now()), spsa, pairs, checkpoint, job, progress }
    }

    fn add(&mut self, spsa: &Spsa, pair: &Pair) -> anyhow::Result<()> {
        self.spsa.clone_from(spsa);
        self.progress.report_forfeits(pair);
        self.progress.show(&figures(spsa), 2 * spsa.done(), Some(2 * self.pairs.saturating_sub(spsa.done())));
        if self.saved.1.elapsed() >= SAVE_TIME { self.save() } else { Ok(()) }
    }

    fn save(&mut self) -> anyhow::Result<()> {
        if self.spsa.done() > self.saved.0 {
            self.checkpoint.write(format!("{MARK}\n{}\n{}\n", self.job, serde_json::to_string(&self.spsa)?))?;
            self.saved = (self.spsa.done(), Instant::now());
        }
        Ok(())
    }

    fn conclude(mut self) -> anyhow::Result<()> {
        self.save()
    }

    fn break_off(self, listed: &[Tunable]) {
        let spsa = self.spsa.clone();
        let sequel = self.conclude().map_or_else(|error| error.to_string(), |()| "the same command resumes".to_owned());
        let _ = print(listed, &spsa);
        note(&printable(&format!("stopped after {}; {sequel}", figures(&spsa))));
    }
}

fn figures(spsa: &Spsa) -> String {
    format!("{}, {}", count(2 * spsa.done(), "game"), count(spsa.forfeits(), "forfeit"))
}

/// The lines of the file, with the tuned values.
fn print(listed: &[Tunable], spsa: &Spsa) -> io::Result<()> {
    let tuned = spsa.parameters();
    listed.iter().try_for_each(|start| {
        let tunable = tuned.iter().find(|tuned| tuned.name == start.name).unwrap_or(start);
        writeln!(io::stdout(), "{}", printable(&tunable.to_string()))
    })
}

fn draw(spsa: &Spsa) -> String {
    const COLUMNS: usize = 3;
    const CELL: (f64, f64) = (320.0, 170.0);
    let end = count(spsa.done(), "pair");
    let mut shapes = Vec::new();
    for (index, (title, path)) in spsa.paths().enumerate() {
        let corner = (CELL.0 * (index % COLUMNS) as f64, CELL.1 * (index / COLUMNS) as f64);
        shapes.extend(Chart { title, lines: &[("", path.to_vec())], end: &end }.draw(corner, CELL));
    }
    let charts = spsa.paths().len();
    let size = (CELL.0 * charts.min(COLUMNS) as f64, CELL.1 * charts.div_ceil(COLUMNS) as f64);
    svg::picture((size.0 as u32, size.1 as u32), &shapes)
}
