//! `gambol eval`.

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use gambol_board::{Color, Square};
use gambol_engine::traits::Evaluator;
use gambol_eval::{AttackBoard, Placement, Rebel};
use gambol_formats::FileKind;
use gambol_nnue::Neural;

use super::findings::Findings;
use super::picture;
use crate::input::{self, Texts};
use crate::output::{self, Output};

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
}

impl Arguments {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        let inputs = [&self.network, &self.weights, &self.rules].into_iter().flatten();
        let drawing = Output::optional(self.svg.as_deref(), FileKind::Picture, inputs)?;
        let position = input::position(&self.fen)?;
        let placement = Placement::from(&position);
        let mut neural = Neural::with_network(input::network(self.network.as_deref())?);
        let findings = Findings {
            explanation: Rebel::with_weights(self.texts.parse_or_default(self.weights.as_deref())?).explain(&placement),
            attacks: Color::ALL.map(|side| AttackBoard::new(&placement, side)),
            rules: self.texts.parse_or_default(self.rules.as_deref())?,
            neural: neural.evaluate(&position).score(),
            worths: Square::ALL
                .into_iter()
                .filter_map(|square| Some((square, neural.worth(&position, square)?)))
                .collect(),
            position,
        };
        drawing.map_or(Ok(()), |drawing| drawing.write(picture::draw(&findings)))?;
        writeln!(io::stdout(), "{}", if self.json { output::json(&findings.to_json()) } else { findings.to_table() })?;
        Ok(ExitCode::SUCCESS)
    }
}
