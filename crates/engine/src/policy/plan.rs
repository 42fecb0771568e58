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
use crate::options::{DESIRE, MARGIN, Options};

/// A short search gives a book move the score and the expected reply that interfaces look for.
const BOOK_DEPTH: u32 = 4;
/// Enough to see that a named move loses a pawn for nothing.
const OPENING_DEPTH: u32 = 6;

/// A move that is known before the search.
#[derive(Clone, Copy)]
enum Known {
    /// It is the only one to be searched.
    Book(Move),
    /// It is played unless the search finds another much better.
    Opening(Move),
}

/// By default the move is the search's best.
#[derive(Default)]
pub(crate) struct Plan {
    handicap: Option<Handicap>,
    /// The most centipawns to give up for the desire or the study.
    margin: i32,
    dice: Dice,
    known: Option<Known>,
    study: Option<Arc<Study>>,
    /// Every move needs a score if the study knows a weakness here; otherwise 0.
    study_lines: usize,
    /// What the desire adds to each move's score.
    bonuses: Vec<(Move, i32)>,
}

impl Plan {
    pub(super) fn new(position: &Position, options: &Options, study: Option<Arc<Study>>, mut dice: Dice) -> Self {
        let moves = position.legal_moves();
        let margin = options.get(MARGIN);
        let desire = options.get(DESIRE);
        let knows_weakness =
            study.as_ref().is_some_and(|study| moves.iter().any(|&mv| study.weakness(position, mv).is_some()));
        let study_lines = if knows_weakness { moves.len() } else { 0 };
        let mut bonuses = Vec::new();
        // The study comes before the desire.
        if desire != Desire::None && !knows_weakness {
            bonuses.extend(moves.iter().map(|&mv| (mv, desire.appeal(position, mv, &mut dice) * margin / 100)));
        }
        Self { handicap: Handicap::of(options), margin, dice, known: None, study, study_lines, bonuses }
    }

    pub(super) const fn yields_to_book(&self) -> bool {
        self.study_lines == 0
    }

    pub(super) const fn handicap(&self) -> Option<Handicap> {
        self.handicap
    }

    pub(super) fn for_book_move(self, mv: Move) -> Self {
        Self { known: Some(Known::Book(mv)), study: self.study, ..Self::default() }
    }

    /// `tolerance` is how many centipawns worse than the best the move may be.
    pub(super) fn for_named_move(self, mv: Move, tolerance: i32) -> Self {
        Self { known: Some(Known::Opening(mv)), study: self.study, bonuses: vec![(mv, tolerance)], ..Self::default() }
    }

    pub const fn is_weakened(&self) -> bool {
        self.handicap.is_some() || !self.bonuses.is_empty() || self.known.is_some()
    }

    pub fn depth(&self) -> Option<u32> {
        match self.known {
            Some(Known::Book(_)) => Some(BOOK_DEPTH),
            Some(Known::Opening(_)) => Some(OPENING_DEPTH),
            None => self.handicap?.depth,
        }
    }

    pub fn nodes(&self) -> Option<u64> {
        self.handicap?.nodes
    }

    /// Has the search score the moves that the plan needs, besides the lines that are shown.
    pub fn widen(&self, limits: Limits, shown: usize) -> Limits {
        let lines = self.handicap.map_or(1, |handicap| handicap.lines).max(self.study_lines).max(shown);
        let mut limits = limits.multi_pv(lines).favouring(self.bonuses.iter().copied());
        if let Some(mv) = self.book_move() {
            limits = limits.root_moves([mv]);
        }
        // Moves that are too bad to be played need no exact score, unless they are shown.
        match self.most_loss() {
            Some(loss) if shown == 1 => limits.multi_pv_margin(loss as u16),
            _ => limits,
        }
    }

    /// How much worse than the best the chosen move may be. A level sets no bound.
    fn most_loss(&self) -> Option<i32> {
        match self.handicap {
            Some(handicap) => Some(handicap.most_loss?.max(self.margin)),
            None => Some(self.margin),
        }
    }

    /// The book's move, if that is to be played.
    pub const fn book_move(&self) -> Option<Move> {
        if let Some(Known::Book(mv)) = self.known { Some(mv) } else { None }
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
        match self.known {
            Some(Known::Book(_)) => return Some((best, Source::Book)),
            Some(Known::Opening(mv)) if mv == best.moves()[0] => return Some((best, Source::Opening)),
            Some(Known::Opening(_)) => return Some((best, Source::Search)),
            None => {}
        }
        if best.score().is_mate() {
            return Some((best, Source::Search));
        }
        if let Some(line) = self.exploit(position, lines) {
            return Some((line, Source::Study));
        }
        if let Some(handicap) = self.handicap
            && let Some(line) = handicap.choose(position, lines, |mv| self.bonus(mv), evaluator, self.dice)
            && line.moves()[0] != best.moves()[0]
        {
            return Some((line, Source::Level));
        }
        Some((best, if self.is_desired(best.moves()[0]) { Source::Desire } else { Source::Search }))
    }

    fn bonus(&self, mv: Move) -> i32 {
        self.bonuses.iter().find(|&&(own, _)| own == mv).map_or(0, |&(_, bonus)| bonus)
    }

    /// Whether the desire likes it better than it does most moves.
    fn is_desired(&self, mv: Move) -> bool {
        let less_liked = self.bonuses.iter().filter(|&&(_, other)| other < self.bonus(mv)).count();
        2 * less_liked > self.bonuses.len()
    }

    /// The plausible line after which the opponent has done worst, if badly after any.
    fn exploit<'a>(&self, position: &Position, lines: &'a [Line]) -> Option<&'a Line> {
        let weakness = |line: &Line| self.study.as_ref()?.weakness(position, line.moves()[0]);
        let loss = |line: &Line| lines[0].score().centipawns() - line.score().centipawns();
        let plausible = lines.iter().filter(|line| !line.score().is_mate() && loss(line) <= self.margin);
        plausible.filter(|line| weakness(line).is_some()).min_by_key(|line| Reverse(weakness(line)))
    }
}
