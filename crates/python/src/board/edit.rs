//! The state that can be read and set.

use gambol::{Color, Position, Setup, Square};
use pyo3::prelude::*;

use super::Board;
use super::fen::refuse_promoted;
use crate::arguments::{ColorArg, SquareArg, SquaresArg};
use crate::errors::value_error;
use crate::piece::{self, Piece};

fn counter(name: &str, value: i64) -> PyResult<u32> {
    value.try_into().map_err(|_| value_error(format!("{name} cannot be {value}")))
}

#[pymethods]
impl Board {
    /// The side to move: `WHITE` or `BLACK`.
    #[getter]
    fn turn(&self) -> bool {
        self.0.position().side_to_move() == Color::White
    }

    #[setter]
    fn set_turn(&mut self, color: ColorArg) {
        self.0.edit(|setup| setup.side_to_move = color.0);
    }

    /// The number of the move being played, from 1.
    #[getter]
    fn fullmove_number(&self) -> u32 {
        self.0.position().move_number()
    }

    #[setter]
    fn set_fullmove_number(&mut self, number: i64) -> PyResult<()> {
        let number = counter("fullmove_number", number)?;
        self.0.edit(|setup| setup.move_number = number);
        Ok(())
    }

    /// The plies since the last capture or pawn move.
    #[getter]
    fn halfmove_clock(&self) -> u32 {
        self.0.position().halfmove_clock()
    }

    #[setter]
    fn set_halfmove_clock(&mut self, plies: i64) -> PyResult<()> {
        let plies = counter("halfmove_clock", plies)?;
        self.0.edit(|setup| setup.halfmove_clock = plies);
        Ok(())
    }

    /// The square that a pawn has just passed, even if nothing can take it there; or `None`.
    #[getter]
    fn ep_square(&self) -> Option<usize> {
        self.0.passed_square().map(Square::index)
    }

    #[setter]
    fn set_ep_square(&mut self, square: Option<SquareArg>) {
        self.0.edit(|setup| setup.en_passant = square.map(|square| square.0));
    }

    /// The bitboard of the rooks that may castle.
    #[getter]
    fn castling_rights(&self) -> u64 {
        self.0.claimed_rights().bits()
    }

    #[setter]
    fn set_castling_rights(&mut self, rooks: SquaresArg) {
        self.0.edit(|setup| setup.castling_rooks = rooks.0);
    }

    /// Whether any king and rook may castle, and the move is written as the king taking the rook.
    #[getter]
    fn chess960(&self) -> bool {
        self.0.chess960
    }

    #[setter]
    fn set_chess960(&mut self, chess960: bool) {
        self.0.chess960 = chess960;
        self.0.edit(|_| {});
    }

    /// The plies since the start of the game, as the move number and the turn tell.
    fn ply(&self) -> u32 {
        2 * (self.fullmove_number() - 1) + u32::from(!self.turn())
    }

    /// Sets up the starting position, and clears the move stack.
    fn reset(&mut self) {
        self.0.restart(|setup| *setup = Setup::from(&Position::start()));
    }

    /// Takes off all pieces, resets the rest of the state, and clears the move stack.
    fn clear(&mut self) {
        self.0.restart(|setup| *setup = Setup::default());
    }

    /// Forgets the moves.
    fn clear_stack(&mut self) {
        *self.0 = self.0.with_last_moves(0);
    }

    /// Sets up the Chess960 start with this number, from 0 to 959, and turns `chess960` on.
    fn set_chess960_pos(&mut self, scharnagl: i64) -> PyResult<()> {
        let start = scharnagl.try_into().ok().and_then(Position::chess960);
        let start = start.ok_or_else(|| value_error(format!("a Chess960 start is from 0 to 959, not {scharnagl}")))?;
        self.0.chess960 = true;
        self.0.restart(|setup| *setup = Setup::from(&start));
        Ok(())
    }

    /// Puts a piece on a square, or empties it for `None`, and clears the move stack.
    #[pyo3(signature = (square, piece, promoted=false))]
    fn set_piece_at(&mut self, square: SquareArg, piece: Option<&Piece>, promoted: bool) -> PyResult<()> {
        refuse_promoted(Some(promoted))?;
        self.0.restart(|setup| setup[square.0] = piece.map(|piece| piece.0));
        Ok(())
    }

    /// Empties a square, clears the move stack, and returns what stood there.
    fn remove_piece_at(&mut self, py: Python, square: SquareArg) -> PyResult<Option<Py<Piece>>> {
        let removed = self.0.position().piece_at(square.0);
        self.0.restart(|setup| setup[square.0] = None);
        removed.map(|removed| piece::shared(py, removed)).transpose()
    }

    /// Turns the board upside down, exchanges the colours, and clears the move stack.
    fn apply_mirror(&mut self) {
        self.0.restart(|setup| {
            let old = setup.clone();
            for square in Square::ALL {
                setup[square] = old[square.flip_rank()].map(|piece| gambol::Piece::new(!piece.color, piece.kind));
            }
            setup.side_to_move = !old.side_to_move;
            setup.castling_rooks = old.castling_rooks.relative_to(Color::Black);
            setup.en_passant = old.en_passant.map(Square::flip_rank);
        });
    }
}
