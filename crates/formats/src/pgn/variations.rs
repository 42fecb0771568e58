//! The moves of a game's variations, and whether they are meant to be played.

use gambol_board::{Color, Move, Position};

use super::parser::Item;
use super::{GameResult, GameView, Glyph};
use crate::text::folded;

/// How the word begins in English, French, German, Dutch, Spanish, Italian, Polish and Russian.
const REPERTOIRE: [&str; 3] = ["repertoire", "repertori", "repertuar"];

/// A move in a game's tree, as [`GameView::for_each_move`] shows it.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct TreeMove<'a> {
    /// The position before it.
    pub position: &'a Position,
    /// The move.
    pub mv: Move,
    /// The plies before it, from the game's start.
    pub ply: usize,
    /// Whether it is in a variation.
    pub is_variation: bool,
    /// Whether it is marked `?` or `??`.
    pub is_mistake: bool,
}

impl GameView<'_> {
    /// Whether it has any variation.
    pub fn has_variations(&self) -> bool {
        self.record.items.iter().any(|item| matches!(item, Item::VariationMove(_)))
    }

    /// Whether its lines are moves to play, and not a game with an annotator's side lines.
    ///
    /// They are if its event or a player is called a repertoire. They also are if it has no result, unless a round, a
    /// rating, a clock or a `Result` of `?` shows that it was played.
    pub fn is_repertoire(&self) -> bool {
        let says_so = |name| {
            let value = self.tag(name).unwrap_or_default();
            value.len() >= 9 && REPERTOIRE.iter().any(|word| folded(&value).contains(word))
        };
        let has_number = |name| self.tag(name).is_some_and(|value| value.contains(|c| matches!(c, '1'..='9')));
        let was_played = self.result() != GameResult::Unknown
            || self.tag("Result").is_some_and(|result| result.trim() == "?")
            || ["Round", "TimeControl"].into_iter().any(has_number)
            || Color::ALL.into_iter().any(|side| self.header().rating(side).is_some());
        !was_played || ["Event", "White", "Black", "StudyName", "ChapterName"].into_iter().any(says_so)
    }

    /// Shows every move of the main line and of the variations, in the order of the text. A line ends at a pass.
    pub fn for_each_move(&self, mut visit: impl FnMut(TreeMove)) {
        #[derive(Clone)]
        struct Place {
            position: Position,
            ply: usize,
            follows_pass: bool,
        }
        let mut place = Place { position: self.start().clone(), ply: 0, follows_pass: false };
        let mut before_last_move = place.clone();
        let mut outer_lines = Vec::new();
        for (index, &item) in self.record.items.iter().enumerate() {
            match item {
                Item::MainMove(mv) | Item::VariationMove(mv) => {
                    before_last_move.clone_from(&place);
                    place.follows_pass |= mv == Move::NULL;
                    if !place.follows_pass {
                        let is_variation = !outer_lines.is_empty();
                        let is_mistake = marks_mistake(&self.record.items[index + 1..]);
                        visit(TreeMove { position: &place.position, mv, ply: place.ply, is_variation, is_mistake });
                        place.position.play_unchecked(mv);
                        place.ply += 1;
                    }
                }
                Item::Open => {
                    outer_lines.push((place.clone(), before_last_move.clone()));
                    place.clone_from(&before_last_move);
                }
                Item::Close => {
                    if let Some(outer) = outer_lines.pop() {
                        (place, before_last_move) = outer;
                    }
                }
                Item::Comment(_) | Item::Glyph(_) => {}
            }
        }
    }
}

/// Whether the items after a move begin with such a glyph.
fn marks_mistake(items: &[Item]) -> bool {
    let mut notes = items.iter().take_while(|item| matches!(item, Item::Glyph(_) | Item::Comment(_)));
    notes.any(|item| matches!(*item, Item::Glyph(Glyph::MISTAKE | Glyph::BLUNDER)))
}
