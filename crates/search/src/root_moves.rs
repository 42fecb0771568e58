//! The moves to search at the root, and what the tablebase says of them.

use gambol_board::{Game, Move};
use gambol_traits::{Tablebase, Wdl};

use crate::Limits;

pub struct RootMoves {
    /// Legal, and at least one.
    pub moves: Vec<Move>,
    /// For each, if the root is in the tables: its result, and whether it is among those that the tables prefer.
    standings: Vec<(Wdl, bool)>,
}

impl RootMoves {
    /// The legal moves, narrowed by the caller and then by the tablebase, as long as enough are left.
    pub fn new(game: &Game, limits: &Limits, tablebase: Option<&dyn Tablebase>) -> Self {
        let mut moves = limits.moves_to_search(game.position());
        let verdict = tablebase.and_then(|tablebase| tablebase.probe_root(game));
        let Some(verdict) = verdict.filter(|verdict| moves.iter().any(|mv| verdict.moves.contains(mv))) else {
            return Self { moves, standings: Vec::new() };
        };
        // An analyst who asks for several lines wants to see the lesser moves too.
        let wants_all = limits.lines() > 1 && limits.margin.is_none();
        let mut standings = Vec::new();
        moves.retain(|&mv| {
            let standing = match tablebase {
                _ if verdict.moves.contains(&mv) => Some((verdict.wdl, true)),
                Some(tablebase) if wants_all => result_of(mv, game, tablebase).map(|wdl| (wdl.min(verdict.wdl), false)),
                _ => None,
            };
            standings.extend(standing);
            standing.is_some()
        });
        Self { moves, standings }
    }

    pub const fn are_in_tables(&self) -> bool {
        !self.standings.is_empty()
    }

    /// A move with a greater standing comes first, whatever the search says.
    pub fn standing(&self, index: usize) -> Option<(Wdl, bool)> {
        self.standings.get(index).copied()
    }

    pub fn wdl(&self, mv: Move) -> Option<Wdl> {
        Some(self.standing(self.moves.iter().position(|&own| own == mv)?)?.0)
    }
}

fn result_of(mv: Move, game: &Game, tablebase: &dyn Tablebase) -> Option<Wdl> {
    let mut game = game.clone();
    game.play(mv).ok()?;
    if let Some(outcome) = game.outcome() {
        return Some(if outcome.winner.is_some() { Wdl::Win } else { Wdl::Draw });
    }
    Some(match tablebase.probe_root(&game)?.wdl {
        Wdl::Win => Wdl::Loss,
        Wdl::Draw => Wdl::Draw,
        Wdl::Loss => Wdl::Win,
    })
}
