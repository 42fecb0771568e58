//! Where the terms send what they find, and how the sums become a score.

use gambol_board::{Color, SquareSet};

use crate::Weights;
use crate::pair::{FULL_PHASE, Pair};
use crate::weights::{Account, Weight};

/// Rebel's unit, in which the weights are given.
pub(crate) const PAWN_UNITS: i32 = 256;
/// The chances that leave a score as it is, and the least and most that they can be.
pub(crate) const EVEN_CHANCES: i32 = 256;
pub(crate) const CHANCES_RANGE: (i32, i32) = (4, 400);

/// The king-attack curve is a gentle line plus a parabola, and flat beyond the greatest counter.
pub(crate) const CURVE_SLOPE: i32 = 4;
pub(crate) const CURVE_WIDTH: i32 = 1024;
pub(crate) const GREATEST_COUNTER: i32 = 1800;

/// Each term is written once against this. One sink sums, one explains, and one records for the tuner.
pub(crate) trait Sink {
    fn add(&mut self, side: Color, weight: Weight, count: i32);

    #[inline(always)]
    fn once(&mut self, side: Color, weight: Weight) {
        self.add(side, weight, 1);
    }

    #[inline(always)]
    fn when(&mut self, side: Color, weight: Weight, holds: bool) {
        self.add(side, weight, holds.into());
    }

    #[inline(always)]
    fn each(&mut self, side: Color, weight: Weight, squares: SquareSet) {
        self.add(side, weight, squares.len() as i32);
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Sums {
    /// White's less Black's.
    score: Pair,
    pub attack: [Pair; 2],
}

impl Sums {
    /// The score for White with both king attacks, before it is blended and scaled.
    #[inline(always)]
    pub fn total(&self) -> Pair {
        self.score + curve(self.attack[0]) - curve(self.attack[1])
    }
}

/// What a counter of king attack is worth.
#[inline(always)]
pub(crate) fn curve(counter: Pair) -> Pair {
    let value = |counter: i32| {
        let counter = counter.min(GREATEST_COUNTER);
        counter / CURVE_SLOPE + counter.max(0).pow(2) / CURVE_WIDTH
    };
    Pair::new(value(counter.middlegame()), value(counter.endgame()))
}

/// The sink that only sums.
pub(crate) struct Adder<'a> {
    weights: &'a Weights,
    pub sums: Sums,
    /// Of the one side that they were asked for.
    chances: Pair,
}

impl<'a> Adder<'a> {
    #[inline(always)]
    pub const fn new(weights: &'a Weights, sums: Sums) -> Self {
        Self { weights, sums, chances: Pair::ZERO }
    }

    /// In 256ths.
    #[inline(always)]
    pub fn chances(&self, phase: i32) -> i32 {
        (EVEN_CHANCES + (self.chances.blend(phase) / i64::from(FULL_PHASE)) as i32)
            .clamp(CHANCES_RANGE.0, CHANCES_RANGE.1)
    }

    #[inline(always)]
    pub fn value(&self, weight: Weight, count: i32) -> Pair {
        self.weights.get(weight.index) * count
    }
}

impl Sink for Adder<'_> {
    #[inline(always)]
    fn add(&mut self, side: Color, weight: Weight, count: i32) {
        let value = self.value(weight, count);
        match (weight.account, side) {
            (Account::Score, Color::White) => self.sums.score += value,
            (Account::Score, Color::Black) => self.sums.score = self.sums.score - value,
            (Account::Attack, _) => self.sums.attack[side.index()] += value,
            (Account::Chances, _) => self.chances += value,
        }
    }
}
