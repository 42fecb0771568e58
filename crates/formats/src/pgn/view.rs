//! A game borrowed from a reader.

use std::borrow::Cow;

use gambol_board::{Move, Position};

use super::parser::{Item, Record};
use super::window::Place;
use super::{Game, GameResult, Glyph, Line, Node, Tags};
use crate::text::words;

/// A sound game, borrowed from a [`Reader`](super::Reader) until the next is read.
#[derive(Clone, Copy, Debug)]
pub struct GameView<'a> {
    pub(super) text: &'a str,
    pub(super) record: &'a Record,
    pub(super) place: Place,
}

/// One piece of a game's movetext.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Token<'a> {
    /// A legal move or a pass, in the main line or in a variation.
    Move(Move),
    /// A comment, with its spaces and line breaks.
    Comment(&'a str),
    /// A glyph, however it is written.
    Glyph(Glyph),
    /// A variation begins, in place of the last move.
    Open,
    /// It ends.
    Close,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Reach {
    /// So many plies.
    After(usize),
    /// Only with other rights to castle or to take en passant.
    WithOtherRights,
    Never,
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

    /// The result after the moves or, if that is missing or `*`, the `Result` tag's.
    pub fn result(&self) -> GameResult {
        match self.record.result {
            GameResult::Unknown => self.header().result(),
            known => known,
        }
    }

    /// What is doubtful about it. The `Result` tag, the end of the moves and a mate on the board must agree, and a game
    /// that says it has a start of its own must give it.
    pub fn warning(&self) -> Option<String> {
        let tagged = self.header().result();
        let result = self.result();
        let last_to_move = self.end().side_to_move();
        if tagged != result && tagged != GameResult::Unknown {
            Some(format!("the Result tag says {tagged}, but the game ends with {result}"))
        } else if ![GameResult::Unknown, GameResult::Win(!last_to_move)].contains(&result) && self.end().is_checkmate()
        {
            Some(format!("the result is {result}, but {last_to_move} is mated"))
        } else if self.record.lacks_start {
            Some("the tags speak of a set-up position, but no FEN gives it; the usual start is taken".to_owned())
        } else {
            None
        }
    }

    /// Whether, and when first, the main line reaches a position.
    pub(crate) fn reach(&self, wanted: &Position) -> Reach {
        // Pieces never come back.
        let pieces = wanted.occupied().len();
        let mut reach = Reach::Never;
        if self.end().occupied().len() > pieces {
            return reach;
        }
        let mut position = self.start().clone();
        let mut moves = self.moves();
        for plies in 0.. {
            if position.occupied() == wanted.occupied() {
                if position.key() == wanted.key() {
                    return Reach::After(plies);
                } else if position.side_to_move() == wanted.side_to_move() && position.cells() == wanted.cells() {
                    reach = Reach::WithOtherRights;
                }
            }
            match moves.next() {
                Some(mv) if position.occupied().len() >= pieces => position.play_unchecked(mv),
                _ => break,
            }
        }
        reach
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

    /// The movetext in the file's order, for building a tree of your own.
    pub fn tokens(&self) -> impl ExactSizeIterator<Item = Token<'a>> + use<'a> {
        let text = self.text;
        self.record.items.iter().map(move |item| match *item {
            Item::MainMove(mv) | Item::VariationMove(mv) => Token::Move(mv),
            Item::Comment(span) => Token::Comment(span.of(text)),
            Item::Glyph(glyph) => Token::Glyph(glyph),
            Item::Open => Token::Open,
            Item::Close => Token::Close,
        })
    }

    /// The whole game as an owned tree, with comments, glyphs and variations.
    pub fn to_game(&self) -> Game {
        let mut game = Game::with_tags(self.start().clone(), self.tags());
        game.set_result(self.result());
        self.read_line(&mut self.record.items.iter().copied(), &mut game.main_line, &mut Vec::new());
        game
    }

    /// Fills a line up to its closing parenthesis. Glyphs before its first move wait in `early_glyphs`.
    fn read_line(&self, items: &mut impl Iterator<Item = Item>, line: &mut Line, early_glyphs: &mut Vec<Glyph>) {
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
