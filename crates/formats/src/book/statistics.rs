//! How moves have done, by position.

use std::ops::AddAssign;

use gambol_board::{Color, Move, Position};

use super::{BookMove, Match};
use crate::pgn::GameResult;

/// The record of one move in one position.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Statistics {
    /// The times that it was played.
    pub played: u32,
    /// How many of those games White won.
    pub white_wins: u32,
    /// How many Black won.
    pub black_wins: u32,
    /// How many were drawn.
    pub draws: u32,
    /// The plies that followed it in those games.
    pub later_moves: u32,
    /// The repertoires that have it as a move to play. They are not among the times that it was played.
    pub repertoires: u32,
}

impl Statistics {
    pub(super) const OF_REPERTOIRE: Self =
        Self { played: 0, white_wins: 0, black_wins: 0, draws: 0, later_moves: 0, repertoires: 1 };

    pub(super) fn of_game(result: GameResult, later_moves: usize) -> Self {
        let is = |wanted| u32::from(result == wanted);
        let [white_wins, black_wins] = Color::ALL.map(|side| is(GameResult::Win(side)));
        let draws = is(GameResult::Draw);
        Self { played: 1, white_wins, black_wins, draws, later_moves: later_moves as u32, repertoires: 0 }
    }

    /// From a text book's five numbers, where a repertoire is a draw that was never played.
    pub(super) fn from_array([played, white_wins, black_wins, draws, later_moves]: [u32; 5]) -> Self {
        let drawn = draws.min(played.saturating_sub(white_wins).saturating_sub(black_wins));
        Self { played, white_wins, black_wins, draws: drawn, later_moves, repertoires: draws - drawn }
    }

    pub(super) const fn to_array(self) -> [u32; 5] {
        [self.played, self.white_wins, self.black_wins, self.draws.saturating_add(self.repertoires), self.later_moves]
    }

    pub(super) const fn color_flipped(self) -> Self {
        Self { white_wins: self.black_wins, black_wins: self.white_wins, ..self }
    }

    pub(super) fn wins(self, side: Color) -> u64 {
        [self.white_wins, self.black_wins][side.index()].into()
    }

    pub(super) fn half_points(self, side: Color) -> u64 {
        2 * self.wins(side) + u64::from(self.draws) + u64::from(self.repertoires)
    }
}

impl AddAssign for Statistics {
    fn add_assign(&mut self, other: Self) {
        self.played = self.played.saturating_add(other.played);
        self.white_wins = self.white_wins.saturating_add(other.white_wins);
        self.black_wins = self.black_wins.saturating_add(other.black_wins);
        self.draws = self.draws.saturating_add(other.draws);
        self.later_moves = self.later_moves.saturating_add(other.later_moves);
        self.repertoires = self.repertoires.saturating_add(other.repertoires);
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Entry {
    pub key: u64,
    pub mv: Move,
    pub statistics: Statistics,
}

/// Entries in the order of their keys, with one for each move.
pub(super) struct Table(Vec<Entry>);

impl Table {
    pub fn new(mut entries: Vec<Entry>) -> Self {
        entries.sort_unstable_by_key(|entry| (entry.key, entry.mv));
        entries.dedup_by(|later, first| {
            let is_same = (later.key, later.mv) == (first.key, first.mv);
            if is_same {
                first.statistics += later.statistics;
            }
            is_same
        });
        Self(entries)
    }

    pub fn entries(&self) -> &[Entry] {
        &self.0
    }

    pub fn probe(&self, position: &Position) -> Vec<BookMove> {
        let known = with_key(&self.0, position.key(), |entry| entry.key).iter();
        let book_move = |&Entry { mv, statistics, .. }| BookMove {
            mv,
            weight: statistics.half_points(position.side_to_move()),
            statistics: Some(statistics),
            found: Match::Direct,
            names: Vec::new(),
        };
        known.filter(|entry| position.is_legal(entry.mv)).map(book_move).collect()
    }
}

/// The run of a sorted list that has this key.
pub(super) fn with_key<T>(sorted: &[T], key: u64, key_of: impl Fn(&T) -> u64) -> &[T] {
    let rest = &sorted[sorted.partition_point(|item| key_of(item) < key)..];
    &rest[..rest.partition_point(|item| key_of(item) == key)]
}
