//! `gambol tune`.

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::ensure;
use gambol_eval::Weights;
use gambol_files::FileKind;
use gambol_tune::{Loss, Tuner};

use crate::input::Texts;
use crate::output::{self, Force};
use crate::training;

#[derive(Debug, clap::Args)]
pub struct Arguments {
    /// Positions with a result, a score or both, in any form that `gambol train network` reads
    #[arg(required = true)]
    files: Vec<PathBuf>,
    /// Where to write the weights of the best pass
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
    #[command(flatten)]
    force: Force,
}

impl Arguments {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        let output = self.force.claim(&self.output, FileKind::Weights, &self.files)?;
        // Weights that are there already stay until the new ones are finished.
        let is_occupied = self.output.metadata().is_ok_and(|file| file.len() > 0 || !file.is_file());
        let start =
            if self.untuned { Weights::untuned() } else { self.texts.parse_or_default(self.weights.as_deref())? };
        let dataset = training::open(&self.files, self.texts)?;
        let output = output.apart_from(dataset.files())?;

        let mut tuner = Tuner::new(&dataset, f32::from(self.result_percent) / 100.0, &start, self.passes)?;
        for name in &self.freeze {
            ensure!(tuner.freeze(name), "--freeze: there is no weight or group `{name}`");
        }
        let (training, validation) = tuner.positions();
        ensure!(training > 0, "there is no position to learn from");
        writeln!(io::stdout(), "{training} positions to learn from, {validation} to check on")?;

        let bar = output::progress(self.passes.into(), "tuning");
        let first_loss = tuner.validation_loss();
        writeln!(io::stdout(), "pass  training  validation\n   0            {}", figure(first_loss))?;
        let mut best = Best { pass: 0, loss: first_loss, weights: start };
        for pass in 1.. {
            let Some(Loss { training, validation, .. }) = tuner.next() else { break };
            let share = validation.zip(first_loss).map_or(0.0, |(now, first)| now / first);
            let curve = "#".repeat((40.0 * share).min(60.0) as usize);
            bar.suspend(|| writeln!(io::stdout(), "{pass:4}  {training:.6}  {}  {curve}", figure(validation)))?;
            bar.inc(1);
            if validation <= best.loss {
                best = Best { pass, loss: validation, weights: tuner.weights() };
                if !is_occupied {
                    output.write(best.weights.to_string())?;
                }
            }
        }
        bar.finish_and_clear();
        output.write(best.weights.to_string())?;
        writeln!(io::stdout(), "the weights are those of pass {}", best.pass)?;
        Ok(if dataset.faults().is_empty() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
    }
}

struct Best {
    pass: u32,
    loss: Option<f64>,
    weights: Weights,
}

fn figure(loss: Option<f64>) -> String {
    loss.map_or_else(|| "       -".to_owned(), |loss| format!("{loss:.6}"))
}
