//! `gambol tune`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::ensure;
use gambol_board::Color;
use gambol_engine::traits::Wdl;
use gambol_eval::Weights;
use gambol_formats::FileKind;
use gambol_formats::pgn::GameResult;
use gambol_train::Record;
use gambol_tune::{Dataset, Loss, Sample, Samples, Tuner};

use crate::input::{self, Faults, Texts};
use crate::output::{self, Output};
use crate::training;

#[derive(Debug, clap::Args)]
pub struct Arguments {
    /// Lines of FEN or EPD with a result, a score or both; or the data of `gambol train`
    #[arg(required = true)]
    files: Vec<PathBuf>,
    /// Where to write the weights of the best pass so far
    #[arg(long, short, value_name = "FILE")]
    output: PathBuf,
    /// The weights to start from, if not the built-in ones
    #[arg(long, value_name = "FILE")]
    weights: Option<PathBuf>,
    /// Starts from the rough guesses in the source; with `--passes 0` it writes those
    #[arg(long, conflicts_with = "weights")]
    untuned: bool,
    /// Keeps these weights or groups as they are, as in `--freeze material,rook_pair`
    #[arg(long, value_name = "NAMES", value_delimiter = ',')]
    freeze: Vec<String>,
    /// The passes over the positions
    #[arg(long, default_value_t = 20)]
    passes: u32,
    /// The result's part in the target where there is also a score
    #[arg(long, value_name = "PERCENT", default_value_t = 30, value_parser = clap::value_parser!(u8).range(..=100))]
    result_percent: u8,
    #[command(flatten)]
    texts: Texts,
}

impl Arguments {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        let weights = Output::new(&self.output, FileKind::Weights, &self.files)?;
        let start =
            if self.untuned { Weights::untuned() } else { self.texts.parse_or_default(self.weights.as_deref())? };
        let mut faults = Faults::default();
        let dataset = self.read(&mut faults)?;
        let (training, validation) = dataset.sizes();
        ensure!(training > 0, "there is no position to learn from");
        writeln!(io::stdout(), "{training} positions to learn from, {validation} to check on")?;

        let mut tuner = Tuner::new(dataset, &start, self.passes);
        for name in &self.freeze {
            ensure!(tuner.freeze(name), "--freeze: there is no weight or group `{name}`");
        }
        let (bar, first) = (output::progress(self.passes.into(), "tuning"), tuner.validation_loss());
        writeln!(io::stdout(), "pass  training  validation\n   0            {}", figure(first))?;
        weights.write(tuner.weights().to_string())?;
        let mut best = (0, first);
        while let Some(Loss { training, validation, .. }) = tuner.next() {
            bar.inc(1);
            let curve =
                "#".repeat((40.0 * validation.zip(first).map_or(0.0, |(now, first)| now / first)).min(60.0) as usize);
            let line = format!("{:4}  {training:.6}  {}  {curve}", bar.position(), figure(validation));
            bar.suspend(|| writeln!(io::stdout(), "{line}"))?;
            if validation <= best.1 {
                best = (bar.position(), validation);
                weights.write(tuner.weights().to_string())?;
            }
        }
        bar.finish_and_clear();
        writeln!(io::stdout(), "the weights are those of pass {}", best.0)?;
        Ok(faults.exit_code())
    }

    fn read(&self, faults: &mut Faults) -> anyhow::Result<Dataset> {
        let mut dataset = Dataset::new(f32::from(self.result_percent) / 100.0);
        let (binary, texts): (Vec<_>, Vec<_>) = self.files.iter().cloned().partition(|path| is_training_data(path));
        let (bar, mut samples) = (input::reading_bar(&texts), Samples::default());
        for path in &texts {
            let mut unread = Ok(());
            let lines = gambol_formats::read_lines(self.texts.open_watched(path, &bar)?);
            dataset.extend(lines.filter_map(|line| {
                let (number, line) = faults.sift(path, line).map_err(|error| unread = Err(error)).ok()??;
                let line = Some(line.trim()).filter(|line| !line.is_empty() && !line.starts_with(['#', ';']))?;
                faults.keep(path, samples.read(line).map_err(|error| format!("{number}: {error}")))
            }));
            unread?;
        }
        if !binary.is_empty() {
            training::open(&binary)?.for_each(|records, is_held_back| {
                dataset.add(&records.iter().filter_map(to_sample).collect::<Vec<_>>(), is_held_back);
                Ok(())
            })?;
        }
        Ok(dataset)
    }
}

fn is_training_data(path: &Path) -> bool {
    path.is_dir() || matches!(FileKind::of(path), Ok(Some(FileKind::TrainingData | FileKind::Binary)))
}

/// In a record the side to move is always White.
fn to_sample(record: &Record) -> Option<Sample> {
    let result = match record.result() {
        Wdl::Win => GameResult::Win(Color::White),
        Wdl::Loss => GameResult::Win(Color::Black),
        Wdl::Draw => GameResult::Draw,
    };
    Some(Sample::new(record.position()?, result, Some(record.centipawns()), ""))
}

fn figure(loss: Option<f64>) -> String {
    loss.map_or_else(|| "       -".to_owned(), |loss| format!("{loss:.6}"))
}
