//! The value of a position.

use core::{fmt, ops::Neg};

/// The value of a position for the side to move: centipawns, or a forced mate. Better scores compare greater.
///
/// It displays in pawns (`+0.35`) or as the moves to mate (`#3`, `#-2`).
///
/// ```
/// use gambol_traits::Score;
///
/// assert!(Score::mate_in_plies(3) > Score::from_centipawns(900));
/// assert_eq!(Score::mate_in_plies(3).mate_moves(), Some(2));
/// assert_eq!((-Score::from_centipawns(35)).to_string(), "-0.35");
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Score(i16);

const MATE: i32 = 32_000;
const LONGEST_MATE: i32 = 1_000;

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
        let (sign, size) = (if self.0 < 0 { '-' } else { '+' }, self.0.unsigned_abs());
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
    fn no_number_of_centipawns_becomes_a_mate() {
        assert!(!Score::from_centipawns(i32::MIN).is_mate());
        assert!(Score::from_centipawns(i32::MAX) < Score::mate_in_plies(u32::MAX));
        assert!(Score::mate_in_plies(u32::MAX).is_mate());
    }
}
