//! Attacks on squares and on the kings.

use crate::PieceKind::{King, Knight, Pawn};
use crate::{Color, Move, Piece, Position, Square, SquareSet, attacks};

impl Position {
    /// The enemy pieces that give check.
    #[inline]
    pub const fn checkers(&self) -> SquareSet {
        self.state.checkers
    }

    /// Whether the side to move is in check.
    #[inline]
    pub const fn is_check(&self) -> bool {
        !self.state.checkers.is_empty()
    }

    /// The pieces of the side to move that stand alone between their king and an enemy slider.
    #[inline]
    pub const fn pinned(&self) -> SquareSet {
        self.state.pinned
    }

    /// The pieces of both sides that attack `target` when only the squares `occupied` block sliders.
    #[inline]
    pub fn attackers(&self, target: Square, occupied: SquareSet) -> SquareSet {
        attacks::pawn(Color::Black, target) & self.pieces(Color::White, Pawn)
            | attacks::pawn(Color::White, target) & self.pieces(Color::Black, Pawn)
            | attacks::knight(target) & self.by_kind(Knight)
            | attacks::king(target) & self.by_kind(King)
            | attacks::bishop(target, occupied) & self.diagonal_sliders()
            | attacks::rook(target, occupied) & self.straight_sliders()
    }

    /// Whether a piece of the side `by` attacks `target`.
    #[inline]
    pub fn is_attacked(&self, target: Square, by: Color) -> bool {
        self.attackers(target, self.occupied()).intersects(self.by_color(by))
    }

    /// Whether a legal move gives check.
    #[inline]
    pub fn gives_check(&self, mv: Move) -> bool {
        if !mv.is_plain() {
            return self.after(mv).is_check();
        }
        let side = self.side_to_move();
        let king = self.king(!side);
        let occupied = (self.occupied() ^ mv.from()) | mv.to();
        let is_direct = attacks::piece(Piece::new(!side, self.moved_kind(mv)), king, occupied).contains(mv.to());
        if is_direct {
            return true;
        }
        let behind_mover = self.sliders_aimed_at(king, side) & (attacks::ray(king, mv.from()) - mv.from());
        behind_mover.into_iter().any(|slider| !attacks::between(king, slider).intersects(occupied))
    }

    /// The sliders of the side `by` that would attack `target` on an empty board.
    #[inline]
    pub(super) fn sliders_aimed_at(&self, target: Square, by: Color) -> SquareSet {
        let diagonal = attacks::bishop_lines(target) & self.diagonal_sliders();
        let straight = attacks::rook_lines(target) & self.straight_sliders();
        (diagonal | straight) & self.by_color(by)
    }

    #[inline(always)]
    pub(super) fn find_checks_and_pins(&mut self, side: Color) {
        self.find_checks_and_pins_at(side, self.king(side));
    }

    #[inline(always)]
    pub(super) fn find_checks_and_pins_at(&mut self, side: Color, king: Square) {
        let occupied = self.occupied();
        let leapers = attacks::pawn(side, king) & self.by_kind(Pawn) | attacks::knight(king) & self.by_kind(Knight);
        let mut checkers = leapers & self.by_color(!side);
        let mut lone_blockers = SquareSet::EMPTY;
        for slider in self.sliders_aimed_at(king, !side) {
            let blockers = attacks::between(king, slider) & occupied;
            if blockers.is_empty() {
                checkers |= slider;
            } else if !blockers.has_several() {
                lone_blockers |= blockers;
            }
        }
        self.state.checkers = checkers;
        self.state.pinned = lone_blockers & self.by_color(side);
    }
}
