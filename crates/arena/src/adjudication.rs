//! Ending a game whose result is no longer in doubt.

use std::fmt;
use std::sync::Arc;

use gambol_engine::traits::{Tablebase, Wdl};
use gambol_engine::{Cause, Color, Ending, Game, Position, Score};

/// A game is won once both engines have seen one side far ahead for some moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct WinRule {
    /// The least lead, in centipawns.
    pub score: i32,
    /// The moves in a row by each engine.
    pub moves: u32,
}

impl WinRule {
    /// Ten pawns for three moves.
    pub const USUAL: Self = Self { score: 1000, moves: 3 };
}

/// A game is drawn once both engines have seen it level for some moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DrawRule {
    /// The greatest lead, in centipawns.
    pub score: i32,
    /// The moves in a row by each engine.
    pub moves: u32,
    /// The moves that each must have made since the opening.
    pub after: u32,
}

impl DrawRule {
    /// A tenth of a pawn for six moves, from the 35th.
    pub const USUAL: Self = Self { score: 10, moves: 6, after: 35 };
}

/// When a game ends before the rules of chess end it. The default has the usual rules for wins and draws.
#[derive(Clone)]
#[non_exhaustive]
pub struct Adjudication {
    /// The rule for wins.
    pub win: Option<WinRule>,
    /// The rule for draws.
    pub draw: Option<DrawRule>,
    /// The moves by each engine after which any game is drawn.
    pub max_moves: Option<u32>,
    /// Tables that decide a game as soon as it enters them, under the fifty-move rule.
    pub tables: Option<Arc<dyn Tablebase>>,
}

impl Adjudication {
    /// Every game is played to its end.
    pub const NONE: Self = Self { win: None, draw: None, max_moves: None, tables: None };

    /// `scores` has one for each ply, for White.
    pub(crate) fn verdict(&self, game: &Game, scores: &[Option<Score>]) -> Option<Ending> {
        let have_played = |moves: u32| scores.len() / 2 >= moves as usize;
        let have_agreed = |moves: u32, is_such: &dyn Fn(i32) -> bool| {
            let mut last = scores.iter().rev().take(2 * moves.max(1) as usize);
            have_played(moves.max(1)) && last.all(|score| score.is_some_and(|score| is_such(score.centipawns())))
        };
        if let Some(ending) = self.verdict_of_tables(game.position()) {
            return Some(ending);
        }
        if let Some(win) = self.win {
            for (side, sign) in [(Color::White, 1), (Color::Black, -1)] {
                if have_agreed(win.moves, &|score| sign * score >= win.score) {
                    return Some(ending(Some(side), ""));
                }
            }
        }
        if self
            .draw
            .is_some_and(|draw| have_played(draw.after) && have_agreed(draw.moves, &|score| score.abs() <= draw.score))
        {
            return Some(ending(None, ""));
        }
        self.max_moves.is_some_and(have_played).then(|| ending(None, ": the game is too long"))
    }

    fn verdict_of_tables(&self, position: &Position) -> Option<Ending> {
        let tables = self.tables.as_ref()?;
        let is_in_tables = position.occupied().len() <= tables.max_men()
            && position.halfmove_clock() == 0
            && position.castling_rooks().is_empty();
        if !is_in_tables {
            return None;
        }
        let winner = match tables.probe(position)? {
            Wdl::Win => Some(position.side_to_move()),
            Wdl::Draw => None,
            Wdl::Loss => Some(!position.side_to_move()),
        };
        Some(ending(winner, ": endgame tables"))
    }
}

fn ending(winner: Option<Color>, detail: &str) -> Ending {
    let result = winner.map_or("Draw".to_owned(), |side| format!("{side} wins"));
    Ending::new(winner, Cause::Other(format!("{result} by adjudication{detail}")))
}

impl Default for Adjudication {
    fn default() -> Self {
        Self { win: Some(WinRule::USUAL), draw: Some(DrawRule::USUAL), ..Self::NONE }
    }
}

impl fmt::Debug for Adjudication {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Adjudication")
            .field("win", &self.win)
            .field("draw", &self.draw)
            .field("max_moves", &self.max_moves)
            .field("tables", &self.tables.as_ref().map(|tables| tables.max_men()))
            .finish()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_engines_must_agree_for_long_enough() {
        let winner = |scores: &[i32]| {
            let scores: Vec<_> = scores.iter().map(|&score| Some(Score::from_centipawns(score))).collect();
            Adjudication::default().verdict(&Game::default(), &scores).map(|ending| ending.winner)
        };
        assert_eq!(winner(&[-1000; 6]), Some(Some(Color::Black)));
        assert_eq!([winner(&[-1000; 5]), winner(&[1000, 999].repeat(9)), winner(&[0; 69])], [None; 3]);
        assert_eq!(winner(&[10; 70]), Some(None));
    }

    #[test]
    fn tables_decide_for_the_side_to_move() {
        struct Lost;
        impl Tablebase for Lost {
            fn max_men(&self) -> u32 {
                3
            }
            fn probe(&self, _: &Position) -> Option<Wdl> {
                Some(Wdl::Loss)
            }
        }
        let rules = Adjudication { tables: Some(Arc::new(Lost)), ..Adjudication::NONE };
        let verdict = |fen: &str| rules.verdict(&Game::new(fen.parse().unwrap()), &[]).map(|ending| ending.winner);
        assert_eq!(verdict("4k3/8/8/8/8/8/8/R3K3 b - - 0 1"), Some(Some(Color::White)));
        assert_eq!([verdict("4k3/8/8/8/8/8/8/R3K3 b - - 90 1"), verdict("4k3/8/8/8/8/8/8/R3K3 b Q - 0 1")], [None; 2]);
    }
}
