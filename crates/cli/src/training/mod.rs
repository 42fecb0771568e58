//! The commands that make networks.

mod data;
mod network;

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Context;
use gambol_engine::text::printable;
use gambol_formats::FileKind;
use gambol_nnue::Network;
use gambol_train::Dataset;

use crate::input;
use crate::output::{self, Output};
use crate::settings::Cores;

#[derive(Debug, clap::Subcommand)]
pub enum Command {
    /// Makes training data, and trains a network on it
    #[command(subcommand)]
    Train(Train),
    /// Converts networks
    #[command(subcommand)]
    Network(Convert),
}

#[derive(Debug, clap::Subcommand)]
pub enum Train {
    /// Plays games and writes their labelled positions; run it again to resume
    Data(data::Arguments),
    /// Trains a network, and keeps the best so far; run it again to resume
    Network(network::Arguments),
    /// Writes data in bullet's format
    Export {
        /// Shards, folders of them, or files in bullet's format
        #[arg(required = true)]
        data: Vec<PathBuf>,
        /// The file to write
        #[arg(long, short, value_name = "FILE")]
        output: PathBuf,
    },
    /// Times the training of width 512 on data that it makes itself
    Bench {
        /// The positions to learn from
        #[arg(long, value_name = "N", default_value = "10M", value_parser = count)]
        samples: u64,
        #[command(flatten)]
        cores: Cores,
    },
}

#[derive(Debug, clap::Subcommand)]
pub enum Convert {
    /// Converts a plain network from the bullet trainer; the width follows from its size
    Import {
        /// The quantised network that bullet wrote
        raw: PathBuf,
        /// The network for `NetworkFile`
        #[arg(long, short, value_name = "FILE")]
        output: PathBuf,
        /// The centipawns for an output of 1
        #[arg(long, value_name = "N", default_value_t = 400, value_parser = clap::value_parser!(u16).range(1..))]
        scale: u16,
    },
}

impl Command {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        match self {
            Self::Train(Train::Data(arguments)) => arguments.run()?,
            Self::Train(Train::Network(arguments)) => arguments.run()?,
            Self::Train(Train::Export { data, output }) => {
                let dataset = open(&data)?;
                dataset.export(output)?;
                writeln!(io::stdout(), "{} positions", dataset.positions())?;
            }
            Self::Train(Train::Bench { samples, cores }) => {
                cores.claim()?;
                writeln!(io::stdout(), "{:.0} samples/s", gambol_train::samples_per_second(samples)?)?;
            }
            Self::Network(Convert::Import { raw, output, scale }) => {
                let output = Output::new(&output, FileKind::Network, [&raw])?;
                let network =
                    Network::from_bullet(&input::read_bytes(&raw)?, scale).with_context(|| output::name(&raw))?;
                output.write(network.to_bytes())?;
                writeln!(io::stdout(), "a network of width {}", network.width())?;
            }
        }
        Ok(ExitCode::SUCCESS)
    }
}

/// Opens training data, and names the files that are left out.
pub fn open(paths: &[PathBuf]) -> anyhow::Result<Dataset> {
    let dataset = Dataset::open(paths)?;
    for fault in dataset.faults() {
        writeln!(io::stderr(), "{}; it is left out", printable(&fault.to_string()))?;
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
