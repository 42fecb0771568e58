//! The commands that make networks.

mod convert;
mod data;
mod network;

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Context;
use gambol_engine::text::printable;
use gambol_train::Dataset;

use crate::input::Texts;
use crate::output::Force;
use crate::settings::Cores;

#[derive(Debug, clap::Subcommand)]
pub enum Command {
    /// Makes training data, and trains a network on it
    #[command(subcommand)]
    Train(Box<Train>),
    /// Converts and describes networks
    #[command(subcommand)]
    Network(convert::Command),
}

#[derive(Debug, clap::Subcommand)]
pub enum Train {
    /// Plays games and writes their labelled positions; run it again to resume
    Data(data::Arguments),
    /// Trains a network, and keeps the best so far; run it again to resume
    Network(network::Arguments),
    /// Writes data in bullet's format
    Export {
        /// Data in any form that `gambol train network` reads
        #[arg(required = true)]
        data: Vec<PathBuf>,
        /// The file to write
        #[arg(long, short, value_name = "FILE")]
        output: PathBuf,
        #[command(flatten)]
        texts: Texts,
        #[command(flatten)]
        force: Force,
    },
    /// Times the training of a shallow network of width 512 on data that it makes itself
    Bench {
        /// The positions to learn from
        #[arg(long, value_name = "N", default_value = "10M", value_parser = count)]
        samples: u64,
        #[command(flatten)]
        cores: Cores,
    },
}

impl Command {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        match self {
            Self::Train(command) => command.run()?,
            Self::Network(command) => command.run()?,
        }
        Ok(ExitCode::SUCCESS)
    }
}

impl Train {
    fn run(self) -> anyhow::Result<()> {
        match self {
            Self::Data(arguments) => arguments.run()?,
            Self::Network(arguments) => arguments.run()?,
            Self::Export { data, output, texts, force } => {
                let exported = open(&data, texts)?.export(force.destination(&output))?;
                if exported.incomplete > 0 {
                    writeln!(
                        io::stderr(),
                        "{} positions lack a score or a result, and are left out",
                        exported.incomplete
                    )?;
                }
                writeln!(io::stdout(), "{} positions", exported.positions)?;
            }
            Self::Bench { samples, cores } => {
                cores.claim()?;
                writeln!(io::stdout(), "{:.0} samples/s", gambol_train::samples_per_second(samples)?)?;
            }
        }
        Ok(())
    }
}

/// Opens training data, and names what is left out.
pub fn open(paths: &[PathBuf], texts: Texts) -> anyhow::Result<Dataset> {
    let dataset = Dataset::open_in(paths, texts.0)?;
    for fault in dataset.faults() {
        writeln!(io::stderr(), "left out: {}", printable(&fault.to_string()))?;
    }
    Ok(dataset)
}

/// A count as people type a large one: `500000`, `500k`, `1.5M` or `2G`.
fn count(text: &str) -> anyhow::Result<u64> {
    let power = [("k", "e3"), ("m", "e6"), ("g", "e9"), ("_", "")];
    let plain = power.iter().fold(text.to_lowercase(), |text, (suffix, power)| text.replace(suffix, power));
    let count = plain.parse::<f64>().ok().filter(|count| (1.0..1e15).contains(count));
    Ok(count.context("it must be a count from 1 up, such as 5000, 200k or 1.5M")?.round() as u64)
}
