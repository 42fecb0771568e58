//! A line of play from the position before a mistake.

use std::ops::Range;

use gambol_board::{Color, Game, Move, Notation, PieceKind, Position};
use gambol_engine::text::numbered;
use gambol_traits::Score;

/// A line is followed at least this far, so that what is won early is seen to be kept.
const LEAST_PLIES: usize = 14;
const MOST_PLIES: usize = 24;
const MOST_PLIES_TO_MATE: usize = 40;
/// What falls after more quiet moves than this is a matter of taste: another engine would find another line.
const MOST_QUIET_MOVES_TO_GAIN: usize = 8;
const LATEST_GAIN_PLIES: usize = 16;
/// Material that is held so long counts as kept.
const KEPT_PLIES: usize = 12;

/// A ply counts the moves made since the line's start: `position(ply)` is before `moves()[ply]`.
#[derive(Clone)]
pub(super) struct Line {
    /// From the game's first move to the line's last, so that repetitions count.
    game: Game,
    moves: Vec<Move>,
    positions: Vec<Position>,
    /// For the side that makes the first move.
    pub score: Score,
}

impl Line {
    pub fn new(game: Game, score: Score) -> Self {
        Self { positions: vec![game.position().clone()], moves: Vec::new(), game, score }
    }

    /// Adds moves, and tells whether the line can go on.
    pub fn extend(&mut self, moves: &[Move]) -> bool {
        for &mv in moves {
            if !self.moves.is_empty() && self.is_over() || self.game.play(mv).is_err() {
                return false;
            }
            self.moves.push(mv);
            self.positions.push(self.game.position().clone());
        }
        !self.is_over()
    }

    pub fn is_long_enough(&self) -> bool {
        if self.score.is_mate() {
            self.plies() >= MOST_PLIES_TO_MATE
        } else {
            self.plies() >= MOST_PLIES || self.plies() >= LEAST_PLIES && self.is_quiet_at(self.plies())
        }
    }

    fn is_over(&self) -> bool {
        self.game.outcome().is_some() || self.cycle().is_some()
    }

    /// The plies that go round in a circle, if the line ends in a repetition.
    pub fn cycle(&self) -> Option<Range<usize>> {
        let (end, earlier) = self.positions.split_last()?;
        match earlier.iter().position(|position| position.key() == end.key()) {
            Some(first) => Some(first..self.plies()),
            None if self.game.occurrences() >= 3 => Some(0..self.plies()),
            None => None,
        }
    }

    pub const fn game(&self) -> &Game {
        &self.game
    }

    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    pub const fn plies(&self) -> usize {
        self.moves.len()
    }

    pub fn position(&self, ply: usize) -> &Position {
        &self.positions[ply]
    }

    pub fn mover(&self, ply: usize) -> Color {
        self.positions[ply].side_to_move()
    }

    pub fn gives_check(&self, ply: usize) -> bool {
        self.positions[ply + 1].is_check()
    }

    /// Whether the move takes something or promotes.
    pub fn changes_material(&self, ply: usize) -> bool {
        let mv = self.moves[ply];
        self.positions[ply].is_capture(mv) || mv.promotion().is_some()
    }

    /// Whether no check or capture is under way, so that the position can be taken as it stands.
    pub fn is_quiet_at(&self, ply: usize) -> bool {
        let is_calm = |ply| !self.changes_material(ply) && !self.gives_check(ply);
        if ply < self.plies() {
            !self.positions[ply].is_check() && is_calm(ply)
        } else {
            self.is_over() || (ply.saturating_sub(2)..ply).all(is_calm)
        }
    }

    /// The quiet plies from this one on.
    pub fn quiet_plies(&self, from: usize) -> impl DoubleEndedIterator<Item = usize> {
        (from..=self.plies()).filter(|&ply| self.is_quiet_at(ply))
    }

    /// How many more pieces of a kind a side has than its opponent, compared with the line's start.
    pub fn pieces_won(&self, side: Color, kind: PieceKind, ply: usize) -> i32 {
        let lead =
            |position: &Position| position.pieces(side, kind).len() as i32 - position.pieces(!side, kind).len() as i32;
        lead(&self.positions[ply]) - lead(&self.positions[0])
    }

    /// The material that a side has won so far, in centipawns.
    pub fn material_won(&self, side: Color, ply: usize) -> i32 {
        PieceKind::ALL.into_iter().map(|kind| self.pieces_won(side, kind, ply) * kind.exchange_value()).sum()
    }

    /// The least that a side has won at this quiet ply and the following ones. A dip at just one of those is a pause
    /// in the middle of a trade.
    pub fn material_kept(&self, side: Color, ply: usize) -> i32 {
        let soon = self.quiet_plies(ply).take_while(|&later| later <= ply + KEPT_PLIES);
        let won: Vec<_> = soon.map(|later| self.material_won(side, later)).collect();
        let ends = [won.first(), won.last()].into_iter().flatten().copied();
        won.array_windows().map(|&[now, next]| now.max(next)).chain(ends).min().unwrap_or(0)
    }

    /// The quiet plies at which material may be counted as won.
    pub fn early_quiet_plies(&self) -> impl Iterator<Item = usize> {
        self.quiet_plies(1).take(MOST_QUIET_MOVES_TO_GAIN).take_while(|&ply| ply <= LATEST_GAIN_PLIES)
    }

    /// The most that a side wins early and keeps, and the first quiet ply at which it has that.
    pub fn lasting_gain(&self, side: Color) -> Option<(i32, usize)> {
        let gains = self.early_quiet_plies().map(|ply| (self.material_kept(side, ply), ply));
        gains.filter(|&(kept, _)| kept > 0).min_by_key(|&(kept, ply)| (-kept, ply))
    }

    /// Its first plies alone.
    pub fn beginning(&self, plies: usize) -> Self {
        let mut game = self.game.clone();
        for _ in plies..self.plies() {
            game.undo();
        }
        Self { game, moves: self.moves[..plies].to_vec(), positions: self.positions[..=plies].to_vec(), ..*self }
    }

    /// These moves with their numbers.
    pub fn text(&self, plies: Range<usize>) -> String {
        numbered(&self.positions[plies.start], self.moves[plies].iter().copied(), Notation::SAN)
    }
}
