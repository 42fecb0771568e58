//! The leaves of a game's searches.
//!
//! A search steers towards the positions that its evaluator overrates. An evaluator with few weights cannot be right
//! everywhere, and is best corrected there.

use std::collections::HashSet;
use std::sync::mpsc::{Receiver, Sender, channel};

use fastrand::Rng;
use gambol_board::Position;
use gambol_traits::{Evaluation, Evaluator, PlayedMove, Score};

use super::detours::{Sample, winning_capture};

/// From each search.
const LEAVES: usize = 4;
/// A leaf further from the search's result than this, and a quarter of the result, decided nothing.
const NEAR: i32 = 150;

/// An evaluator that can tell of the positions that it is asked about.
#[derive(Clone)]
pub struct Witness<E> {
    evaluator: E,
    listener: Option<Sender<Sample>>,
}

impl<E> Witness<E> {
    pub const fn silent(evaluator: E) -> Self {
        Self { evaluator, listener: None }
    }

    pub fn listen(&mut self) -> Receiver<Sample> {
        let (sender, receiver) = channel();
        self.listener = Some(sender);
        receiver
    }
}

impl<E: Evaluator> Evaluator for Witness<E> {
    fn evaluate(&mut self, position: &Position) -> Evaluation {
        let evaluation = self.evaluator.evaluate(position);
        if let Some(listener) = &self.listener {
            let _ = listener.send((position.clone(), evaluation.score().centipawns()));
        }
        evaluation
    }

    fn set_root(&mut self, root: &Position) -> u64 {
        self.evaluator.set_root(root)
    }

    fn make_move(&mut self, played: PlayedMove) {
        self.evaluator.make_move(played);
    }

    fn pop(&mut self) {
        self.evaluator.pop();
    }

    fn allows_lazy_evaluation(&self) -> bool {
        self.evaluator.allows_lazy_evaluation()
    }

    fn won_ending(&self) -> Option<Score> {
        self.evaluator.won_ending()
    }
}

/// Adds a few of the quiet positions that the search of `root` has just evaluated.
pub fn take(heard: &Receiver<Sample>, (root, result): &Sample, random: &mut Rng, samples: &mut Vec<Sample>) {
    let is_near = |(leaf, score): &Sample| {
        let for_root = if leaf.side_to_move() == root.side_to_move() { *score } else { -score };
        (for_root - result).abs() <= NEAR + result.abs() / 4
    };
    let mut leaves: Vec<_> = heard.try_iter().filter(is_near).collect();
    random.shuffle(&mut leaves);
    let quiet = leaves.into_iter().filter(|(leaf, _)| !leaf.is_check() && winning_capture(leaf).is_none());
    let mut keys = HashSet::new();
    samples.extend(quiet.filter(|(leaf, _)| keys.insert(leaf.key())).take(LEAVES));
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn leaves_are_quiet_and_distinct_and_near_the_result() {
        let mut witness = Witness::silent(gambol_eval::Rebel::new());
        let (heard, mut samples) = (witness.listen(), Vec::new());
        let [level, pawn_hangs, queen_down] = [
            "4k3/pp6/8/8/8/8/PP6/4K3 b - - 0 1",
            "4k3/p7/8/1p6/P7/8/1P6/4K3 w - - 0 1",
            "3qk3/pp6/8/8/8/8/PP6/4K3 w - - 0 1",
        ];
        for fen in [level, pawn_hangs, queen_down, level] {
            witness.evaluate(&fen.parse().unwrap());
        }
        take(&heard, &(Position::start(), 0), &mut Rng::with_seed(1), &mut samples);
        assert_eq!(samples.iter().map(|(leaf, _)| leaf.to_string()).collect::<Vec<_>>(), [level]);
    }
}
