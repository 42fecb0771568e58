//! Which move is played: the book's, the best, or another that suits a level, a desire or the opponent.

mod desire;
mod dice;
mod handicap;
mod plan;
mod study;

use std::sync::Arc;

use gambol_board::{Game, Move};
use gambol_formats::book::Book;

pub(crate) use self::desire::Desire;
use self::dice::Dice;
pub(crate) use self::handicap::{FULL_STRENGTH, Handicap, RATINGS};
pub(crate) use self::plan::{Plan, Style};
pub(crate) use self::study::Archive;
use self::study::Study;

pub(crate) struct Policy {
    pub book: Option<Arc<Book>>,
    pub archive: Option<Arc<Archive>>,
    study: Option<Arc<Study>>,
    dice: Dice,
}

impl Policy {
    pub fn new() -> Self {
        Self { book: None, archive: None, study: None, dice: Dice::unpredictable() }
    }

    /// A negative seed stands for none.
    pub fn reseed(&mut self, seed: i64) {
        self.dice = u64::try_from(seed).map_or_else(|_| Dice::unpredictable(), Dice::new);
    }

    /// So that a move that was taken back need not be played again.
    pub const fn shake_dice(&mut self) {
        self.dice.roll();
    }

    pub fn study(&mut self, opponent: Option<&str>) {
        self.study = self.archive.as_ref().zip(opponent).map(|(archive, name)| Arc::new(archive.study(name)));
    }

    pub fn book_move(&self, game: &Game) -> Option<Move> {
        self.book.as_ref()?.choose(game.position(), self.dice.for_game(game).roll())
    }

    pub fn plan(&self, game: &Game, style: Style) -> Plan {
        Plan::new(game.position(), style, self.study.clone(), self.dice.for_game(game))
    }
}
