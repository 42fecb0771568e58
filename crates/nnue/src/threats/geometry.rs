//! Steps and lines from whole sets of squares at once, with no table and no branch.

use gambol_board::SquareSet;
use gambol_board::internal::Set;

use crate::simd::Sets;

const NORTH: i32 = 8;
const EAST: i32 = 1;

impl<S: Set> Sets<S> {
    /// Where a step in a direction can end, without going round the board's side.
    #[inline(always)]
    fn landings(step: i32) -> Self {
        match step.rem_euclid(8) {
            1 => Self::all(!SquareSet::file(0).bits()),
            7 => Self::all(!SquareSet::file(7).bits()),
            _ => Self::all(!0),
        }
    }

    #[inline(always)]
    fn stepped(self, step: i32) -> Self {
        self.shifted(step) & Self::landings(step)
    }

    #[inline(always)]
    pub fn forward(self) -> Self {
        self.stepped(NORTH)
    }

    #[inline(always)]
    pub fn back(self) -> Self {
        self.stepped(-NORTH)
    }

    #[inline(always)]
    pub fn east(self) -> Self {
        self.stepped(EAST)
    }

    #[inline(always)]
    pub fn west(self) -> Self {
        self.stepped(-EAST)
    }

    #[inline(always)]
    pub fn beside(self) -> Self {
        self.east() | self.west()
    }

    /// The squares and their neighbours.
    #[inline(always)]
    pub fn grown(self) -> Self {
        let wide = self | self.beside();
        wide | wide.forward() | wide.back()
    }

    /// The squares and all those ahead of them.
    #[inline(always)]
    pub fn filled_forward(self) -> Self {
        self.spread(NORTH, Self::all(!0))
    }

    #[inline(always)]
    pub fn filled_back(self) -> Self {
        self.spread(-NORTH, Self::all(!0))
    }

    /// What knights on these squares attack.
    #[inline(always)]
    pub fn leaps(self) -> Self {
        let one_file = self.beside();
        let two_files = self.east().east() | self.west().west();
        one_file.forward().forward() | one_file.back().back() | two_files.forward() | two_files.back()
    }

    /// What rooks on these squares attack along their files, and along their ranks.
    #[inline(always)]
    pub fn straights(self, empty: Self) -> [Self; 2] {
        [self.line(NORTH, empty), self.line(EAST, empty)]
    }

    /// What bishops on these squares attack along their rising diagonals, and along their falling ones.
    #[inline(always)]
    pub fn diagonals(self, empty: Self) -> [Self; 2] {
        [self.line(NORTH + EAST, empty), self.line(NORTH - EAST, empty)]
    }

    #[inline(always)]
    fn line(self, step: i32, empty: Self) -> Self {
        self.spread(step, empty).stepped(step) | self.spread(-step, empty).stepped(-step)
    }

    /// Goes on in one direction over the open squares, by one, two and four steps at a time (Kogge-Stone fill).
    #[inline(always)]
    fn spread(mut self, step: i32, open: Self) -> Self {
        let mut open = open & Self::landings(step);
        for steps in [1, 2, 4] {
            self |= open & self.shifted(steps * step);
            open = open & open.shifted(steps * step);
        }
        self
    }
}
