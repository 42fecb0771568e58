//! Which scores and accuracies a review wrote.
//!
//! One `[%eval]` looks like another, so a tag keeps a check letter for each: first for the two accuracies and then, after
//! a space, for each move. A dash stands where the review wrote nothing.

use gambol_board::Color;
use gambol_formats::pgn::{Eval, Game, Line};

use super::unsigned;

pub(super) const TAG: &str = "GambolScores";
const LETTERS: &[u8; 61] = b"123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
const NOTHING: char = '-';

pub(super) struct Ledger {
    accuracies: [char; 2],
    scores: String,
}

impl Default for Ledger {
    fn default() -> Self {
        Self { accuracies: [NOTHING; 2], scores: String::new() }
    }
}

impl Ledger {
    pub fn of(game: &Game) -> Self {
        let mut ledger = Self::default();
        if let Some((accuracies, scores)) = game.tag(TAG).and_then(|tag| tag.split_once(' ')) {
            ledger.accuracies = [0, 1].map(|side| accuracies.chars().nth(side).unwrap_or(NOTHING));
            scores.clone_into(&mut ledger.scores);
        } else if unsigned::is_in(game) {
            for side in Color::ALL {
                ledger.add_accuracy(side, game.tag(&format!("{side}Accuracy")).unwrap_or_default());
            }
        }
        ledger
    }

    pub fn write(&self, game: &mut Game) {
        if !self.scores.is_empty() {
            let [white, black] = self.accuracies;
            game.set_tag(TAG, &format!("{white}{black} {}", self.scores));
        }
    }

    pub fn add_accuracy(&mut self, side: Color, accuracy: &str) {
        self.accuracies[side.index()] = accuracy_letter(accuracy).unwrap_or(NOTHING);
    }

    pub fn has_accuracy(&self, side: Color, accuracy: &str) -> bool {
        accuracy_letter(accuracy) == Some(self.accuracies[side.index()])
    }

    /// For the next move.
    pub fn add_score(&mut self, score: Option<Eval>) {
        self.scores.push(score.map_or(NOTHING, score_letter));
    }

    /// The plies whose scores are still those that the review wrote.
    pub fn own_scores(&self, line: &Line) -> Vec<usize> {
        let mut listed = 0;
        let mut own = Vec::new();
        for (ply, (node, letter)) in line.nodes.iter().zip(self.scores.chars()).enumerate() {
            if let Some(score) = node.eval()
                && letter != NOTHING
            {
                listed += 1;
                if score_letter(score) == letter && node.command("eval") == Some(&score.to_string()) {
                    own.push(ply);
                }
            }
        }
        // If another program has scored the game anew, a few letters match by chance.
        if 2 * own.len() < listed { Vec::new() } else { own }
    }
}

fn score_letter(score: Eval) -> char {
    match score {
        Eval::Centipawns(centipawns) => letter(centipawns),
        Eval::Mate(moves) => letter(moves.wrapping_add(30)),
    }
}

fn accuracy_letter(accuracy: &str) -> Option<char> {
    accuracy.parse::<f64>().ok().map(|percent| letter((10.0 * percent).round() as i32))
}

fn letter(number: i32) -> char {
    char::from(LETTERS[number.rem_euclid(LETTERS.len() as i32) as usize])
}
