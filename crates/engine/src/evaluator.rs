//! The evaluators that a session can search with.

use gambol_board::Position;
use gambol_eval::{Criteria, Oracle, Rebel};
use gambol_traits::{Evaluation, Evaluator};

#[derive(Clone, Debug)]
pub(crate) enum AnyEvaluator {
    Rebel(Rebel),
    Oracle(Oracle<Rebel>),
    Bishbosh(Criteria),
}

impl AnyEvaluator {
    pub(crate) const NAMES: [&str; 3] = ["rebel", "oracle", "bishbosh"];
}

impl Default for AnyEvaluator {
    fn default() -> Self {
        Self::Rebel(Rebel::new())
    }
}

/// None of them follows the moves of a search.
impl Evaluator for AnyEvaluator {
    #[inline(always)]
    fn evaluate(&mut self, position: &Position) -> Evaluation {
        match self {
            Self::Rebel(rebel) => rebel.evaluate(position),
            Self::Oracle(oracle) => out_of_line(oracle, position),
            Self::Bishbosh(criteria) => out_of_line(criteria, position),
        }
    }

    fn set_root(&mut self, root: &Position) -> u64 {
        if let Self::Oracle(oracle) = self { oracle.set_root(root) } else { 0 }
    }
}

#[inline(never)]
fn out_of_line(evaluator: &mut impl Evaluator, position: &Position) -> Evaluation {
    evaluator.evaluate(position)
}
