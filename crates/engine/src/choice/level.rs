//! Playing below full strength, with the mistakes that people make.
//!
//! A weaker player calculates less far, judges less exactly, and now and then does not ask what the opponent can
//! reply: that is how a defended pawn gets taken or a threat goes unanswered.

use gambol_board::{Move, Position};
use gambol_search::Line;
use gambol_traits::Evaluator;

use super::{Dice, first_greatest};
use crate::evaluator::AnyEvaluator;

pub(crate) const FULL_STRENGTH: i64 = LEVELS.len() as i64 + 1;

pub(crate) struct Level {
    pub(super) depth: u32,
    /// How many of the best moves come to mind.
    pub(super) lines: usize,
    /// The most centipawns by which a move is overrated.
    error: u32,
    /// The moves in a hundred that are played at a glance.
    glances: i32,
}

const LEVELS: [Level; 9] = [
    Level { depth: 1, lines: 256, error: 250, glances: 70 },
    Level { depth: 1, lines: 256, error: 150, glances: 35 },
    Level { depth: 2, lines: 24, error: 110, glances: 16 },
    Level { depth: 3, lines: 12, error: 80, glances: 8 },
    Level { depth: 4, lines: 6, error: 60, glances: 4 },
    Level { depth: 5, lines: 4, error: 40, glances: 2 },
    Level { depth: 7, lines: 3, error: 25, glances: 0 },
    Level { depth: 9, lines: 2, error: 12, glances: 0 },
    Level { depth: 12, lines: 1, error: 0, glances: 0 },
];

impl Level {
    /// The handicaps of a level; full strength has none.
    pub(crate) fn numbered(number: i64) -> Option<&'static Self> {
        LEVELS.get(usize::try_from(number - 1).ok()?)
    }

    pub(super) fn choose<'a>(
        &self,
        position: &Position,
        lines: &'a [Line],
        evaluator: &AnyEvaluator,
        dice: &mut Dice,
    ) -> Option<&'a Line> {
        let at_a_glance = dice.up_to(99) < self.glances;
        let mut evaluator = evaluator.clone();
        evaluator.set_root(position);
        first_greatest(lines.iter().take(self.lines), |line| {
            let value = match line.moves() {
                [mv, ..] if at_a_glance => first_impression(position, *mv, &mut evaluator),
                _ => line.score().centipawns(),
            };
            value + dice.up_to(self.error)
        })
    }
}

/// How a move looks to someone who does not think about the reply, but does know that a man may be taken back.
fn first_impression(position: &Position, mv: Move, evaluator: &mut impl Evaluator) -> i32 {
    evaluator.push(position, mv);
    let looks = -evaluator.evaluate(&position.after(mv)).score().centipawns();
    evaluator.pop();
    looks + position.exchange_value(mv).min(0) / 2
}
