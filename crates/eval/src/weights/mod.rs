//! The evaluator's numbers.

pub(crate) mod table;
mod text;

use alloc::boxed::Box;
use core::fmt;

pub use text::WeightsError;

use self::table::FAMILIES;
use crate::pair::Pair;

/// How many weights there are.
pub(crate) const COUNT: usize = offset(FAMILIES.len());
/// A power of two, so that a mask can stand in for a bounds check.
const CAPACITY: usize = COUNT.next_power_of_two();
/// No value is larger either way, which keeps every sum within its half of a [`Pair`].
pub(crate) const LIMIT: i32 = 20_000;

/// What a weight is summed into.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Account {
    Score,
    /// A side's counter of king attack, which a curve turns into a score.
    Attack,
    /// A side's winning chances, in 256ths, which scale a score in its favour.
    Chances,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Guess {
    Each(i16, i16),
    Rising(i16, i16),
    /// Zero, for a term that the first release did not have.
    Later,
}

/// The weights that share a name.
#[derive(Debug)]
pub(crate) struct Family {
    name: &'static str,
    pub group: &'static str,
    pub account: Account,
    rows: usize,
    columns: usize,
    guess: Guess,
}

impl Family {
    pub fn name(&self) -> alloc::string::String {
        self.name.to_ascii_lowercase()
    }

    pub const fn len(&self) -> usize {
        self.rows * self.columns
    }
}

const fn offset(family: usize) -> usize {
    let mut offset = 0;
    let mut earlier = 0;
    while earlier < family {
        offset += FAMILIES[earlier].len();
        earlier += 1;
    }
    offset
}

impl Weights {
    /// Where the weights of this name or group are in [`to_values`](Self::to_values).
    #[doc(hidden)]
    pub fn places(name: &str) -> impl Iterator<Item = core::ops::Range<usize>> {
        let is_meant = |family: &Family| [family.name, family.group].iter().any(|own| own.eq_ignore_ascii_case(name));
        (0..FAMILIES.len())
            .filter(move |&place| is_meant(&FAMILIES[place]))
            .map(|place| offset(place)..offset(place + 1))
    }
}

/// Names one weight.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Weight {
    pub index: usize,
    pub family: usize,
    pub account: Account,
    columns: usize,
    end: usize,
}

impl Weight {
    const fn first_of(family: usize) -> Self {
        let Family { account, columns, .. } = FAMILIES[family];
        Self { index: offset(family), family, account, columns, end: offset(family + 1) }
    }

    /// The weight so many entries further on.
    #[inline(always)]
    pub fn at(self, entries: impl Into<usize>) -> Self {
        let index = self.index + entries.into();
        debug_assert!(index < self.end, "outside {}", FAMILIES[self.family].name);
        Self { index, ..self }
    }

    /// The weight so many rows further on.
    #[inline(always)]
    pub fn row(self, rows: impl Into<usize>) -> Self {
        self.at(rows.into() * self.columns)
    }
}

/// The numbers behind every term. They parse from and display as a versioned text, in which each line names a row:
///
/// ```
/// use gambol_eval::Weights;
///
/// let greedy: Weights = "gambol-weights 1\npawn = 400,500".parse()?;
/// assert!(greedy.to_string().contains("\npawn = 400,500\n"));
/// # Ok::<(), gambol_eval::WeightsError>(())
/// ```
///
/// A value is a middlegame and an endgame number in 256ths of a pawn. Rows that a text leaves out keep their
/// defaults, which may change between releases.
#[derive(Clone, PartialEq, Eq)]
pub struct Weights(Box<[Pair; CAPACITY]>);

impl Weights {
    /// The rough guesses from which tuning started.
    pub fn untuned() -> Self {
        let guesses = FAMILIES.iter().flat_map(|family| {
            (0..family.len()).map(|entry| match family.guess {
                Guess::Each(middlegame, endgame) => Pair::new(middlegame.into(), endgame.into()),
                Guess::Rising(middlegame, endgame) => {
                    Pair::new(middlegame.into(), endgame.into()) * (entry % family.columns) as i32
                }
                Guess::Later => Pair::ZERO,
            })
        });
        Self::from_pairs(guesses)
    }

    pub(crate) fn from_pairs(pairs: impl Iterator<Item = Pair>) -> Self {
        let all: Box<[Pair]> = pairs.take(COUNT).chain(core::iter::repeat(Pair::ZERO)).take(CAPACITY).collect();
        Self(all.try_into().unwrap_or_else(|_| unreachable!("it has that length")))
    }

    #[inline(always)]
    pub(crate) fn get(&self, index: usize) -> Pair {
        self.0[index % CAPACITY]
    }
}

impl Default for Weights {
    /// The tuned weights.
    fn default() -> Self {
        // A test holds the file to be complete and free of errors.
        Self::untuned().overlaid(include_str!("tuned.txt")).unwrap_or_else(|_| Self::untuned())
    }
}

impl fmt::Debug for Weights {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Weights").finish_non_exhaustive()
    }
}
