//! What the parser has found in one game.

use std::ops::Range;

use gambol_board::internal::QuickSan;
use gambol_board::{Move, Position, Undo};

use crate::error::Cause;
use crate::pgn::{GameResult, Glyph};

/// A piece of the reader's text.
#[derive(Clone, Copy, Debug)]
pub struct Span(u32, u32);

impl Span {
    pub const fn new(range: Range<usize>) -> Self {
        Self(range.start as u32, range.end as u32)
    }

    #[inline]
    pub fn of(self, text: &str) -> &str {
        &text[self.0 as usize..self.1 as usize]
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Tag {
    pub name: Span,
    /// Still escaped.
    pub value: Span,
}

#[derive(Clone, Copy, Debug)]
pub enum Item {
    MainMove(Move),
    VariationMove(Move),
    Comment(Span),
    Glyph(Glyph),
    Open,
    Close,
}

/// A game as flat lists, whose memory serves one game after another.
#[derive(Debug, Default)]
pub struct Record {
    pub tags: Vec<Tag>,
    pub items: Vec<Item>,

    pub plies: usize,
    /// Whether its moves were passed over.
    pub is_skimmed: bool,
    /// Whether its tags announce a start that they do not give.
    pub lacks_start: bool,
    pub result: GameResult,
    pub position: Position,
    pub set_up: Option<Position>,
    pub standard_start: Position,
    pub quick_san: QuickSan,
    last_move: Option<Undo>,
    /// Whether the last move was played without keeping `last_move`.
    is_replayed: bool,
    /// For each open variation, where the line around it stands.
    outer_lines: Vec<(Position, Option<Undo>)>,
}

impl Record {
    pub fn clear(&mut self) {
        self.tags.clear();
        self.items.clear();
        self.is_replayed = false;
        self.is_skimmed = false;
        self.outer_lines.clear();
        self.lacks_start = false;
        self.plies = 0;
        self.result = GameResult::Unknown;
        self.set_up = None;
        self.last_move = None;
        self.position.clone_from(&self.standard_start);
    }

    /// The first tag of this name, in any letter case.
    #[inline]
    pub fn tag(&self, text: &str, name: &str) -> Option<Tag> {
        let is_named = |Span(start, end)| {
            (end - start) as usize == name.len() && Span(start, end).of(text).eq_ignore_ascii_case(name)
        };
        self.tags.iter().copied().find(|tag| is_named(tag.name))
    }

    #[inline(always)]
    pub fn play(&mut self, mv: Move) {
        self.note(mv);
        self.last_move = Some(self.position.make(mv));
    }

    pub fn pass(&mut self) -> Result<(), Cause> {
        self.last_move = Some(self.position.make_null().map_err(|_| Cause::PassInCheck)?);
        self.note(Move::NULL);
        Ok(())
    }

    #[inline(always)]
    pub const fn has_only_moves(&self) -> bool {
        self.items.len() == self.plies
    }

    /// Takes note of the main moves that have been put in `items` and played on `position`.
    pub const fn count_replayed(&mut self) {
        self.is_replayed |= self.items.len() > self.plies;
        self.plies = self.items.len();
    }

    /// Plays the game again for the sake of its last move. That happens at most once, before the first variation.
    fn recover_last_move(&mut self) {
        self.position.clone_from(self.set_up.as_ref().unwrap_or(&self.standard_start));
        for item in &self.items {
            if let &Item::MainMove(mv) = item {
                self.last_move =
                    if mv == Move::NULL { self.position.make_null().ok() } else { Some(self.position.make(mv)) };
            }
        }
    }

    #[inline(always)]
    fn note(&mut self, mv: Move) {
        self.is_replayed = false;
        if self.outer_lines.is_empty() {
            self.plies += 1;

            self.items.push(Item::MainMove(mv));
        } else {
            self.items.push(Item::VariationMove(mv));
        }
    }

    pub const fn has_move_to_replace(&self) -> bool {
        self.is_replayed || self.last_move.is_some()
    }

    pub fn open_variation(&mut self) -> Result<(), Cause> {
        if self.outer_lines.len() == 256 {
            return Err(Cause::Limit("the variations are more than 256 deep"));
        }
        if std::mem::take(&mut self.is_replayed) {
            self.recover_last_move();
        }
        let undo = self.last_move.take().ok_or_else(|| Cause::syntax("the variation has no move to replace"))?;
        self.outer_lines.push((self.position.clone(), Some(undo.clone())));
        self.position.unmake(undo);
        self.items.push(Item::Open);
        Ok(())
    }

    pub fn close_variation(&mut self) -> Result<(), Cause> {
        let outer = self.outer_lines.pop().ok_or_else(|| Cause::syntax("`)` closes no variation"))?;
        (self.position, self.last_move) = outer;
        self.items.push(Item::Close);
        Ok(())
    }
}
