//! How bad a move is.

use std::fmt;

use gambol_formats::pgn::Glyph;
use gambol_traits::Score;

use super::winning_percent;

/// A mate in so many moves is one that a player can be expected to see.
const SHORT_MATE: i32 = 3;

/// How bad a move is. It displays as a word in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Mistake {
    /// `?!`: it loses 5 points of the mover's [winning percentage](winning_percent). Or it puts off a short mate, or
    /// brings one on that was far away.
    Inaccuracy,
    /// `?`: it loses 10 points. Or it misses or allows a short mate, however lopsided the game is.
    Mistake,
    /// `??`: it loses 15 points.
    Blunder,
}

impl Mistake {
    /// From the least to the worst.
    pub const ALL: [Self; 3] = [Self::Inaccuracy, Self::Mistake, Self::Blunder];

    /// The points of winning percentage that make an inaccuracy.
    pub(super) const LEAST_POINTS: f64 = 5.0;

    /// Judges a move by the score of the side to move before it, and that of the side to move after it.
    pub(super) fn between(before: Score, after: Score) -> Option<Self> {
        let by_chances = match winning_percent(before) - winning_percent(-after) {
            15.0.. => Some(Self::Blunder),
            10.0.. => Some(Self::Mistake),
            Self::LEAST_POINTS.. => Some(Self::Inaccuracy),
            _ => None,
        };
        let missed = Self::of_mate(mates_in(before), mates_in(-after).map(|moves| moves + 1));
        let allowed = Self::of_mate(mates_in(after), mates_in(-before));
        by_chances.max(missed).max(allowed)
    }

    /// Compares the quicker mate, which was missed or is allowed, with the same side's mate in the other line.
    fn of_mate(quick: Option<i32>, slow: Option<i32>) -> Option<Self> {
        let quick = quick.filter(|&moves| moves <= SHORT_MATE)?;
        match slow {
            None => Some(Self::Mistake),
            Some(slow) if slow > quick && (quick == 1 || slow > SHORT_MATE) => Some(Self::Inaccuracy),
            Some(_) => None,
        }
    }

    /// Its mark after a move.
    pub const fn symbol(self) -> &'static str {
        ["?!", "?", "??"][self as usize]
    }

    /// Its mark in PGN.
    pub const fn glyph(self) -> Glyph {
        [Glyph::DUBIOUS, Glyph::MISTAKE, Glyph::BLUNDER][self as usize]
    }

    pub(super) const fn sentence(self) -> &'static str {
        ["Inaccuracy.", "Mistake.", "Blunder."][self as usize]
    }

    /// So many of them, in words.
    pub(crate) fn counted(self, count: usize) -> String {
        match count {
            1 => format!("1 {self}"),
            _ => format!("{count} {}", ["inaccuracies", "mistakes", "blunders"][self as usize]),
        }
    }
}

impl fmt::Display for Mistake {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["inaccuracy", "mistake", "blunder"][*self as usize])
    }
}

/// The moves in which the side whose score this is gives mate: 0 if it has just done so.
pub(super) fn mates_in(score: Score) -> Option<i32> {
    if score > Score::ZERO { score.mate_moves() } else { None }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_short_mate_counts_however_lopsided_the_game_is() {
        let mates = |moves: u32| Score::mate_in_plies(2 * moves - 1);
        let mated = |moves: u32| Score::mated_in_plies(2 * moves);
        let won = Score::from_centipawns(1500);
        for (before, after, mistake) in [
            (mates(1), -won, Some(Mistake::Mistake)),
            (mates(3), -won, Some(Mistake::Mistake)),
            (mates(4), -won, None),
            (mates(1), mated(0), None),
            (mates(1), mated(1), Some(Mistake::Inaccuracy)),
            (mates(2), mated(1), None),
            (mates(2), mated(2), None),
            (mates(2), mated(5), Some(Mistake::Inaccuracy)),
            (mates(1), Score::ZERO, Some(Mistake::Blunder)),
            (-won, mates(1), Some(Mistake::Mistake)),
            (-won, mates(4), None),
            (mated(1), mates(1), None),
            (mated(2), mates(1), Some(Mistake::Inaccuracy)),
            (mated(7), mates(2), Some(Mistake::Inaccuracy)),
        ] {
            assert_eq!(Mistake::between(before, after), mistake, "{before} {after}");
        }
    }
}
