//! The moves to search at the root, and what the tablebase says of them.

use gambol_board::{Game, Move};
use gambol_traits::{Tablebase, Wdl};

use crate::Limits;

/// What the tables say of a root move. A greater standing comes first, whatever the search says.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Standing {
    wdl: Wdl,
    /// Whether it is among the moves that the tables would play.
    is_preferred: bool,
}

pub struct RootMoves {
    /// Legal, and at least one.
    pub moves: Vec<Move>,
    /// Whether no legal move is left out.
    pub are_all: bool,
    /// One for each, if the root is in the tables.
    standings: Vec<Standing>,
}

impl RootMoves {
    /// The legal moves, narrowed by the caller and then by the tablebase, as long as enough are left.
    pub fn new(game: &Game, limits: &Limits, tablebase: Option<&dyn Tablebase>) -> Self {
        let moves = limits.moves_to_search(game.position());
        let by_tables = tablebase.and_then(|tablebase| Self::by_tables(&moves, game, limits, tablebase));
        let (moves, standings) = by_tables.map_or((moves, Vec::new()), |kept| kept.into_iter().unzip());
        Self { are_all: moves.len() == game.position().legal_moves().len(), moves, standings }
    }

    fn by_tables(
        moves: &[Move],
        game: &Game,
        limits: &Limits,
        tablebase: &dyn Tablebase,
    ) -> Option<Vec<(Move, Standing)>> {
        let verdict = tablebase.probe_root(game)?;
        if !moves.iter().any(|mv| verdict.moves.contains(mv)) {
            return None;
        }
        // An analyst who asks for several lines wants to see the lesser moves too.
        let wants_all = limits.lines() > 1 && limits.margin.is_none();
        let mut kept = Vec::new();
        for &mv in moves {
            let standing = if verdict.moves.contains(&mv) {
                Standing { wdl: verdict.wdl, is_preferred: true }
            } else if wants_all && let Some(wdl) = result_of(mv, game, tablebase) {
                Standing { wdl: wdl.min(verdict.wdl), is_preferred: false }
            } else {
                continue;
            };
            kept.push((mv, standing));
        }
        Some(kept)
    }

    pub const fn are_in_tables(&self) -> bool {
        !self.standings.is_empty()
    }

    pub fn standing(&self, index: usize) -> Option<Standing> {
        self.standings.get(index).copied()
    }

    pub fn wdl(&self, mv: Move) -> Option<Wdl> {
        let index = self.moves.iter().position(|&own| own == mv)?;
        Some(self.standing(index)?.wdl)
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
