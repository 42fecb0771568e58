//! Putting moves in the order that python-chess has, so that a seeded script plays the same games.
//!
//! Pieces come first, then castling, then the pawns' captures, steps, double steps and captures en passant. In check,
//! the king comes before all. Squares run from h8 down, and a queen is promoted first.

use gambol::{Move, PieceKind, Position, Square, SquareSet};

use crate::moves::Fields;

/// Moves as sets of squares, which come out in order without being sorted.
pub struct MoveSets {
    targets: [SquareSet; 64],
    origins: SquareSet,
    /// Castling and en passant.
    special: Vec<Move>,
}

impl MoveSets {
    #[inline]
    pub const fn new() -> Self {
        Self { targets: [SquareSet::EMPTY; 64], origins: SquareSet::EMPTY, special: Vec::new() }
    }

    #[inline(always)]
    pub fn add(&mut self, mv: Move) {
        if mv.is_castling() || mv.is_en_passant() {
            self.special.push(mv);
        } else {
            self.targets[mv.from().index()] |= mv.to();
            self.origins |= mv.from();
        }
    }

    /// Whether one of these moves neither castles, captures en passant nor promotes.
    #[inline(always)]
    pub fn is_plain(&self, fields: Fields) -> bool {
        self.targets[fields.from().index()].contains(fields.to()) && fields.promotion().is_none()
    }

    #[inline(always)]
    pub fn in_order(&mut self, position: &Position, chess960: bool) -> Vec<Fields> {
        self.special.sort_unstable_by_key(|mv| std::cmp::Reverse((mv.from(), mv.to())));
        let special = |is_wanted: fn(Move) -> bool| {
            self.special.iter().filter(move |&&mv| is_wanted(mv)).map(|&mv| Fields::of(mv, chess960))
        };
        let side = position.side_to_move();
        let pawns = self.origins & position.by_kind(PieceKind::Pawn);
        let first = if position.is_check() { position.by_kind(PieceKind::King) } else { SquareSet::EMPTY };
        let mut moves = Vec::with_capacity(64);

        for pieces in [self.origins & first, self.origins - pawns - first] {
            for from in pieces.into_iter().rev() {
                for to in self.targets[from.index()].into_iter().rev() {
                    moves.push(Fields::new(from, to, None, None));
                }
            }
        }
        moves.extend(special(Move::is_castling));

        let mut steps = SquareSet::EMPTY;
        let mut double_steps = SquareSet::EMPTY;
        for from in pawns.into_iter().rev() {
            let targets = self.targets[from.index()];
            let step = from.to_set().forward(side);
            steps |= targets & step;
            double_steps |= targets & step.forward(side);
            for to in (targets - step - step.forward(side)).into_iter().rev() {
                add_pawn_move(&mut moves, from, to);
            }
        }
        let origins = [steps.forward(!side), double_steps.forward(!side).forward(!side)];
        for (origins, targets) in origins.into_iter().zip([steps, double_steps]) {
            for (from, to) in origins.into_iter().rev().zip(targets.into_iter().rev()) {
                add_pawn_move(&mut moves, from, to);
            }
        }
        moves.extend(special(Move::is_en_passant));
        moves
    }
}

#[inline(always)]
fn add_pawn_move(moves: &mut Vec<Fields>, from: Square, to: Square) {
    if matches!(to.rank(), 0 | 7) {
        moves.extend(PieceKind::ALL[1..5].iter().rev().map(|&kind| Fields::new(from, to, Some(kind), None)));
    } else {
        moves.push(Fields::new(from, to, None, None));
    }
}
