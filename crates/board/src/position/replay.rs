//! Playing through a recorded game, where only the last position is wanted.

use super::COLORS;
use super::castling::home_rank;
use crate::cells::{self, Cell};
use crate::{Color, Move, PieceKind, Position, Square, SquareSet, Wing, attacks, zobrist};

/// Moves the pieces of a position, and leaves its keys, rights, checks and pins to be worked out when it is dropped.
#[derive(Debug)]
pub struct Replay<'a> {
    position: &'a mut Position,
    /// Where each side's king stood at first.
    kings: [Square; 2],
    /// Every square that a piece has left or reached.
    touched: SquareSet,
    last: Move,
}

impl<'a> Replay<'a> {
    /// Takes hold of a position.
    #[inline]
    pub fn new(position: &'a mut Position) -> Self {
        Self {
            kings: Color::ALL.map(|side| position.king(side)),
            touched: SquareSet::EMPTY,
            last: Move::NULL,
            position,
        }
    }

    /// Only its pieces and its side to move are up to date.
    #[inline(always)]
    pub(crate) const fn board(&self) -> &Position {
        self.position
    }

    /// Plays a plain move that its piece can make, unless that leaves the king in check.
    #[inline(always)]
    pub(crate) fn try_play(&mut self, kind: PieceKind, from: Square, to: Square) -> Option<Move> {
        let position = &mut *self.position;
        let path = from.to_set() | to;
        let side = position.side_to_move();
        let king = core::hint::select_unpredictable(kind == PieceKind::King, to, position.king(side));
        let enemies = position.by_color(!side) - to;
        let occupied = (position.occupied() - from) | to;
        let leapers = attacks::pawn(side, king) & position.by_kind(PieceKind::Pawn)
            | attacks::knight(king) & position.by_kind(PieceKind::Knight)
            | attacks::king(king) & position.by_kind(PieceKind::King);
        let aimed = position.sliders_aimed_at(king, !side) - to;
        let is_open = |slider| !attacks::between(king, slider).intersects(occupied);
        if leapers.intersects(enemies) || aimed.into_iter().any(is_open) {
            return None;
        }

        let target = position.cell(to);
        position.sets[target.kind_slot()] = position.sets[target.kind_slot()] - to;
        position.sets[kind.index()] ^= path;
        position.sets[COLORS + side.index()] ^= path;
        position.sets[COLORS + (!side).index()] = enemies;
        position.cells[cells::index(to)] = core::mem::replace(&mut position.cells[cells::index(from)], Cell::EMPTY);
        let state = &mut position.state;
        let is_reversible = (kind != PieceKind::Pawn) & (target == Cell::EMPTY);
        state.halfmove_clock = state.halfmove_clock.saturating_add(1) * u16::from(is_reversible);
        state.ply = state.ply.wrapping_add(1);
        state.side = !side;
        self.touched |= path;
        self.last = Move::plain(from, to);
        Some(self.last)
    }

    /// Castles, if that is legal.
    #[inline(always)]
    pub(crate) fn try_castle(&mut self, wing: Wing) -> Option<Move> {
        let side = self.position.side_to_move();
        let king = self.position.king(side);
        let rook = self.position.castling_rook(side, wing)?;
        if self.touched.intersects(king.to_set() | rook) {
            return None;
        }
        self.position.find_checks_and_pins(side);
        let mv = self.position.castling_move(rook)?;
        self.position.play_unchecked(mv);
        self.touched = self.touched | king | rook | mv.landing();
        self.last = mv;
        Some(mv)
    }
}

impl Drop for Replay<'_> {
    #[inline]
    fn drop(&mut self) {
        if self.last != Move::NULL {
            self.position.catch_up(self.touched, self.kings, self.last);
        }
    }
}

impl Position {
    fn catch_up(&mut self, touched: SquareSet, first_kings: [Square; 2], last: Move) {
        let side = self.side_to_move();
        let key = |key, square| key ^ zobrist::piece(self.cell(square), square);
        let pawn_key = self.by_kind(PieceKind::Pawn).into_iter().fold(0, key);
        let placement_key = (self.occupied() - self.by_kind(PieceKind::Pawn)).into_iter().fold(pawn_key, key);
        let keeps_rights = |&owner: &Color| !touched.contains(first_kings[owner.index()]);
        let ranks =
            Color::ALL.into_iter().filter(keeps_rights).fold(SquareSet::EMPTY, |ranks, owner| ranks | home_rank(owner));

        let state = &mut self.state;
        state.castling_rooks = (state.castling_rooks - touched) & ranks;
        state.key = state.castling_rooks.into_iter().fold(placement_key, |key, rook| key ^ zobrist::castling(rook));
        state.key ^= if side == Color::Black { zobrist::BLACK_TO_MOVE } else { 0 };
        state.pawn_key = pawn_key;
        state.passed_square = None;
        state.en_passant_files = 0;
        if self.by_kind(PieceKind::Pawn).contains(last.to()) && last.from().index() ^ last.to().index() == 16 {
            self.offer_en_passant(last.to().shifted(side.forward()));
        }
        self.find_checks_and_pins(side);
    }
}
