//! How one move will be chosen.

use std::cmp::Reverse;
use std::sync::Arc;

use gambol_board::{Move, Position};
use gambol_search::{Limits, Line};
use gambol_traits::Evaluator;

use super::desire::Desire;
use super::dice::Dice;
use super::handicap::Handicap;
use super::study::Study;
use crate::Source;

const BOOK_DEPTH: u32 = 4;

/// What the options ask of the engine's play.
#[derive(Clone, Copy, Default)]
pub(crate) struct Style {
    pub handicap: Option<Handicap>,
    pub desire: Option<Desire>,
    /// The most centipawns to give up for the desire or the study.
    pub margin: i32,
}

/// By default the move is the search's best.
#[derive(Default)]
pub(crate) struct Plan {
    style: Style,
    dice: Dice,
    /// Whether the only move searched is the book's.
    is_book_move: bool,
    study: Option<Arc<Study>>,
    /// Every move needs a score if the study knows a weakness here; otherwise 0.
    study_lines: usize,
    /// What the desire adds to each move's score.
    bonuses: Vec<(Move, i32)>,
}

impl Plan {
    pub(super) fn new(position: &Position, style: Style, study: Option<Arc<Study>>, mut dice: Dice) -> Self {
        let moves = position.legal_moves();
        let is_weak =
            study.as_ref().is_some_and(|study| moves.iter().any(|&mv| study.weakness(position, mv).is_some()));
        let desire = style.desire.filter(|_| !is_weak);
        let mut bonus = |mv| Some((mv, desire?.appeal(position, mv, &mut dice) * style.margin / 100));
        let bonuses = moves.iter().filter_map(|&mv| bonus(mv)).collect();
        Self { style, dice, is_book_move: false, study, study_lines: if is_weak { moves.len() } else { 0 }, bonuses }
    }

    pub const fn yields_to_book(&self) -> bool {
        self.study_lines == 0
    }

    pub fn for_book_move(self) -> Self {
        Self { is_book_move: true, study: self.study, ..Self::default() }
    }

    pub const fn is_weakened(&self) -> bool {
        self.style.handicap.is_some() || self.style.desire.is_some() || self.is_book_move
    }

    pub fn depth(&self) -> Option<u32> {
        if self.is_book_move { Some(BOOK_DEPTH) } else { self.style.handicap?.depth }
    }

    pub fn nodes(&self) -> Option<u64> {
        self.style.handicap?.nodes
    }

    /// Has the search score the moves that the plan needs, besides the lines that are shown.
    pub fn widen(&self, limits: Limits, shown: usize) -> Limits {
        let Style { handicap, margin, .. } = self.style;
        let lines = handicap.map_or(1, |handicap| handicap.lines).max(self.study_lines).max(shown);
        let margin = handicap.map_or(Some(margin), |handicap| handicap.most_loss.map(|loss| loss.max(margin)));
        let limits = limits.multi_pv(lines).favouring(self.bonuses.iter().copied());
        match margin.filter(|_| shown == 1) {
            Some(margin) => limits.multi_pv_margin(margin as u16),
            None => limits,
        }
    }

    /// The reply that the opponent is known for.
    pub fn habit(&self, position: &Position) -> Option<Move> {
        self.study.as_ref()?.habit(position)
    }

    /// Picks one of `lines`, which come best first.
    pub fn choose<'a>(
        &self,
        position: &Position,
        lines: &'a [Line],
        evaluator: &mut dyn Evaluator,
    ) -> Option<(&'a Line, Source)> {
        let best = lines.first()?;
        if self.is_book_move {
            return Some((best, Source::Book));
        } else if best.score().is_mate() {
            return Some((best, Source::Search));
        } else if let Some(line) = self.exploit(position, lines) {
            return Some((line, Source::Study));
        }
        let weaker = |handicap: Handicap| handicap.choose(position, lines, |mv| self.bonus(mv), evaluator, self.dice);
        Some(match self.style.handicap.and_then(weaker) {
            Some(line) if !std::ptr::eq(line, best) => (line, Source::Level),
            _ if self.is_desired(best.moves()[0]) => (best, Source::Desire),
            _ => (best, Source::Search),
        })
    }

    fn bonus(&self, mv: Move) -> i32 {
        self.bonuses.iter().find(|&&(own, _)| own == mv).map_or(0, |&(_, bonus)| bonus)
    }

    /// Whether the desire likes it better than it does most moves.
    fn is_desired(&self, mv: Move) -> bool {
        2 * self.bonuses.iter().filter(|&&(_, other)| other < self.bonus(mv)).count() > self.bonuses.len()
    }

    /// The plausible line after which the opponent has done worst, if badly after any.
    fn exploit<'a>(&self, position: &Position, lines: &'a [Line]) -> Option<&'a Line> {
        let weakness = |line: &Line| self.study.as_ref()?.weakness(position, line.moves()[0]);
        let loss = |line: &Line| lines[0].score().centipawns() - line.score().centipawns();
        let plausible = lines.iter().filter(|line| !line.score().is_mate() && loss(line) <= self.style.margin);
        plausible.filter(|line| weakness(line).is_some()).min_by_key(|line| Reverse(weakness(line)))
    }
}
