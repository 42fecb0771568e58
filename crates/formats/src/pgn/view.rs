//! A game borrowed from a reader.

use std::borrow::Cow;

use gambol_board::{Color, Move, Position};

use super::parser::{Item, Record};
use super::window::Place;
use super::{Game, GameResult, Line, Node, PlayerName, Tags};
use crate::text::words;

/// A sound game, borrowed from a [`Reader`](super::Reader) until the next is read.
#[derive(Clone, Copy, Debug)]
pub struct GameView<'a> {
    pub(super) text: &'a str,
    pub(super) record: &'a Record,
    pub(super) place: Place,
}

impl<'a> GameView<'a> {
    /// Its place among the file's games, bad ones included, from 1.
    pub const fn number(&self) -> u64 {
        self.place.number
    }

    /// The line on which it starts, from 1.
    pub const fn line(&self) -> u64 {
        self.place.line
    }

    /// The byte of the input at which it starts, for [`Reader::starting_at`](super::Reader::starting_at).
    pub const fn offset(&self) -> u64 {
        self.place.offset
    }

    /// Its tags.
    pub const fn header(&self) -> Tags<'a> {
        Tags { text: self.text, record: self.record, place: self.place }
    }

    /// The names and values of the tags, as the file has them.
    pub fn tags(&self) -> impl Iterator<Item = (&'a str, Cow<'a, str>)> + use<'a> {
        self.header().iter()
    }

    /// The value of the first tag of this name, in any letter case.
    pub fn tag(&self, name: &str) -> Option<Cow<'a, str>> {
        self.header().get(name)
    }

    /// Whether every word of `name` is in the name of this side's player, whatever the order, case and punctuation:
    /// `Magnus Carlsen` and `carlsen` both match `Carlsen, Magnus`. An initial in the tag stands for a first name.
    pub fn is_played_by(&self, side: Color, name: &str) -> bool {
        self.header().is_played_by(side, &PlayerName::new(name))
    }

    /// The result after the moves or, if that is missing or `*`, the `Result` tag's.
    pub fn result(&self) -> GameResult {
        match self.record.result {
            GameResult::Unknown => self.header().result(),
            known => known,
        }
    }

    /// What is wrong with its result: the `Result` tag, the end of the moves and a mate on the board must agree.
    pub fn warning(&self) -> Option<String> {
        let (tagged, result, end) = (self.header().result(), self.result(), self.end());
        if tagged != result && tagged != GameResult::Unknown {
            return Some(format!("the Result tag says {tagged}, but the game ends with {result}"));
        }
        let is_contradicted = ![GameResult::Unknown, GameResult::Win(!end.side_to_move())].contains(&result);
        (is_contradicted && end.is_checkmate())
            .then(|| format!("the result is {result}, but {} is mated", end.side_to_move()))
    }

    /// The [keys](Position::key) of the main line's positions, from the start to the end, and how many pieces each has.
    fn keys_and_sizes(&self) -> impl Iterator<Item = (u64, u32)> + use<'a> {
        let (mut position, describe) =
            (self.start().clone(), |position: &Position| (position.key(), position.occupied().len()));
        std::iter::once(describe(&position)).chain(self.moves().map(move |mv| {
            position.play_unchecked(mv);
            describe(&position)
        }))
    }

    /// The plies after which the main line first reaches a position.
    pub(crate) fn find(&self, position: &Position) -> Option<usize> {
        // Pieces never come back.
        let mut possible = self.keys_and_sizes().take_while(|&(_, pieces)| pieces >= position.occupied().len());
        (self.end().occupied().len() <= position.occupied().len())
            .then(|| possible.position(|(key, _)| key == position.key()))?
    }

    /// A number that games share only if they have the same start and main line. It may change between releases.
    pub fn fingerprint(&self) -> u128 {
        let mix = |sum: u128, key: u64| {
            (sum.rotate_left(61) ^ u128::from(key)).wrapping_mul(0x2545_F491_4F6C_DD1D_9E37_79B9_7F4A_7C15)
        };
        self.moves().map(|mv| mv.bits().into()).chain([self.end().key()]).fold(mix(1, self.start().key()), mix)
    }

    /// The position before the first move.
    pub fn start(&self) -> &'a Position {
        self.record.set_up.as_ref().unwrap_or(&self.record.standard_start)
    }

    /// The position after the main line.
    pub const fn end(&self) -> &'a Position {
        &self.record.position
    }

    /// The length of the main line.
    pub const fn plies(&self) -> usize {
        self.record.plies
    }

    /// The moves of the main line. A pass is [`Move::NULL`].
    pub fn moves(&self) -> impl Iterator<Item = Move> + use<'a> {
        self.record.items.iter().filter_map(|item| if let Item::MainMove(mv) = *item { Some(mv) } else { None })
    }

    /// The whole game as an owned tree, with comments, glyphs and variations.
    pub fn to_game(&self) -> Game {
        let mut game = Game::with_tags(self.start().clone(), self.tags());
        game.set_result(self.result());
        self.read_line(&mut self.record.items.iter().copied(), &mut game.main_line, &mut Vec::new());
        game
    }

    /// Fills a line up to its closing parenthesis. Glyphs before its first move wait in `early_glyphs`.
    fn read_line(&self, items: &mut impl Iterator<Item = Item>, line: &mut Line, early_glyphs: &mut Vec<super::Glyph>) {
        while let Some(item) = items.next() {
            match (item, line.nodes.last_mut()) {
                (Item::MainMove(mv) | Item::VariationMove(mv), _) => {
                    line.nodes.push(Node { glyphs: std::mem::take(early_glyphs), ..Node::from(mv) });
                }
                (Item::Glyph(glyph), Some(node)) => node.glyphs.push(glyph),
                (Item::Glyph(glyph), None) => early_glyphs.push(glyph),
                (Item::Comment(span), node) => {
                    let comment = words(span.of(self.text)).collect::<Vec<_>>().join(" ");
                    node.map_or(&mut line.introduction, Node::last_comments)
                        .extend((!comment.is_empty()).then_some(comment));
                }
                (Item::Open, Some(node)) => {
                    let mut variation = Line::default();
                    self.read_line(items, &mut variation, early_glyphs);
                    if variation.nodes.is_empty() {
                        // Parentheses around a mere remark.
                        node.glyphs.append(early_glyphs);
                        node.last_comments().append(&mut variation.introduction);
                    } else {
                        node.variations.push(variation);
                    }
                }
                (Item::Open, None) | (Item::Close, _) => return,
            }
        }
    }
}
