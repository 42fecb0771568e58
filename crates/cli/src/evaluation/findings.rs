//! What the evaluators make of a position, as text and as JSON.

use gambol_board::{Color, Position, Square};
use gambol_engine::Score;
use gambol_eval::{AttackBoard, Explanation, Rules};
use serde_json::{Value, json};

use super::verdict;

/// All that is shown about a position.
pub struct Findings {
    pub position: Position,
    pub explanation: Explanation,
    pub attacks: [AttackBoard; 2],
    pub rules: Rules,
    /// The network's score for the side to move.
    pub neural: Score,
    /// What each piece but the kings is worth to its side, by the network.
    pub worths: Vec<(Square, i32)>,
}

impl Findings {
    /// Each group of terms with its blended balance for White, in centipawns.
    pub fn groups(&self) -> Vec<(&'static str, f64)> {
        let groups = self.explanation.terms.chunk_by(|a, b| a.group == b.group);
        groups.map(|terms| (terms[0].group, terms.iter().map(|term| self.explanation.balance(term)).sum())).collect()
    }

    pub fn verdict(&self) -> String {
        verdict::in_words(&self.position, self.neural.centipawns(), &self.groups())
    }

    /// Rebel's score.
    pub fn total(&self) -> String {
        let score = Score::from_centipawns(self.explanation.assessment.centipawns());
        format!("{score} for {}, who is to move", self.position.side_to_move())
    }

    fn worth_lines(&self) -> Vec<String> {
        let cell = |square: Square| {
            let worth = self.worths.iter().find(|(own, _)| *own == square);
            let worth =
                worth.map(|(_, centipawns)| format!("{:.2}", f64::from(*centipawns) / 100.0)).unwrap_or_default();
            format!("{} {worth:<6}", self.position.piece_at(square).map_or('.', gambol_board::Piece::letter))
        };
        let rank = |rank| (0..8).filter_map(|file| Square::new(file, rank)).map(cell).collect::<String>();
        (0..8).rev().map(|number| format!("{}  {}", number + 1, rank(number).trim_end())).collect()
    }

    pub fn to_table(&self) -> String {
        let mut lines = vec![self.verdict(), self.position.to_string()];
        if verdict::ending(&self.position).is_some() {
            lines.push(format!("\n{}", self.position.diagram()));
        } else {
            lines.push(format!(
                "\nThe network: {} for {}. Each piece's worth, in pawns:",
                self.neural,
                self.position.side_to_move()
            ));
            lines.extend(self.worth_lines());
            lines.extend(self.rebel_lines());
        }
        lines.join("\n")
    }

    fn rebel_lines(&self) -> Vec<String> {
        let bytes = |side: usize, rank: u8| {
            let squares = (0..8).filter_map(|file| Square::new(file, rank));
            squares.map(|square| format!("{:02x}", self.attacks[side][square].bits())).collect::<Vec<_>>().join(" ")
        };
        let mut lines = vec![format!("\n{:22}{:27}Black's attack bytes", "Rebel:", "White's attack bytes")];
        let mut ranks = (0..8).rev();
        lines.extend(self.position.diagram().to_string().lines().map(|line| match ranks.next() {
            Some(rank) => format!("{line:22}{:27}{}", bytes(0, rank), bytes(1, rank)),
            None => line.to_owned(),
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
            lines.extend(
                hanging.map(|piece| format!("{side}'s piece on {} hangs, for a loss of {}", piece.square, piece.loss)),
            );
            lines.extend(
                self.rules
                    .plans(&self.position, side)
                    .iter()
                    .map(|plan| format!("{side}'s plan, by the oracle: {plan}")),
            );
        }
        lines.push(self.total());
        lines
    }

    pub fn to_json(&self) -> Value {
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
            "neural": self.neural.centipawns(),
            "worths": self.worths.iter().map(|&(square, worth)| (square.to_string(), worth)).collect::<Value>(),
            "verdict": self.verdict(),
            "phase": phase,
            "scale": scale,
            "ending": ending,
            "terms": terms.collect::<Value>(),
            "attacks": by_side(&|side| Square::ALL.iter().map(|&square| self.attacks[side.index()][square].bits()).collect()),
            "hanging": by_side(&|side| hanging(side).map(|piece| json!({"square": piece.square.to_string(), "loss": piece.loss})).collect()),
            "plans": by_side(&|side| self.rules.plans(&self.position, side).into()),
        })
    }
}
