//! A middlegame and an endgame value that are summed as one number.

use core::ops::{Add, AddAssign, Mul, Sub};

/// The phase with all pieces on the board; at 0 only kings and pawns are left.
pub(crate) const FULL_PHASE: i32 = 24;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Pair(i64);

impl Pair {
    pub const ZERO: Self = Self(0);

    #[inline(always)]
    pub const fn new(middlegame: i32, endgame: i32) -> Self {
        Self(((endgame as i64) << 32) + middlegame as i64)
    }

    #[inline(always)]
    pub const fn middlegame(self) -> i32 {
        self.0 as i32
    }

    #[inline(always)]
    pub const fn endgame(self) -> i32 {
        // A negative middlegame value has borrowed from the upper half.
        ((self.0 + (1 << 31)) >> 32) as i32
    }

    #[inline(always)]
    pub const fn halves(self) -> [i32; 2] {
        [self.middlegame(), self.endgame()]
    }

    /// The value at a phase, times [`FULL_PHASE`].
    #[inline(always)]
    pub const fn blend(self, phase: i32) -> i64 {
        self.middlegame() as i64 * phase as i64 + self.endgame() as i64 * (FULL_PHASE - phase) as i64
    }
}

impl Add for Pair {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl AddAssign for Pair {
    #[inline(always)]
    fn add_assign(&mut self, other: Self) {
        self.0 += other.0;
    }
}

impl Sub for Pair {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0)
    }
}

impl Mul<i32> for Pair {
    type Output = Self;

    #[inline(always)]
    fn mul(self, count: i32) -> Self {
        Self(self.0 * i64::from(count))
    }
}
