//! `gambol train network`.

use std::io::{self, Write};
use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use gambol_files::{FileKind, Output};
use gambol_nnue::{Network, Shape};
use gambol_train::{Plan, Round, Training};

use crate::input::{self, Texts};
use crate::output::{self, Force};
use crate::settings::Cores;
use crate::svg::{self, Chart};

#[derive(Debug, clap::Args)]
pub struct Arguments {
    /// Folders or files of shards, bullet's data or text, viriformat, or EPD or PGN with scores; compressed or not
    #[arg(required = true)]
    data: Vec<PathBuf>,
    /// The network; its checkpoint is kept beside it
    #[arg(long, short, value_name = "FILE")]
    output: PathBuf,
    /// What the network does with its sums [default: shallow, or as --from]
    #[arg(long, value_parser = shapes())]
    shape: Option<Shape>,
    /// The sums for each side: a multiple of 64 [default: 256, or as --from]
    #[arg(long, value_name = "N")]
    width: Option<usize>,
    /// How many of them also see threats: a multiple of 64 [default: 0, or as --from]
    #[arg(long, value_name = "N")]
    threat_width: Option<usize>,
    /// The sets of input weights, chosen by the king's square [default: 1, or as --from]
    #[arg(long, value_name = "N")]
    king_buckets: Option<usize>,
    /// The positions to learn from in all, such as 500M [default: the data ten times]
    #[arg(long, value_name = "N", value_parser = super::count)]
    samples: Option<u64>,
    /// The positions for one step
    #[arg(long, value_name = "N", default_value_t = Plan::default().batch)]
    batch: usize,
    /// The highest learning rate, which falls to zero
    #[arg(long, default_value_t = Plan::default().rate)]
    rate: f32,
    /// The result's part in the target; the rest is the score
    #[arg(long, value_name = "PERCENT", default_value_t = 0, value_parser = clap::value_parser!(u8).range(..=100))]
    result_percent: u8,
    /// For the first weights and the order of the data
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Starts from this network in place of random weights; it may be given more width, buckets, layers or threats
    #[arg(long, value_name = "FILE")]
    from: Option<PathBuf>,
    /// Also draws the loss curve
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    #[command(flatten)]
    cores: Cores,
    #[command(flatten)]
    texts: Texts,
    #[command(flatten)]
    force: Force,
}

fn shapes() -> impl TypedValueParser<Value = Shape> {
    PossibleValuesParser::new(Shape::ALL.map(Shape::name))
        .try_map(|name| Shape::from_name(&name).ok_or("no such shape"))
}

impl Arguments {
    pub fn run(self) -> anyhow::Result<()> {
        // The training claims it again, but reading the data may take minutes.
        let inputs = || self.data.iter().chain(&self.from);
        let destination = self.force.destination(&self.output);
        Output::new(destination.clone(), FileKind::Network)?.apart_from(inputs())?;
        let curve =
            self.force.claim_optional(self.svg.as_deref(), FileKind::Picture, inputs().chain([&self.output]))?;
        let start = self.from.as_deref().map(|path| input::network(Some(path))).transpose()?;
        self.cores.claim()?;
        let mut dataset = super::open(&self.data, self.texts)?;
        let all = dataset.positions();
        if self.result_percent < 100 {
            dataset.keep_scored()?;
        }
        let positions = dataset.positions();
        if positions < all {
            writeln!(io::stderr(), "{} positions have no score, and are left out", all - positions)?;
        }
        anyhow::ensure!(positions > 0, "there is no position to learn from");
        let plan = self.plan(start.as_ref(), positions);
        let bar = output::progress(plan.samples, "training");
        let mut training = Training::open_from(plan, dataset, destination, start.as_ref())?;
        bar.suspend(|| writeln!(io::stdout(), "{positions} positions\n     samples  training  validation"))?;
        let mut shown = 0;
        loop {
            for round in &training.rounds()[shown..] {
                let line = format!("{:12}  {:.6}  {:.6}", round.samples, round.training_loss, round.validation_loss);
                bar.suspend(|| writeln!(io::stdout(), "{line}"))?;
                bar.set_position(round.samples);
            }
            shown = training.rounds().len();
            if let (Some(curve), 1..) = (&curve, shown) {
                curve.write(draw(training.rounds()))?;
            }
            if training.next_round()?.is_none() {
                return Ok(());
            }
        }
    }

    fn plan(&self, start: Option<&Network>, positions: u64) -> Plan {
        let mut plan = start.map_or_else(Plan::default, Plan::like);
        plan.shape = self.shape.unwrap_or(plan.shape);
        plan.width = self.width.unwrap_or(plan.width);
        plan.threat_width = self.threat_width.unwrap_or(plan.threat_width);
        plan.king_buckets = self.king_buckets.unwrap_or(plan.king_buckets);
        plan.batch = self.batch;
        plan.rate = self.rate;
        plan.result_weight = f32::from(self.result_percent) / 100.0;
        plan.seed = self.seed;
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
