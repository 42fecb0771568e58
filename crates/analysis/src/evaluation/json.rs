//! An evaluation as JSON.

use gambol_board::{Color, Square};
use gambol_eval::Explanation;
use serde_json::{Value, json};

use super::Findings;

impl Findings {
    /// Both scores, and all their parts.
    pub fn to_json(&self) -> Value {
        let Explanation { terms, phase, scale, ending, assessment, .. } = &self.explanation;
        let terms = terms.iter().map(|term| {
            let phases = |side: Color| {
                json!({"middlegame": term.middlegame[side.index()], "endgame": term.endgame[side.index()]})
            };
            json!({
                "group": term.group,
                "name": term.name,
                "white": phases(Color::White),
                "black": phases(Color::Black),
                "balance": self.explanation.balance(term),
            })
        });
        let attacks =
            |side: Color| Square::ALL.iter().map(|&square| self.attacks[side.index()][square].bits()).collect();
        let hanging = |side| {
            let pieces = assessment.hanging(side).into_iter().flatten();
            pieces.map(|piece| json!({"square": piece.square.to_string(), "loss": piece.loss})).collect()
        };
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
            "attacks": by_side(attacks),
            "hanging": by_side(hanging),
            "plans": by_side(|side| self.plans[side.index()].clone().into()),
        })
    }
}

fn by_side(value: impl Fn(Color) -> Value) -> Value {
    json!({"white": value(Color::White), "black": value(Color::Black)})
}
