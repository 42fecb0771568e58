//! Whether the game is over.

use gambol::{Color, Position, Reason};
use pyo3::prelude::*;

use super::Board;
use crate::arguments::ColorArg;

/// Mate and stalemate come before the rules that count moves.
fn has_lasted(position: &Position, plies: u32) -> bool {
    position.halfmove_clock() >= plies && position.count_moves() > 0
}

impl Board {
    fn ending(&self, claim_draw: bool) -> PyResult<Option<Reason>> {
        let position = self.valid_position()?;
        let is_stuck = position.count_moves() == 0;
        Ok(Some(if is_stuck && position.is_check() {
            Reason::Checkmate
        } else if position.is_insufficient_material() {
            Reason::InsufficientMaterial
        } else if is_stuck {
            Reason::Stalemate
        } else if self.is_seventyfive_moves()? {
            Reason::SeventyFiveMoves
        } else if self.is_fivefold_repetition() {
            Reason::FivefoldRepetition
        } else if claim_draw && self.can_claim_fifty_moves()? {
            Reason::FiftyMoves
        } else if claim_draw && self.can_claim_threefold_repetition()? {
            Reason::ThreefoldRepetition
        } else {
            return Ok(None);
        }))
    }

    fn has_move_to(&self, is_wanted: impl Fn(&Position) -> bool) -> PyResult<bool> {
        let position = self.valid_position()?;
        Ok(position.legal_moves().into_iter().any(|mv| is_wanted(&position.after(mv))))
    }
}

#[pymethods]
impl Board {
    /// Whether the side to move is mated.
    fn is_checkmate(&self) -> PyResult<bool> {
        Ok(self.valid_position()?.is_checkmate())
    }

    /// Whether the side to move has no move and is not in check.
    fn is_stalemate(&self) -> PyResult<bool> {
        Ok(self.valid_position()?.is_stalemate())
    }

    /// Whether neither side has the material to mate.
    fn is_insufficient_material(&self) -> bool {
        self.0.position().is_insufficient_material()
    }

    /// Whether a side lacks the material to mate, even with its opponent's help.
    fn has_insufficient_material(&self, color: ColorArg) -> bool {
        !self.0.position().has_mating_material(color.0)
    }

    /// Whether the position has stood `count` times, this time included.
    #[pyo3(signature = (count=3))]
    fn is_repetition(&self, count: isize) -> bool {
        self.0.occurrences(self.0.position().key()) as isize >= count
    }

    /// Whether the position has stood five times, which ends the game.
    fn is_fivefold_repetition(&self) -> bool {
        self.is_repetition(5)
    }

    /// Whether each side has made 50 moves without a capture or a pawn move, and there is still a move to make.
    fn is_fifty_moves(&self) -> PyResult<bool> {
        Ok(has_lasted(self.valid_position()?, 100))
    }

    /// As `is_fifty_moves`, for the 75 moves that end the game.
    fn is_seventyfive_moves(&self) -> PyResult<bool> {
        Ok(has_lasted(self.valid_position()?, 150))
    }

    /// Whether the fifty-move rule applies now, or would after some legal move.
    fn can_claim_fifty_moves(&self) -> PyResult<bool> {
        let is_near = self.0.position().halfmove_clock() >= 99;
        Ok(self.is_fifty_moves()? || is_near && self.has_move_to(|next| has_lasted(next, 100))?)
    }

    /// Whether the position stands for the third time, or some legal move leads to one that would.
    fn can_claim_threefold_repetition(&self) -> PyResult<bool> {
        Ok(self.is_repetition(3) || self.has_move_to(|next| self.0.occurrences(next.key()) >= 2)?)
    }

    /// Whether a draw can be claimed by either rule.
    fn can_claim_draw(&self) -> PyResult<bool> {
        Ok(self.can_claim_fifty_moves()? || self.can_claim_threefold_repetition()?)
    }

    /// Whether the rules have ended the game. With `claim_draw`, a draw that can be claimed counts.
    #[pyo3(signature = (*, claim_draw=false))]
    fn is_game_over(&self, claim_draw: bool) -> PyResult<bool> {
        Ok(self.ending(claim_draw)?.is_some())
    }

    /// How the game has ended, or `None`. See `is_game_over`.
    #[pyo3(signature = (*, claim_draw=false))]
    fn outcome<'py>(&self, py: Python<'py>, claim_draw: bool) -> PyResult<Option<Bound<'py, PyAny>>> {
        let Some(reason) = self.ending(claim_draw)? else { return Ok(None) };
        let name = match reason {
            Reason::Checkmate => "CHECKMATE",
            Reason::Stalemate => "STALEMATE",
            Reason::InsufficientMaterial => "INSUFFICIENT_MATERIAL",
            Reason::SeventyFiveMoves => "SEVENTYFIVE_MOVES",
            Reason::FivefoldRepetition => "FIVEFOLD_REPETITION",
            Reason::FiftyMoves => "FIFTY_MOVES",
            _ => "THREEFOLD_REPETITION",
        };
        let winner = (reason == Reason::Checkmate).then(|| self.0.position().side_to_move() == Color::Black);
        let module = py.import("gambol._outcome")?;
        module.call_method1("Outcome", (module.getattr("Termination")?.getattr(name)?, winner)).map(Some)
    }

    /// `1-0`, `0-1`, `1/2-1/2`, or `*` if the game goes on. See `is_game_over`.
    #[pyo3(signature = (*, claim_draw=false))]
    fn result(&self, claim_draw: bool) -> PyResult<&'static str> {
        Ok(match (self.ending(claim_draw)?, self.0.position().side_to_move()) {
            (None, _) => "*",
            (Some(Reason::Checkmate), Color::Black) => "1-0",
            (Some(Reason::Checkmate), Color::White) => "0-1",
            (Some(_), _) => "1/2-1/2",
        })
    }

    /// Whether the rules can be applied to the position.
    fn _is_playable(&self) -> bool {
        self.0.game().is_ok()
    }
}
