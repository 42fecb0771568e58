//! Checking a setup, and going back to one.

use alloc::vec::Vec;

use crate::{Color, Fault, PieceKind, Position, Setup, SetupError, Square, SquareSet};

impl From<&Position> for Setup {
    fn from(position: &Position) -> Self {
        Self {
            board: Square::ALL.map(|square| position.piece_at(square)),
            side_to_move: position.side_to_move(),
            castling_rooks: position.castling_rooks(),
            en_passant: position.en_passant(),
            halfmove_clock: position.halfmove_clock(),
            move_number: position.move_number(),
        }
    }
}

impl TryFrom<&Setup> for Position {
    type Error = SetupError;

    /// Accepts whatever the generators can handle; the position need not be reachable in a game.
    fn try_from(setup: &Setup) -> Result<Self, SetupError> {
        let position = Self::from_valid(setup);
        let mut faults = Vec::new();
        for side in Color::ALL {
            match position.pieces(side, PieceKind::King).len() {
                0 => faults.push(Fault::NoKing(side)),
                1 => {}
                _ => faults.push(Fault::SeveralKings(side)),
            }
            if position.by_color(side).len() > 16 {
                faults.push(Fault::TooManyMen(side));
            }
            if position.pieces(side, PieceKind::Pawn).len() > 8 {
                faults.push(Fault::TooManyPawns(side));
            }
        }
        faults.extend((position.by_kind(PieceKind::Pawn) & SquareSet::END_RANKS).into_iter().map(Fault::PawnOnEndRank));
        let waiting = !position.side_to_move();
        if position.pieces(waiting, PieceKind::King).into_iter().any(|king| position.is_attacked(king, !waiting)) {
            faults.push(Fault::WaitingSideInCheck(waiting));
        }
        if faults.is_empty() { Ok(position) } else { Err(SetupError(faults)) }
    }
}
