//! `gambol eval`.

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use gambol_board::{Color, Position, Square};
use gambol_engine::internal::diagram;
use gambol_eval::{AttackBoard, Explanation, Placement, Rebel, Rules};
use gambol_traits::Score;
use serde_json::{Value, json};

#[derive(Debug, clap::Args)]
pub struct Arguments {
    /// The position, as FEN or EPD
    #[arg(allow_hyphen_values = true)]
    fen: String,
    /// Prints JSON in place of the table
    #[arg(long)]
    json: bool,
    /// Also draws the board, its attacks and the score's parts
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    /// The weights, if not the built-in ones
    #[arg(long, value_name = "FILE")]
    weights: Option<PathBuf>,
    /// The oracle's rules, to see which plans apply, if not the built-in ones
    #[arg(long, value_name = "FILE")]
    rules: Option<PathBuf>,
}

/// All that is shown about a position.
pub struct Findings {
    pub position: Position,
    pub explanation: Explanation,
    pub attacks: [AttackBoard; 2],
    rules: Rules,
}

impl Arguments {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        // An EPD record differs from a bad FEN by having an operation.
        let as_epd = || self.fen.parse::<gambol_formats::epd::Record>().ok().filter(|_| self.fen.contains(';'));
        let position = self
            .fen
            .parse::<Position>()
            .or_else(|error| as_epd().map(|record| record.position().clone()).ok_or(error))?;
        let placement = Placement::from(&position);
        let findings = Findings {
            explanation: Rebel::with_weights(super::read_or_default(self.weights.as_deref())?).explain(&placement),
            attacks: Color::ALL.map(|side| AttackBoard::new(&placement, side)),
            rules: super::read_or_default(self.rules.as_deref())?,
            position,
        };
        if let Some(path) = &self.svg {
            super::picture::save(path, &findings)?;
        }
        writeln!(io::stdout(), "{}", if self.json { findings.to_json().to_string() } else { findings.to_table() })?;
        Ok(ExitCode::SUCCESS)
    }
}

impl Findings {
    /// Each group of terms with its blended balance for White, in centipawns.
    pub fn groups(&self) -> Vec<(&'static str, f64)> {
        let groups = self.explanation.terms.chunk_by(|a, b| a.group == b.group);
        groups.map(|terms| (terms[0].group, terms.iter().map(|term| self.explanation.balance(term)).sum())).collect()
    }

    pub fn verdict(&self) -> String {
        let score = Score::from_centipawns(self.explanation.assessment.centipawns());
        format!("{score} for {}, who is to move", self.position.side_to_move())
    }

    fn to_table(&self) -> String {
        let bytes = |side: usize, rank: u8| {
            let squares = (0..8).filter_map(|file| Square::new(file, rank));
            squares.map(|square| format!("{:02x}", self.attacks[side][square].bits())).collect::<Vec<_>>().join(" ")
        };
        let mut lines =
            vec![self.position.to_string(), format!("\n{:22}{:27}Black's attack bytes", "", "White's attack bytes")];
        let mut ranks = (0..8).rev();
        lines.extend(diagram(&self.position).map(|line| match ranks.next() {
            Some(rank) => format!("{line:22}{:27}{}", bytes(0, rank), bytes(1, rank)),
            None => line,
        }));
        lines.push(format!("\n{:28}{:>16}{:>16}{:>10}", "centipawns", "White", "Black", "balance"));
        lines.push(format!("{:28}{:>8}{:>8}{:>8}{:>8}", "", "middle", "end", "middle", "end"));
        for (group, balance) in self.groups() {
            lines.push(format!("{group:60}{balance:+10.0}"));
            lines.extend(self.explanation.terms.iter().filter(|term| term.group == group).map(|term| {
                let ([white_middle, black_middle], [white_end, black_end]) = (term.middlegame, term.endgame);
                format!("  {:26}{white_middle:8.0}{white_end:8.0}{black_middle:8.0}{black_end:8.0}", term.name)
            }));
        }
        let Explanation { phase, scale, ending, assessment, .. } = &self.explanation;
        lines.push(format!("\nphase {:.0}% middlegame, scale {:.0}%", 100.0 * phase, 100.0 * scale));
        lines.extend(ending.map(|name| format!("known ending: {name}")));
        for side in Color::ALL {
            let hanging = assessment.hanging(side).into_iter().flatten();
            lines
                .extend(hanging.map(|man| format!("{side}'s man on {} hangs, for a loss of {}", man.square, man.loss)));
            lines.extend(
                self.rules
                    .plans(&self.position, side)
                    .iter()
                    .map(|plan| format!("{side}'s plan, by the oracle: {plan}")),
            );
        }
        lines.push(self.verdict());
        lines.join("\n")
    }

    fn to_json(&self) -> Value {
        let Explanation { terms, phase, scale, ending, assessment, .. } = &self.explanation;
        let by_side =
            |value: &dyn Fn(Color) -> Value| json!({"white": value(Color::White), "black": value(Color::Black)});
        let terms = terms.iter().map(|term| {
            let phases = |side: Color| json!({"middlegame": term.middlegame[side.index()], "endgame": term.endgame[side.index()]});
            json!({
                "group": term.group,
                "name": term.name,
                "white": phases(Color::White),
                "black": phases(Color::Black),
                "balance": self.explanation.balance(term),
            })
        });
        let hanging = |side| assessment.hanging(side).into_iter().flatten();
        json!({
            "fen": self.position.to_string(),
            "centipawns": assessment.centipawns(),
            "phase": phase,
            "scale": scale,
            "ending": ending,
            "terms": terms.collect::<Value>(),
            "attacks": by_side(&|side| Square::ALL.iter().map(|&square| self.attacks[side.index()][square].bits()).collect()),
            "hanging": by_side(&|side| hanging(side).map(|man| json!({"square": man.square.to_string(), "loss": man.loss})).collect()),
            "plans": by_side(&|side| self.rules.plans(&self.position, side).into()),
        })
    }
}
