//! Random numbers that repeat under a seed, on every machine and in every version.

use std::hash::{BuildHasher, RandomState};

use gambol_board::Game;

/// Steele, Lea and Flood's `SplitMix64`.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Dice(u64);

impl Dice {
    pub(crate) const fn new(seed: u64) -> Self {
        Self(seed)
    }

    pub(crate) fn unpredictable() -> Self {
        Self(RandomState::new().hash_one(0))
    }

    /// Dice for one move of a game. They do not depend on what else was searched, as pondering would make them.
    pub(crate) fn for_game(mut self, game: &Game) -> Self {
        Self((self.roll() ^ game.position().polyglot_key()).wrapping_add(game.moves().len() as u64))
    }

    pub(crate) const fn roll(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9E37_79B9_7F4A_7C15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
        mixed ^ mixed >> 31
    }

    /// A number from 0 to `most`.
    pub(crate) const fn up_to(&mut self, most: u32) -> i32 {
        (self.roll() % (most as u64 + 1)) as i32
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn the_rolls_are_splitmix64_s_and_fill_their_range() {
        let mut dice = Dice::new(0);
        assert_eq!([dice.roll(), dice.roll()], [0xE220_A839_7B1D_CDAF, 0x6E78_9E6A_A1B9_65F4]);
        assert_eq!((0..100).map(|_| dice.up_to(3)).collect::<BTreeSet<_>>(), BTreeSet::from([0, 1, 2, 3]));
    }
}
