//! `gambol eval`.

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use gambol_analysis::evaluation::Findings;
use gambol_eval::Rebel;
use gambol_files::FileKind;
use gambol_nnue::Neural;

use crate::input::{self, Texts};
use crate::output::{self, Force};

#[derive(Debug, clap::Args)]
pub struct Arguments {
    /// The position, as FEN, EPD or startpos
    #[arg(allow_hyphen_values = true)]
    fen: String,
    /// Prints JSON in place of the table
    #[arg(long)]
    json: bool,
    /// Also draws the board, its attacks and the score's parts
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    /// The network, if not the built-in one
    #[arg(long, value_name = "FILE")]
    network: Option<PathBuf>,
    /// Rebel's weights, if not the built-in ones
    #[arg(long, value_name = "FILE")]
    weights: Option<PathBuf>,
    /// The oracle's rules, to see which plans apply, if not the built-in ones
    #[arg(long, value_name = "FILE")]
    rules: Option<PathBuf>,
    #[command(flatten)]
    texts: Texts,
    #[command(flatten)]
    force: Force,
}

impl Arguments {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        let inputs = [&self.network, &self.weights, &self.rules].into_iter().flatten();
        let picture = self.force.claim_optional(self.svg.as_deref(), FileKind::Picture, inputs)?;
        let position = input::position(&self.fen)?;
        let mut neural = Neural::with_network(input::network(self.network.as_deref())?);
        let mut rebel = Rebel::with_weights(self.texts.parse_or_default(self.weights.as_deref())?);
        let rules = self.texts.parse_or_default(self.rules.as_deref())?;
        let findings = Findings::of(position, &mut neural, &mut rebel, &rules);
        if let Some(picture) = picture {
            picture.write(findings.to_svg())?;
        }
        let text = if self.json { output::json(&findings.to_json()) } else { findings.to_string() };
        writeln!(io::stdout(), "{text}")?;
        Ok(ExitCode::SUCCESS)
    }
}
