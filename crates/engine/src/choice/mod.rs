//! Choosing among the moves that a search has scored.

mod desire;
mod dice;
mod level;
mod study;

use std::sync::Arc;

use gambol_board::Position;
use gambol_search::Line;

pub(crate) use self::desire::Desire;
pub(crate) use self::dice::Dice;
pub(crate) use self::level::{FULL_STRENGTH, Level};
pub(crate) use self::study::Study;
use crate::Source;
use crate::evaluator::AnyEvaluator;

/// The most moves that a desire looks at. Each that lies within the margin costs the search some depth.
const PLAUSIBLE_MOVES: usize = 4;
/// The lead in appeal for which a desire gives up the whole margin. For less it gives up less.
const APPEAL_WORTH_THE_MARGIN: i32 = 10;
const BOOK_DEPTH: u32 = 4;

/// How one move will be chosen. By default it is the search's best.
#[derive(Default)]
pub(crate) struct Plan {
    pub(crate) level: Option<&'static Level>,
    pub(crate) desire: Option<Desire>,
    pub(crate) margin: i32,
    pub(crate) dice: Dice,
    /// Whether the only move searched is the book's.
    pub(crate) is_book_move: bool,
    pub(crate) study: Option<Arc<Study>>,
    /// Every move needs a score if the study knows a weakness here; otherwise 0.
    pub(crate) study_lines: usize,
}

impl Plan {
    /// How many moves need an exact score.
    pub(crate) fn lines(&self) -> usize {
        self.level.map_or(1, |level| level.lines).max(self.desire.map_or(1, |_| PLAUSIBLE_MOVES)).max(self.study_lines)
    }

    /// How far below the best a move may lie and still need a score, if there is a limit.
    pub(crate) fn margin(&self) -> Option<u16> {
        u16::try_from(self.margin).ok().filter(|_| self.level.is_none())
    }

    pub(crate) fn depth(&self) -> Option<u32> {
        if self.is_book_move { Some(BOOK_DEPTH) } else { self.level.map(|level| level.depth) }
    }

    /// Picks one of `lines`, which come best first.
    pub(crate) fn choose<'a>(
        &self,
        position: &Position,
        lines: &'a [Line],
        evaluator: &AnyEvaluator,
    ) -> Option<(&'a Line, Source)> {
        let best = lines.first()?;
        if self.is_book_move {
            return Some((best, Source::Book));
        } else if best.score().is_mate() {
            return Some((best, Source::Search));
        } else if let Some(line) = self.exploit(position, lines) {
            return Some((line, Source::Study));
        }
        let mut dice = self.dice;
        if let Some(level) = self.level {
            let line = level.choose(position, lines, evaluator, &mut dice)?;
            // A mistake stands; a good move may still give way to a desire.
            if !self.is_plausible(line, best) || self.desire.is_none() {
                return Some((line, if std::ptr::eq(line, best) { Source::Search } else { Source::Level }));
            }
        }
        let Some(desire) = self.desire else { return Some((best, Source::Search)) };
        let plausible = lines.iter().filter(|line| self.is_plausible(line, best));
        let line = first_greatest(plausible, |line| {
            desire.appeal(position, line.moves(), &mut dice) * self.margin.max(1)
                + APPEAL_WORTH_THE_MARGIN * line.score().centipawns()
        })?;
        Some((line, if std::ptr::eq(line, best) { Source::Search } else { Source::Desire }))
    }

    /// The plausible line after which the opponent has done worst, if badly after any.
    fn exploit<'a>(&self, position: &Position, lines: &'a [Line]) -> Option<&'a Line> {
        let weakness = |line: &Line| self.study.as_ref()?.weakness(position, *line.moves().first()?);
        let promising = lines.iter().filter(|line| self.is_plausible(line, &lines[0]) && weakness(line).is_some());
        first_greatest(promising, |line| weakness(line).unwrap_or(0))
    }

    fn is_plausible(&self, line: &Line, best: &Line) -> bool {
        !line.score().is_mate() && best.score().centipawns() - line.score().centipawns() <= self.margin
    }
}

/// The line with the greatest value; of equals, the first, which the search prefers.
fn first_greatest<'a>(lines: impl Iterator<Item = &'a Line>, mut value: impl FnMut(&Line) -> i32) -> Option<&'a Line> {
    lines.min_by_key(|line| std::cmp::Reverse(value(line)))
}
