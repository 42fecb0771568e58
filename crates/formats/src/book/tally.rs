//! The counts of a book in the making, in about 60 bytes for each move.

use std::collections::HashMap;

use gambol_board::{Color, Move, PackedPosition, Position};
use hashbrown::HashTable;

use super::Statistics;
use crate::pgn::GameResult;

const RESULTS: [GameResult; 3] = [GameResult::Win(Color::White), GameResult::Win(Color::Black), GameResult::Draw];
/// In place of a result's index: the counts are in the list of sums.
const SUMMED: u8 = 3;

/// One move in one position. Most are played once, and need only that game's result and length.
#[derive(Clone, Debug)]
struct Entry {
    key: u64,
    position: PackedPosition,
    mv: Move,
    result: u8,
    /// The later plies, or else the index of the sum.
    number: u32,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Tally {
    /// In the order in which they were first met.
    entries: Vec<Entry>,
    /// Indices of entries, by the key alone.
    index: HashTable<u32>,
    sums: Vec<Statistics>,
    /// Polyglot's keys of the positions with a pinned pawn beside one that has just passed, which packing forgets.
    odd_keys: HashMap<u64, u64>,
}

/// A position's moves, in the order in which they were first met.
pub(super) struct Node {
    pub position: Position,
    pub polyglot_key: u64,
    pub moves: Vec<(Move, Statistics)>,
}

impl Tally {
    pub fn count(&mut self, position: &Position, mv: Move, more: Statistics) {
        let key = position.key();
        let entries = &self.entries;
        let is_same = |&place: &u32| entries[place as usize].key == key && entries[place as usize].mv == mv;
        if let Some(&place) = self.index.find(key, is_same) {
            let mut sum = self.statistics(&self.entries[place as usize]);
            sum += more;
            self.store(place as usize, sum);
            return;
        }
        let place = entries.len();
        self.index.insert_unique(key, place as u32, |&place| entries[place as usize].key);
        let packed = position.pack();
        if position.halfmove_clock() == 0
            && packed.unpack().is_ok_and(|unpacked| unpacked.polyglot_key() != position.polyglot_key())
        {
            self.odd_keys.insert(key, position.polyglot_key());
        }
        self.entries.push(Entry { key, position: packed, mv, result: 0, number: more.later_moves });
        match RESULTS.iter().position(|&result| Statistics::of_game(result, more.later_moves as usize) == more) {
            Some(result) => self.entries[place].result = result as u8,
            None => self.store(place, more),
        }
    }

    fn store(&mut self, place: usize, sum: Statistics) {
        let entry = &mut self.entries[place];
        if entry.result == SUMMED {
            self.sums[entry.number as usize] = sum;
        } else {
            entry.result = SUMMED;
            entry.number = self.sums.len() as u32;
            self.sums.push(sum);
        }
    }

    fn statistics(&self, entry: &Entry) -> Statistics {
        match RESULTS.get(usize::from(entry.result)) {
            Some(&result) => Statistics::of_game(result, entry.number as usize),
            None => self.sums[entry.number as usize],
        }
    }

    /// The positions that have a move in so many games or repertoires, with those moves.
    pub fn nodes(&self, least_games: u32) -> impl Iterator<Item = Node> {
        self.entries.iter().zip(0..).filter_map(move |(first, place)| {
            let siblings = self.index.iter_hash(first.key).copied();
            let mut places: Vec<_> = siblings.filter(|&other| self.entries[other as usize].key == first.key).collect();
            places.sort_unstable();
            if places[0] != place {
                return None;
            }
            let entries = places.iter().map(|&place| &self.entries[place as usize]);
            let moves = entries.map(|entry| (entry.mv, self.statistics(entry)));
            let moves: Vec<_> =
                moves.filter(|(_, sum)| sum.played.saturating_add(sum.repertoires) >= least_games).collect();
            if moves.is_empty() {
                return None;
            }
            let position = first.position.unpack().ok()?;
            let polyglot_key = self.odd_keys.get(&first.key).copied().unwrap_or_else(|| position.polyglot_key());
            Some(Node { position, polyglot_key, moves })
        })
    }
}
