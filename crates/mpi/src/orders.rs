//! All that rank 0 wants of the others. It is sent whole, so a rank that has missed some needs only the latest.

use std::collections::BTreeMap;

use gambol_engine::{Game, Move};
use serde::{Deserialize, Serialize};

/// Nothing older can bear on the repetition and fifty-move rules.
const PLIES_SENT: usize = 100;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Orders {
    pub options: BTreeMap<String, String>,
    /// How often earlier searches have been forgotten.
    pub clearings: u64,
    /// The number of the latest search, which marks its batches.
    pub search: u64,
    /// What to search, while the search lasts.
    pub task: Option<Task>,
    pub dismissed: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Task {
    start: String,
    moves: Vec<u16>,
    root_moves: Vec<u16>,
    pub lines: usize,
}

impl Task {
    pub fn new(game: &Game, root_moves: &[Move], lines: usize) -> Self {
        let mut earlier = game.clone();
        let mut moves: Vec<_> = std::iter::from_fn(|| earlier.undo()).take(PLIES_SENT).map(Move::bits).collect();
        moves.reverse();
        let root_moves = root_moves.iter().copied().map(Move::bits).collect();
        Self { start: earlier.position().to_string(), moves, root_moves, lines }
    }

    pub fn game(&self) -> Option<Game> {
        let mut game = Game::new(self.start.parse().ok()?);
        self.moves.iter().try_for_each(|&bits| game.play(Move::from_bits(bits))).ok()?;
        Some(game)
    }

    pub fn root_moves(&self) -> Vec<Move> {
        self.root_moves.iter().copied().map(Move::from_bits).collect()
    }
}
