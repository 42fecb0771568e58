//! What Gambol's two evaluators make of a position, as text, JSON and a picture.
//!
//! ```
//! use gambol_analysis::evaluation::Findings;
//! use gambol_eval::{Rebel, Rules};
//! use gambol_nnue::Neural;
//!
//! let position = "4k3/pp6/8/8/8/8/PP6/R3K3 w - - 0 1".parse()?;
//! let findings = Findings::of(position, &mut Neural::default(), &mut Rebel::default(), &Rules::default());
//! assert!(findings.verdict().starts_with("White is winning"));
//! println!("{findings}");
//! # Ok::<(), gambol_board::FenError>(())
//! ```

mod json;
mod picture;
mod table;
mod verdict;

use gambol_board::{Color, Game, Position, Square};
use gambol_engine::Ending;
use gambol_eval::{AttackBoard, Explanation, Placement, Rebel, Rules};
use gambol_nnue::Neural;
use gambol_traits::{Evaluator, Score};

/// A position's static scores with their parts. It displays as a page of tables.
#[derive(Clone, Debug)]
pub struct Findings {
    position: Position,
    explanation: Explanation,
    attacks: [AttackBoard; 2],
    plans: [Vec<String>; 2],
    /// The network's score for the side to move.
    neural: Score,
    /// What each piece but the kings is worth to its side, by the network.
    worths: Vec<(Square, i32)>,
}

impl Findings {
    /// Asks both evaluators, and the oracle's rules for each side's plans.
    pub fn of(position: Position, neural: &mut Neural, rebel: &mut Rebel, rules: &Rules) -> Self {
        let placement = Placement::from(&position);
        let worth = |square| Some((square, neural.worth(&position, square)?));
        Self {
            worths: Square::ALL.into_iter().filter_map(worth).collect(),
            neural: neural.evaluate(&position).score(),
            explanation: rebel.explain(&placement),
            attacks: Color::ALL.map(|side| AttackBoard::new(&placement, side)),
            plans: Color::ALL.map(|side| rules.plans(&position, side).iter().map(ToString::to_string).collect()),
            position,
        }
    }

    /// Each group of Rebel's terms with its blended balance for White, in centipawns.
    fn groups(&self) -> Vec<(&'static str, f64)> {
        let groups = self.explanation.terms.chunk_by(|a, b| a.group == b.group);
        groups.map(|terms| (terms[0].group, terms.iter().map(|term| self.explanation.balance(term)).sum())).collect()
    }

    /// Rebel's score.
    fn total(&self) -> String {
        let score = Score::from_centipawns(self.explanation.assessment.centipawns());
        format!("{score} for {}, who is to move", self.position.side_to_move())
    }

    /// The ending, if the rules end the game here.
    fn ending(&self) -> Option<Ending> {
        Ending::reached(&Game::new(self.position.clone()))
    }
}
