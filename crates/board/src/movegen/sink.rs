//! Where the generator sends whole sets of moves.

use crate::{Move, PieceKind, Square, SquareSet};

pub(crate) trait Sink {
    /// One piece's moves.
    fn piece(&mut self, from: Square, targets: SquareSet);
    /// Pawn moves that each add `step` to the square's index.
    fn pawns(&mut self, step: i8, targets: SquareSet);
    /// As `pawns`, each to all four pieces.
    fn promotions(&mut self, step: i8, targets: SquareSet);
    fn single(&mut self, mv: Move);

    /// A move that may be illegal. Counting these needs no branch.
    #[inline(always)]
    fn offer(&mut self, mv: Move, is_legal: bool) {
        if is_legal {
            self.single(mv);
        }
    }

    /// The running total of a sink that wants no more than the number of moves.
    #[cfg(target_arch = "x86_64")]
    #[inline(always)]
    fn total(&mut self) -> Option<&mut u32> {
        None
    }
}

pub(crate) struct Counter(pub u32);

impl Sink for Counter {
    #[inline(always)]
    fn piece(&mut self, _: Square, targets: SquareSet) {
        self.0 += targets.len();
    }

    #[inline(always)]
    fn pawns(&mut self, _: i8, targets: SquareSet) {
        self.0 += targets.len();
    }

    #[inline(always)]
    fn promotions(&mut self, _: i8, targets: SquareSet) {
        self.0 += 4 * targets.len();
    }

    #[inline(always)]
    fn single(&mut self, _: Move) {
        self.0 += 1;
    }

    #[inline(always)]
    fn offer(&mut self, _: Move, is_legal: bool) {
        self.0 += u32::from(is_legal);
    }

    #[cfg(target_arch = "x86_64")]
    #[inline(always)]
    fn total(&mut self) -> Option<&mut u32> {
        Some(&mut self.0)
    }
}

pub(crate) struct Visitor<F>(pub F);

impl<F: FnMut(Move)> Sink for Visitor<F> {
    #[inline(always)]
    fn piece(&mut self, from: Square, targets: SquareSet) {
        for to in targets {
            self.single(Move::plain(from, to));
        }
    }

    #[inline(always)]
    fn pawns(&mut self, step: i8, targets: SquareSet) {
        for to in targets {
            self.single(Move::plain(to.shifted(-step), to));
        }
    }

    #[inline]
    fn promotions(&mut self, step: i8, targets: SquareSet) {
        for to in targets {
            for kind in PieceKind::PROMOTIONS {
                self.single(Move::promote(to.shifted(-step), to, kind));
            }
        }
    }

    #[inline(always)]
    fn single(&mut self, mv: Move) {
        (self.0)(mv);
    }
}
