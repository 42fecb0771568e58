//! The evaluators that a session can search with.

use gambol_board::{PieceKind, Position};
use gambol_traits::{Evaluation, Evaluator, Score};

/// Counts material.
#[derive(Clone, Debug, Default)]
pub(crate) struct AnyEvaluator;

impl Evaluator for AnyEvaluator {
    fn evaluate(&mut self, position: &Position) -> Evaluation {
        let side = position.side_to_move();
        let lead = |kind| position.pieces(side, kind).len() as i32 - position.pieces(!side, kind).len() as i32;
        let values = PieceKind::ALL.into_iter().zip([100, 300, 300, 500, 900]);
        Score::from_centipawns(values.map(|(kind, value)| value * lead(kind)).sum()).into()
    }
}
