//! Suites and their results as JSON.

use gambol_board::{Move, Notation};
use gambol_formats::epd::Record;
use gambol_traits::Score;
use serde_json::{Value, json};

use super::{Results, Tally, Trial};

impl Trial {
    /// The record's name and line, and what the search found.
    pub fn to_json(&self) -> Value {
        let record = self.record();
        let (points, most_points) = self.points();
        let score = self.found().map(|(_, score)| score);
        json!({
            "id": record.id(),
            "line": record.line(),
            "solved": self.solved_at().is_some(),
            "seconds": self.solved_at().map(|time| time.as_secs_f64()),
            "move": self.found().map(|(mv, _)| record.position().san(mv)),
            "centipawns": score.filter(|score| !score.is_mate()).map(Score::centipawns),
            "mate": score.and_then(Score::mate_moves),
            "points": points,
            "most_points": most_points,
        })
    }
}

impl Tally {
    /// Its four counts.
    pub fn to_json(self) -> Value {
        json!({"solved": self.solved, "total": self.tried, "points": self.points, "most_points": self.most_points})
    }
}

impl Results {
    /// The total's counts, and under `themes` each theme's.
    pub fn to_json(&self) -> Value {
        let mut totals = self.total().to_json();
        totals["themes"] = self.themes().iter().map(|(name, tally)| (name, tally.to_json())).collect();
        totals
    }
}

/// A record's position, name and task, with its moves in coordinates.
pub fn record_to_json(record: &Record) -> Value {
    let position = record.position();
    let written = |moves: Vec<Move>| {
        let mut moves: Vec<_> = moves.into_iter().map(|mv| position.write_move(mv, Notation::Coordinate)).collect();
        moves.sort();
        moves.dedup();
        moves
    };
    json!({
        "fen4": position.fen_without_counters(),
        "bm": written(record.best_moves()),
        "am": written(record.avoid_moves()),
        "id": record.id(),
        "dm": record.mate_moves(),
    })
}
