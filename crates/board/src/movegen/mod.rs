//! The fast legal move generator, which works on square sets.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod generator;
#[cfg(target_arch = "x86_64")]
mod lanes;
mod legality;
mod pseudo_legal;
pub(crate) mod sink;

use crate::dispatch::{Instructions, Job, Set};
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
        Instructions::fastest().run(ForEach { position: self, selection, visit });
    }

    /// The number of legal moves, found much faster than by listing them.
    #[inline(always)]
    pub fn count_moves(&self) -> usize {
        Instructions::fastest().run(Count(self))
    }

    #[inline(always)]
    fn list(&self, selection: Selection) -> MoveList {
        let mut moves = MoveList::default();
        self.for_each_move(selection, |mv| moves.push(mv));
        moves
    }
}

/// Each way to ask for moves, as work for the processor's best instructions.
struct ForEach<'a, F> {
    position: &'a Position,
    selection: Selection,
    visit: F,
}

impl<F: FnMut(Move)> Job for ForEach<'_, F> {
    type Output = ();

    #[inline(always)]
    fn run<S: Set>(self) {
        generate::<S>(self.position, self.selection, &mut Visitor(self.visit));
    }
}

struct Count<'a>(&'a Position);

impl Job for Count<'_> {
    type Output = usize;

    #[inline(always)]
    fn run<S: Set>(self) -> usize {
        let mut counter = Counter(0);
        generate::<S>(self.0, Selection::All, &mut counter);
        counter.0 as usize
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn compare(position: &Position, depth: u32) {
        let list = |instructions: Instructions| {
            let mut moves = MoveList::default();
            instructions.run(ForEach { position, selection: Selection::All, visit: |mv| moves.push(mv) });
            moves
        };
        let moves = list(Instructions::PORTABLE);
        for instructions in Instructions::available() {
            assert_eq!(list(instructions), moves, "{instructions:?}: {position}");
            assert_eq!(instructions.run(Count(position)), moves.len(), "{instructions:?}: {position}");
        }
        if depth > 0 {
            moves.into_iter().for_each(|mv| compare(&position.after(mv), depth - 1));
        }
    }

    #[test]
    fn every_instruction_set_finds_the_portable_moves() {
        for fen in [
            "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq -",
            "8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - -",
            "q2r2b1/1B6/3R4/1rQK1Nq1/2B1R3/8/b2k2b1/8 w - -",
        ] {
            compare(&fen.parse().unwrap(), 3);
        }
    }
}
