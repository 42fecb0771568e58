//! `gambol tune`.

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Context;
use gambol_eval::Weights;
use gambol_formats::{epd, replace_file};
use gambol_tune::{Dataset, Loss, Sample, Tuner};

use crate::input::{self, Faults};

#[derive(Debug, clap::Args)]
pub struct Arguments {
    /// EPD files with a result in c9, White's centipawns in c2 or both, and the game's name in c1
    #[arg(required = true)]
    files: Vec<PathBuf>,
    /// Where to write the weights, after each pass
    #[arg(long, short, value_name = "FILE")]
    output: PathBuf,
    /// The weights to start from, if not the built-in ones
    #[arg(long, value_name = "FILE")]
    weights: Option<PathBuf>,
    /// Starts from the rough guesses in the source; with `--passes 0` it writes those
    #[arg(long, conflicts_with = "weights")]
    untuned: bool,
    /// The passes over the positions
    #[arg(long, default_value_t = 20)]
    passes: u32,
    /// The result's part in the target where there is also a score
    #[arg(long, value_name = "PERCENT", default_value_t = 30, value_parser = clap::value_parser!(u8).range(..=100))]
    result_percent: u8,
}

impl Arguments {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        let start = if self.untuned { Weights::untuned() } else { super::read_or_default(self.weights.as_deref())? };
        let mut faults = Faults::default();
        let dataset = self.read(&mut faults)?;
        let (training, validation) = dataset.sizes();
        anyhow::ensure!(training > 0, "there is no position to learn from");
        writeln!(io::stdout(), "{training} positions to learn from, {validation} to check on")?;

        let mut tuner = Tuner::new(dataset, &start, self.passes);
        let (bar, first) = (input::progress(self.passes.into(), "tuning"), tuner.validation_loss());
        writeln!(io::stdout(), "pass  training  validation\n   0            {}", figure(first))?;
        self.save(&tuner)?;
        while let Some(Loss { training, validation, .. }) = tuner.next() {
            bar.inc(1);
            let curve =
                "#".repeat((40.0 * validation.zip(first).map_or(0.0, |(now, first)| now / first)).min(60.0) as usize);
            let line = format!("{:4}  {training:.6}  {}  {curve}", bar.position(), figure(validation));
            bar.suspend(|| writeln!(io::stdout(), "{line}"))?;
            self.save(&tuner)?;
        }
        Ok(faults.exit_code())
    }

    fn read(&self, faults: &mut Faults) -> anyhow::Result<Dataset> {
        let mut dataset = Dataset::new(f32::from(self.result_percent) / 100.0);
        for path in &self.files {
            dataset.extend(epd::Reader::new(input::open_watched(path, true)?.0).filter_map(|record| {
                let record = faults.keep(path, record)?;
                faults.keep(path, Sample::try_from(&record).map_err(|error| format!("{}: {error}", record.line())))
            }));
        }
        Ok(dataset)
    }

    fn save(&self, tuner: &Tuner) -> anyhow::Result<()> {
        replace_file(&self.output, tuner.weights().to_string()).with_context(|| input::name(&self.output))
    }
}

fn figure(loss: Option<f64>) -> String {
    loss.map_or_else(|| "       -".to_owned(), |loss| format!("{loss:.6}"))
}
