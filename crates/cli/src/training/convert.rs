//! `gambol network`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::Context;
use gambol_files::FileKind;
use gambol_nnue::Network;
use serde_json::json;

use crate::input;
use crate::output::{self, Force};

#[derive(Debug, clap::Subcommand)]
pub enum Command {
    /// Converts a plain network from the bullet trainer; the width follows from its size
    Import {
        /// The quantised network that bullet wrote
        raw: PathBuf,
        /// The network for `NetworkFile`
        #[arg(long, short, value_name = "FILE")]
        output: PathBuf,
        /// The centipawns for an output of 1
        #[arg(long, value_name = "N", default_value_t = Network::BULLET_SCALE)]
        #[arg(value_parser = clap::value_parser!(u16).range(1..))]
        scale: u16,
        #[command(flatten)]
        force: Force,
    },
    /// Writes a plain network as the bullet trainer would: the reverse of import
    Export {
        /// A network that was imported, or trained with `--shape plain`
        file: PathBuf,
        /// The file in bullet's layout
        #[arg(long, short, value_name = "RAW")]
        output: PathBuf,
        #[command(flatten)]
        force: Force,
    },
    /// Describes a network
    Info {
        /// Its file [default: the built-in network]
        file: Option<PathBuf>,
        /// Prints JSON
        #[arg(long)]
        json: bool,
    },
}

impl Command {
    pub fn run(self) -> anyhow::Result<()> {
        let text = match self {
            Self::Import { raw, output, scale, force } => {
                let output = force.claim(&output, FileKind::Network, [&raw])?;
                let network =
                    Network::from_bullet(&input::read_bytes(&raw)?, scale).with_context(|| output::name(&raw))?;
                output.write(network.to_bytes())?;
                format!("a network of width {}", network.width())
            }
            Self::Export { file, output, force } => {
                let output = force.claim(&output, FileKind::BulletNetwork, [&file])?;
                let network = input::network(Some(&file))?;
                output.write(network.to_bullet().with_context(|| output::name(&file))?)?;
                format!("a network of width {}; its scale is {}", network.width(), network.scale())
            }
            Self::Info { file, json } => describe(file.as_deref(), json)?,
        };
        Ok(writeln!(io::stdout(), "{text}")?)
    }
}

fn describe(file: Option<&Path>, as_json: bool) -> anyhow::Result<String> {
    let network = input::network(file)?;
    let facts = [
        ("version", json!(network.version())),
        ("shape", json!(network.shape().name())),
        ("layers", json!(network.layers())),
        ("width", json!(network.width())),
        ("threat_width", json!(network.threat_width())),
        ("king_buckets", json!(network.king_buckets().count())),
        ("mirrored", json!(network.king_buckets().is_mirrored())),
        ("scale", json!(network.scale())),
        ("bytes", json!(network.to_bytes().len())),
        ("checksum", json!(format!("{:08x}", network.checksum()))),
    ];
    if as_json {
        return Ok(output::json(&facts.into_iter().collect()));
    }
    let line = |(name, value): (&str, serde_json::Value)| {
        format!("{:14}{}", name.replace('_', " "), value.as_str().map_or_else(|| value.to_string(), str::to_owned))
    };
    Ok(facts.map(line).join("\n"))
}
