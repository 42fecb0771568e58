//! `gambol spsa`.

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Context;
use gambol_arena::{Spsa, Tunable};
use gambol_engine::text::printable;
use gambol_formats::FileKind;
use gambol_search::Parameters;

use super::{Conditions, Entrant};
use crate::input::Faults;
use crate::output::{self, Output};
use crate::svg::{self, Chart};

#[derive(Debug, clap::Args)]
pub struct Arguments {
    /// Lines of `name, int, value, least, most, C, R`, as OpenBench has them
    #[arg(required_unless_present = "list")]
    #[allow(clippy::doc_markdown, reason = "the comment is the help text")]
    parameters: Option<PathBuf>,
    /// Prints such lines for the margins of Gambol's search, and plays no game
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
}

impl Arguments {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        let Some(path) = &self.parameters else {
            let parameters = Parameters::default();
            print(parameters.iter().map(Tunable::from).filter(|tunable| tunable.range[1] - tunable.range[0] > 1.0))?;
            return Ok(ExitCode::SUCCESS);
        };
        let checkpoint = self.checkpoint.clone().unwrap_or_else(|| path.with_added_extension("checkpoint"));
        let picture = Output::optional(self.svg.as_deref(), FileKind::Picture, [path, &checkpoint])?;
        Output::new(&checkpoint, FileKind::Checkpoint, [path])?;
        let text = self.conditions.texts.read(path)?;
        let lines =
            (1..).zip(text.lines().map(str::trim)).filter(|(_, line)| !line.is_empty() && !line.starts_with('#'));
        let tunables =
            lines.map(|(number, line)| line.parse().with_context(|| format!("{}:{number}", output::name(path))));
        let tunables: Vec<Tunable> = tunables.collect::<Result<_, _>>()?;
        anyhow::ensure!(!tunables.is_empty(), "{}: there is no parameter", output::name(path));

        let (mut faults, pairs) = (Faults::default(), self.conditions.pairs());
        let (mut spsa, bar) = (Spsa::open(tunables, pairs, checkpoint)?, output::progress(pairs, "tuning"));
        spsa.run(&self.conditions.to_match(&mut faults)?, || self.engine.start(), |done| bar.set_position(done))?;
        drop(bar);
        print(spsa.parameters())?;
        picture.map_or(Ok(()), |picture| picture.write(draw(&spsa, pairs)))?;
        Ok(faults.exit_code())
    }
}

fn print(tunables: impl IntoIterator<Item = Tunable>) -> io::Result<()> {
    tunables.into_iter().try_for_each(|tunable| writeln!(io::stdout(), "{}", printable(&tunable.to_string())))
}

fn draw(spsa: &Spsa, pairs: u64) -> String {
    const COLUMNS: usize = 3;
    const CELL: (f64, f64) = (320.0, 170.0);
    let (tunables, end) = (spsa.parameters(), format!("{pairs} pairs"));
    let chart = |(index, tunable): (usize, &Tunable)| {
        let lines = [("", spsa.path().iter().map(|values| values[index]).collect())];
        let corner = (CELL.0 * (index % COLUMNS) as f64, CELL.1 * (index / COLUMNS) as f64);
        Chart { title: &tunable.name, lines: &lines, end: &end }.draw(corner, CELL)
    };
    let size = (CELL.0 * tunables.len().min(COLUMNS) as f64, CELL.1 * tunables.len().div_ceil(COLUMNS) as f64);
    svg::picture((size.0 as u32, size.1 as u32), &tunables.iter().enumerate().flat_map(chart).collect::<Vec<_>>())
}
