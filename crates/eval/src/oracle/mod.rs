//! Frenchess's oracle: study the root once, and write its plans into square tables.

mod parser;
mod region;
mod rules;

use alloc::boxed::Box;
use core::fmt;

use gambol_board::{Color, PieceKind, Position};
use gambol_traits::{Evaluation, Evaluator, PlayedMove, Score};

pub use self::parser::RulesError;
pub use self::rules::Rules;

/// One side's centipawns by kind and square.
type Tables = [[i16; 64]; 6];

/// Adds the plans that [`Rules`] find at the root of a search to another evaluator's scores. A leaf pays one sum.
///
/// ```
/// use gambol_eval::{Oracle, Rebel};
/// use gambol_traits::Evaluator;
///
/// let mut oracle = Oracle::new(Rebel::new(), "plan Centre \n put knight on d5 worth 30".parse()?);
/// let root = "4k3/pp6/8/3N4/8/8/PP6/4K3 w".parse()?;
/// oracle.set_root(&root);
/// let plain = Rebel::new().evaluate(&root).score().centipawns();
/// assert_eq!(oracle.evaluate(&root).score().centipawns(), plain + 30);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Oracle<E> {
    inner: E,
    rules: Rules,
    tables: Box<[Tables; 2]>,
}

impl<E> Oracle<E> {
    /// Wraps an evaluator. No plan applies until [`set_root`](Evaluator::set_root) is called.
    pub fn new(inner: E, rules: Rules) -> Self {
        Self { inner, rules, tables: Box::new([[[0; 64]; 6]; 2]) }
    }

    fn bonus(&self, position: &Position, side: Color) -> i32 {
        let of_kind = |(kind, table): (PieceKind, &[i16; 64])| {
            position.pieces(side, kind).into_iter().map(|square| i32::from(table[square.index()])).sum::<i32>()
        };
        PieceKind::ALL.into_iter().zip(&self.tables[side.index()]).map(of_kind).sum()
    }
}

impl<E: Evaluator> Evaluator for Oracle<E> {
    #[inline]
    fn evaluate(&mut self, position: &Position) -> Evaluation {
        let evaluation = self.inner.evaluate(position);
        let side = position.side_to_move();
        let bonus = self.bonus(position, side) - self.bonus(position, !side);
        evaluation.with_score(Score::from_centipawns(evaluation.score().centipawns() + bonus))
    }

    fn set_root(&mut self, root: &Position) -> u64 {
        *self.tables = Color::ALL.map(|side| self.rules.tables(root, side));
        let mix = |hash: u64, &value: &i16| (hash.rotate_left(23) ^ value as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        self.tables.as_flattened().as_flattened().iter().fold(self.inner.set_root(root) ^ 1, mix)
    }

    #[inline]
    fn make_move(&mut self, played: PlayedMove) {
        self.inner.make_move(played);
    }

    #[inline]
    fn pop(&mut self) {
        self.inner.pop();
    }

    #[inline]
    fn allows_lazy_evaluation(&self) -> bool {
        self.inner.allows_lazy_evaluation()
    }

    #[inline]
    fn won_ending(&self) -> Option<Score> {
        self.inner.won_ending()
    }
}

impl<E: fmt::Debug> fmt::Debug for Oracle<E> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Oracle").field("inner", &self.inner).finish_non_exhaustive()
    }
}

impl<E: Default> Default for Oracle<E> {
    fn default() -> Self {
        Self::new(E::default(), Rules::default())
    }
}
