//! From what a text says about a move to the move, working back from its target square.

use super::error::Cause;
use crate::{Move, PieceKind, Position, Square, SquareSet, Wing};

/// What a text says about a move.
#[derive(Clone, Copy)]
pub(super) struct Pattern {
    pub kind: PieceKind,
    pub from: SquareSet,
    pub to: Square,
    pub promotion: Option<PieceKind>,
}

impl Pattern {
    #[inline(always)]
    pub fn resolve(self, position: &Position) -> Result<Move, Cause> {
        let Self { kind, from, to, promotion } = self;
        let is_pawn = kind == PieceKind::Pawn;
        if is_pawn && position.en_passant() == Some(to) && promotion.is_none() {
            return Ok(Move::en_passant(self.only(position.en_passant_capturers() & from, position)?, to));
        }
        let origin = self.only(position.legal_origins(kind, to, from), position)?;
        match (is_pawn && SquareSet::END_RANKS.contains(to), promotion) {
            (false, None) => Ok(Move::plain(origin, to)),
            (true, None) => Err(Cause::NoPromotionPiece),
            (true, Some(kind)) if PieceKind::PROMOTIONS.contains(&kind) => Ok(Move::promote(origin, to, kind)),
            (_, Some(_)) => Err(Cause::CannotPromote),
        }
    }

    #[inline(always)]
    fn only(self, origins: SquareSet, position: &Position) -> Result<Square, Cause> {
        match origins.first() {
            Some(origin) if !origins.has_several() => Ok(origin),
            Some(_) => Err(Cause::Several(self.kind, origins)),
            None => Err(self.why_none(position)),
        }
    }

    #[cold]
    fn why_none(self, position: &Position) -> Cause {
        if position.origins(self.kind, self.to).intersects(self.from) {
            Cause::KingInCheck
        } else {
            Cause::CannotReach(self.kind, self.to)
        }
    }
}

impl Position {
    /// Those of the pieces of this kind on `among` that can legally go to `to`, castling and en passant aside.
    #[inline(always)]
    pub(super) fn legal_origins(&self, kind: PieceKind, to: Square, among: SquareSet) -> SquareSet {
        let origins = self.origins(kind, to) & among;
        if kind != PieceKind::King && !self.is_check() && !origins.intersects(self.pinned()) {
            return origins;
        }
        let mut safe = origins;
        for from in origins {
            if !self.keeps_king_safe(from, to) {
                safe ^= from;
            }
        }
        safe
    }
}

/// The move of whatever stands on `from`.
pub(super) fn between_squares(
    position: &Position,
    from: Square,
    to: Square,
    promotion: Option<PieceKind>,
) -> Result<Move, Cause> {
    if let Some(mv) = position.find_move(from, to, promotion) {
        return Ok(mv);
    }
    let side = position.side_to_move();
    let kind = position.piece_at(from).filter(|piece| piece.color == side).ok_or(Cause::NoOwnPiece(from))?.kind;
    let wing = Wing::of(from, to);
    if kind == PieceKind::King && from.distance(to) > 1 && to == wing.king_landing(from.rank()) && promotion.is_none() {
        return castling(position, wing);
    }
    Pattern { kind, from: from.to_set(), to, promotion }.resolve(position)
}

pub(super) fn castling(position: &Position, wing: Wing) -> Result<Move, Cause> {
    let side = position.side_to_move();
    let rook = position.castling_rook(side, wing).ok_or(Cause::NoCastlingRight)?;
    position.clear_castling_path(position.king(side), rook).ok_or(Cause::CastlingBlocked)?;
    position.castling_move(rook).ok_or(Cause::CastlingInCheck)
}
