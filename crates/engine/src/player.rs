//! The engine as a player: its part in the game, what it has been told for it, and when it gives up or takes a draw.

use gambol_board::{Color, Move, Position};
use gambol_traits::Score;

use crate::options::{OFFER_DRAWS, Options, RESIGN, RESIGN_SCORE};

const HOPELESS_MOVES: usize = 3;
/// A game is level when the score has stayed this near to zero for [`LEVEL_MOVES`].
const LEVEL_CENTIPAWNS: i32 = 15;
const LEVEL_MOVES: usize = 10;
const FIRST_MOVE_FOR_A_DRAW: u32 = 40;
/// So far behind, the engine takes a draw whatever the options say.
const WORSE_CENTIPAWNS: i32 = 150;

/// What the engine does of its own accord.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Role {
    /// Nothing: it records moves and answers questions, and the clocks stand still.
    #[default]
    Idle,
    /// It runs the clocks and announces the end of a game between two others.
    Referee,
    /// It plays this side, and claims the draws that the rules allow.
    Player(Color),
    /// It searches whatever position is on the board, and never moves.
    Analyst,
    /// It plays against itself.
    BothSides,
}

impl Role {
    /// The side that the engine is thinking for when it is the turn of `mover`.
    pub(crate) const fn side(self, mover: Color) -> Option<Color> {
        match self {
            Self::Player(side) => Some(side),
            Self::BothSides => Some(mover),
            Self::Idle | Self::Referee | Self::Analyst => None,
        }
    }
}

#[derive(Default)]
pub(crate) struct Player {
    pub role: Role,
    /// Whether someone else judges its claims.
    pub has_arbiter: bool,
    /// Whether the last move may have made a draw to claim.
    pub may_claim: bool,
    pub may_ponder: bool,
    /// The reply that it expects to its last move.
    pub expected: Option<Move>,
    pub excluded: Vec<Move>,
    pub depth_limit: Option<u32>,
    pub node_rate: Option<u64>,
    /// The sides for which it has moved in this game.
    pub has_moved_for: [bool; 2],
    /// The scores of its moves in this game, each with the side that it played.
    pub scores: Vec<(Color, Score)>,
}

impl Player {
    pub fn leave_position(&mut self) {
        self.expected = None;
        self.may_claim = false;
        self.excluded.clear();
    }

    /// The moves that are not excluded, or an empty list if none is.
    pub fn included_moves(&self, position: &Position) -> Vec<Move> {
        if self.excluded.is_empty() {
            return Vec::new();
        }
        position.legal_moves().into_iter().filter(|mv| !self.excluded.contains(mv)).collect()
    }

    pub fn resigns(&self, options: &Options) -> bool {
        options.get(RESIGN) && self.has_scored(HOPELESS_MOVES, |score| score <= -options.get(RESIGN_SCORE))
    }

    pub fn offers_draw(&self, position: &Position, options: &Options) -> bool {
        self.is_drawish(position, options) && (position.move_number() as usize).is_multiple_of(LEVEL_MOVES)
    }

    pub fn accepts_draw(&self, position: &Position, options: &Options) -> bool {
        self.has_scored(1, |score| score <= -WORSE_CENTIPAWNS) || self.is_drawish(position, options)
    }

    fn is_drawish(&self, position: &Position, options: &Options) -> bool {
        options.get(OFFER_DRAWS)
            && position.move_number() >= FIRST_MOVE_FOR_A_DRAW
            && self.has_scored(LEVEL_MOVES, |score| score.abs() <= LEVEL_CENTIPAWNS)
    }

    /// Whether each of the last `moves` moves had such a score, for the side that it last played.
    fn has_scored(&self, moves: usize, such: impl Fn(i32) -> bool) -> bool {
        let Some(&(side, _)) = self.scores.last() else { return false };
        let own = self.scores.iter().rev().filter(|&&(mover, _)| mover == side);
        own.take(moves).filter(|(_, score)| such(score.centipawns())).count() == moves
    }
}
