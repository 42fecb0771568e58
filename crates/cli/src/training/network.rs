//! `gambol train network`.

use std::io::{self, Write};
use std::path::PathBuf;

use gambol_formats::FileKind;
use gambol_train::{Plan, Round, Training};

use crate::input;
use crate::output::{self, Output};
use crate::settings::Cores;
use crate::svg::{self, Chart};

#[derive(Debug, clap::Args)]
pub struct Arguments {
    /// Shards, folders of them, or files in bullet's format
    #[arg(required = true)]
    data: Vec<PathBuf>,
    /// The network; its checkpoint is kept beside it
    #[arg(long, short, value_name = "FILE")]
    output: PathBuf,
    /// The sums for each side: a multiple of 64
    #[arg(long, value_name = "N", default_value_t = Plan::default().width)]
    width: usize,
    /// The sets of input weights, chosen by the king's square
    #[arg(long, value_name = "N", default_value_t = Plan::default().king_buckets)]
    king_buckets: usize,
    /// The positions to learn from in all, such as 500M [default: the data ten times]
    #[arg(long, value_name = "N", value_parser = super::count)]
    samples: Option<u64>,
    /// The positions for one step
    #[arg(long, value_name = "N", default_value_t = Plan::default().batch)]
    batch: usize,
    /// The first learning rate, which falls to zero
    #[arg(long, default_value_t = Plan::default().rate)]
    rate: f32,
    /// The result's part in the target; the rest is the score
    #[arg(long, value_name = "PERCENT", default_value_t = 0, value_parser = clap::value_parser!(u8).range(..=100))]
    result_percent: u8,
    /// For the first weights and the order of the data
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Starts from this network, widened if need be, in place of random weights
    #[arg(long, value_name = "FILE")]
    from: Option<PathBuf>,
    /// Also draws the loss curve
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    #[command(flatten)]
    cores: Cores,
}

impl Arguments {
    pub fn run(self) -> anyhow::Result<()> {
        Output::new(&self.output, FileKind::Network, self.data.iter().chain(&self.from))?;
        let curve = Output::optional(self.svg.as_deref(), FileKind::Picture, [&self.output])?;
        self.cores.claim()?;
        let dataset = super::open(&self.data)?;
        let plan = self.plan(dataset.positions());
        writeln!(io::stdout(), "{} positions\n     samples  training  validation", dataset.positions())?;
        let bar = output::progress(plan.samples, "training");
        let mut training = Training::open(plan, dataset, &self.output)?;
        if let Some(path) = self.from.as_deref().filter(|_| training.rounds().is_empty()) {
            training.start_from(&input::network(Some(path))?)?;
        }
        let mut shown = 0;
        loop {
            for round in &training.rounds()[shown..] {
                let line = format!("{:12}  {:.6}  {:.6}", round.samples, round.training_loss, round.validation_loss);
                bar.suspend(|| writeln!(io::stdout(), "{line}"))?;
                bar.set_position(round.samples);
            }
            shown = training.rounds().len();
            curve.iter().try_for_each(|curve| curve.write(draw(training.rounds())))?;
            if training.next_round()?.is_none() {
                return Ok(());
            }
        }
    }

    fn plan(&self, positions: u64) -> Plan {
        let mut plan = Plan::default();
        (plan.width, plan.king_buckets, plan.batch) = (self.width, self.king_buckets, self.batch);
        (plan.rate, plan.result_weight, plan.seed) = (self.rate, f32::from(self.result_percent) / 100.0, self.seed);
        plan.samples = self.samples.unwrap_or(10 * positions);
        plan
    }
}

fn draw(rounds: &[Round]) -> String {
    // The first round's training loss is mostly that of random weights, and would flatten the rest.
    let rounds = &rounds[usize::from(rounds.len() > 2)..];
    let lines = [
        ("training", rounds.iter().map(|round| round.training_loss).collect()),
        ("validation", rounds.iter().map(|round| round.validation_loss).collect()),
    ];
    let end = format!("{} samples", rounds.last().map_or(0, |round| round.samples));
    svg::picture((720, 400), &Chart { title: "Loss", lines: &lines, end: &end }.draw((0.0, 0.0), (720.0, 400.0)))
}
