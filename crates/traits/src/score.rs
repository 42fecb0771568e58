//! The value of a position.

use core::ops::{Add, AddAssign, Div, Mul, Neg, Sub, SubAssign};
use core::{fmt, iter::Sum};

/// The value of a position for the side to move: centipawns, or a forced mate. Better scores compare greater.
///
/// It displays in pawns (`+0.35`) or as the moves to mate (`#3`, `#-2`). Arithmetic is on centipawns: it never makes a
/// mate, and a mate stays what it is (of two, the first).
///
/// ```
/// use gambol_traits::Score;
///
/// assert!(Score::mate_in_plies(3) > Score::from_centipawns(900));
/// assert_eq!(Score::mate_in_plies(3).mate_moves(), Some(2));
/// assert_eq!((-Score::from_centipawns(35)).to_string(), "-0.35");
/// assert_eq!(Score::from_centipawns(35) * 2 - Score::from_centipawns(20), Score::from_centipawns(50));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Score(i16);

const MATE: i32 = 32_000;
const LONGEST_MATE: i32 = 1_000;
/// A win that tables prove at the root. Like a mate, it is worth one less for each ply of distance.
const TABLEBASE_WIN: i32 = 29_000;

impl Score {
    /// A level position, or a draw.
    pub const ZERO: Self = Self(0);

    /// A score that is not a mate. Values beyond 30,000 either way are clamped.
    #[inline]
    pub fn from_centipawns(centipawns: i32) -> Self {
        Self(centipawns.clamp(-30_000, 30_000) as i16)
    }

    /// The side to move mates in so many plies (at most 1,000).
    pub fn mate_in_plies(plies: u32) -> Self {
        Self((MATE - plies.min(LONGEST_MATE as u32) as i32) as i16)
    }

    /// The side to move is mated in so many plies; 0 means that it is mated now.
    pub fn mated_in_plies(plies: u32) -> Self {
        -Self::mate_in_plies(plies)
    }

    /// The score in centipawns. A mate is beyond 30,000, the more so the sooner it comes.
    #[inline]
    pub const fn centipawns(self) -> i32 {
        self.0 as i32
    }

    /// Whether either side has a forced mate.
    #[inline]
    pub const fn is_mate(self) -> bool {
        self.centipawns().abs() >= MATE - LONGEST_MATE
    }

    /// The moves to mate, as UCI counts them: positive if the side to move mates, negative if it will be mated, and
    /// 0 if it is mated now.
    pub const fn mate_moves(self) -> Option<i32> {
        let plies = MATE - self.centipawns().abs();
        if self.is_mate() { Some((plies + 1) / 2 * self.centipawns().signum()) } else { None }
    }

    /// If a search has found the position won or lost by endgame tables, the plies until it enters them.
    pub const fn tablebase_plies(self) -> Option<u32> {
        let plies = TABLEBASE_WIN - self.centipawns().abs();
        if 0 <= plies && plies < LONGEST_MATE { Some(plies as u32) } else { None }
    }

    fn map(self, operation: impl FnOnce(i32) -> i32) -> Self {
        if self.is_mate() { self } else { Self::from_centipawns(operation(self.centipawns())) }
    }
}

impl Add for Score {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        if other.is_mate() && !self.is_mate() { other } else { self.map(|own| own + other.centipawns()) }
    }
}

impl Sub for Score {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self + -other
    }
}

impl AddAssign for Score {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl SubAssign for Score {
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}

impl Mul<i32> for Score {
    type Output = Self;

    /// A negative factor also turns a mate round.
    fn mul(self, factor: i32) -> Self {
        (if factor < 0 { -self } else { self }).map(|own| own.saturating_mul(factor.saturating_abs()))
    }
}

impl Div<i32> for Score {
    type Output = Self;

    /// Dividing by zero gives the most centipawns that there are.
    fn div(self, divisor: i32) -> Self {
        let size = divisor.saturating_abs();
        (if divisor < 0 { -self } else { self }).map(|own| own.checked_div(size).unwrap_or(own.signum() * MATE))
    }
}

impl Sum for Score {
    fn sum<I: Iterator<Item = Self>>(scores: I) -> Self {
        scores.fold(Self::ZERO, Add::add)
    }
}

impl Neg for Score {
    type Output = Self;

    #[inline]
    fn neg(self) -> Self {
        Self(-self.0)
    }
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sign = if self.0 < 0 { '-' } else { '+' };
        let size = self.0.unsigned_abs();
        f.pad(&match self.mate_moves() {
            Some(moves) => alloc::format!("#{moves}"),
            None => alloc::format!("{sign}{}.{:02}", size / 100, size % 100),
        })
    }
}

#[cfg(test)]
mod tests {
    use alloc::string::ToString;

    use super::*;

    #[test]
    fn mates_count_moves_as_uci_does() {
        assert_eq!([1, 3, 5].map(|plies| Score::mate_in_plies(plies).mate_moves()), [Some(1), Some(2), Some(3)]);
        assert_eq!([0, 2, 4].map(|plies| Score::mated_in_plies(plies).mate_moves()), [Some(0), Some(-1), Some(-2)]);
        assert_eq!(Score::mated_in_plies(4).to_string(), "#-2");
    }

    #[test]
    fn arithmetic_neither_makes_nor_spoils_a_mate() {
        let much = Score::from_centipawns(29_999);
        let mate = Score::mate_in_plies(3);
        assert_eq!([much + much, much * i32::MAX, much / 0, -much * i32::MIN], [Score::from_centipawns(30_000); 4]);
        assert_eq!([mate - much, much + mate, mate / 2, -mate * -3, mate + -mate], [mate; 5]);
        assert_eq!([7, -2].map(Score::from_centipawns).into_iter().sum::<Score>() / -2, Score::from_centipawns(-2));
    }

    #[test]
    fn no_number_of_centipawns_becomes_a_mate() {
        assert!(!Score::from_centipawns(i32::MIN).is_mate());
        assert!(Score::from_centipawns(i32::MAX) < Score::mate_in_plies(u32::MAX));
        assert!(Score::mate_in_plies(u32::MAX).is_mate());
    }
}
