//! Make and unmake, for searches that keep one position.

use super::State;
use crate::cells::Cell;
use crate::{IllegalMove, Move, PieceKind, Position};

/// What [`Position::unmake`] needs to take a move back.
#[derive(Clone, Debug)]
#[must_use = "without it the move cannot be taken back; `play_unchecked` makes none"]
pub struct Undo {
    state: State,
    mv: Move,
    target: Cell,
}

impl Undo {
    pub(crate) const fn played(&self) -> Move {
        self.mv
    }

    pub(crate) const fn key_before(&self) -> u64 {
        self.state.key
    }
}

impl Position {
    /// Plays a legal move, as [`play_unchecked`](Self::play_unchecked) does, so that it can be taken back.
    ///
    /// ```
    /// # use gambol_board::Position;
    /// let mut position = Position::start();
    /// let undo = position.make(position.legal_moves()[0]);
    /// position.unmake(undo);
    /// assert_eq!(position, Position::start());
    /// ```
    #[inline]
    pub fn make(&mut self, mv: Move) -> Undo {
        let undo = Undo { state: self.state, mv, target: self.cell(mv.to()) };
        self.play_unchecked(mv);
        undo
    }

    /// Plays the null move, as [`pass`](Self::pass) does, so that it can be taken back.
    ///
    /// # Errors
    /// If the side to move is in check.
    #[inline]
    pub fn make_null(&mut self) -> Result<Undo, IllegalMove> {
        let undo = Undo { state: self.state, mv: Move::NULL, target: Cell::EMPTY };
        self.pass().map(|()| undo)
    }

    /// Takes back the last move made.
    #[inline]
    #[expect(clippy::needless_pass_by_value, reason = "an undo record is good for one use")]
    pub fn unmake(&mut self, undo: Undo) {
        let Undo { state, mv, target } = undo;
        let side = state.side;
        let (from, to) = (mv.from(), mv.to());
        if let Some(wing) = mv.castling_wing() {
            let king = Cell::new(side, PieceKind::King);
            self.lift(side, king, wing.king_landing(from.rank()));
            self.lift(side, target, wing.rook_landing(from.rank()));
            self.put(side, king, from);
            self.put(side, target, to);
        } else if mv != Move::NULL {
            let arrived = self.cell(to);
            self.lift(side, arrived, to);
            self.put(side, if mv.is_plain() { arrived } else { Cell::new(side, PieceKind::Pawn) }, from);
            if mv.is_en_passant() {
                self.put(!side, Cell::new(!side, PieceKind::Pawn), to.shifted(-side.forward()));
            } else if target != Cell::EMPTY {
                self.put(!side, target, to);
            }
        }
        self.state = state;
    }
}
