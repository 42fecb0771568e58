//! Taking annotations out of a game.

use super::Line;

bitflags::bitflags! {
    /// The parts of a game that [`Game::strip`](super::Game::strip) can take out.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Extras: u8 {
        /// Comments, with the commands in them.
        const COMMENTS = 1;
        /// Variations.
        const VARIATIONS = 2;
        /// Numeric annotation glyphs (NAGs).
        const GLYPHS = 4;
        /// All tags but the standard seven and those that give the start.
        const TAGS = 8;
    }
}

impl Line {
    pub(super) fn strip(&mut self, extras: Extras) {
        fn clear<T>(list: &mut Vec<T>, is_stripped: bool) {
            if is_stripped {
                list.clear();
            }
        }
        clear(&mut self.introduction, extras.contains(Extras::COMMENTS));
        clear(&mut self.afterword, extras.contains(Extras::COMMENTS));
        for node in &mut self.nodes {
            clear(&mut node.comments, extras.contains(Extras::COMMENTS));
            clear(&mut node.glyphs, extras.contains(Extras::GLYPHS));
            node.variations.iter_mut().for_each(|variation| variation.strip(extras));
            if extras.contains(Extras::VARIATIONS) {
                // What is said after a variation belongs to the game.
                node.comments.extend(node.variations.drain(..).flat_map(|variation| variation.afterword));
            }
        }
    }
}
