//! The fast legal move generator, which works on square sets.

#[cfg(target_feature = "avx512vpopcntdq")]
mod avx512;
mod generator;
mod legality;
mod pseudo_legal;
pub(crate) mod sink;

use crate::{Move, MoveList, Position, SquareSet};
use generator::generate;
use sink::{Counter, Visitor};

/// Which of the legal moves to generate.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Selection {
    /// Every legal move.
    All,
    /// The moves that change the material: captures and promotions.
    Captures,
    /// All the others, castling included.
    Quiets,
}

impl Position {
    /// Every legal move.
    #[inline]
    pub fn legal_moves(&self) -> MoveList {
        self.list(Selection::All)
    }

    /// The legal captures and promotions.
    #[inline]
    pub fn captures(&self) -> MoveList {
        self.list(Selection::Captures)
    }

    /// The legal moves that neither capture nor promote.
    #[inline]
    pub fn quiets(&self) -> MoveList {
        self.list(Selection::Quiets)
    }

    /// The legal moves from one square, or from any of a set, such as [`by_kind`](Self::by_kind) gives.
    ///
    /// ```
    /// use gambol_board::{Position, Square};
    ///
    /// assert_eq!(Position::start().moves_from(Square::G1).len(), 2);
    /// ```
    pub fn moves_from(&self, squares: impl Into<SquareSet>) -> MoveList {
        let squares = squares.into();
        let mut moves = self.legal_moves();
        moves.retain(|mv| squares.contains(mv.from()));
        moves
    }

    /// Calls `visit` with each selected legal move, for callers with a list of their own.
    ///
    /// ```
    /// use gambol_board::{Position, Selection};
    ///
    /// let mut scored = Vec::new();
    /// Position::start().for_each_move(Selection::Quiets, |mv| scored.push((mv, mv.to().rank())));
    /// assert_eq!(scored.len(), 20);
    /// ```
    #[inline(always)]
    pub fn for_each_move(&self, selection: Selection, visit: impl FnMut(Move)) {
        generate(self, selection, &mut Visitor(visit));
    }

    /// The number of legal moves, found much faster than by listing them.
    #[inline(always)]
    pub fn count_moves(&self) -> usize {
        let mut counter = Counter(0);
        generate(self, Selection::All, &mut counter);
        counter.0 as usize
    }

    #[inline(always)]
    fn list(&self, selection: Selection) -> MoveList {
        let mut moves = MoveList::default();
        self.for_each_move(selection, |mv| moves.push(mv));
        moves
    }
}
