//! Which move is played: the book's, the best, or another that suits a level, a desire or the opponent.

mod desire;
mod dice;
mod handicap;
mod opening;
mod plan;
mod study;

use std::sync::Arc;

use gambol_board::{Game, Move};
use gambol_formats::book::Book;

pub use self::desire::Desire;
use self::dice::Dice;
pub(crate) use self::handicap::{FULL_STRENGTH, Handicap, RATINGS};
use self::opening::Repertoire;
pub(crate) use self::opening::load_openings;
pub(crate) use self::plan::Plan;
pub(crate) use self::study::Archive;
use self::study::Study;
use crate::Request;
use crate::options::{OWN_BOOK, Options};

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

    /// An empty name stands for nobody.
    pub fn study(&mut self, opponent: &str) {
        self.study = match &self.archive {
            Some(archive) if !opponent.is_empty() => Some(Arc::new(archive.study(opponent))),
            _ => None,
        };
    }

    pub fn knows_opponent(&self) -> bool {
        self.study.as_ref().is_some_and(|study| !study.is_empty())
    }

    pub fn plan(&self, game: &Game, options: &Options, request: &Request) -> Plan {
        let plan = Plan::new(game.position(), options, self.study.clone(), self.dice.for_game(game));
        self.with_book(plan, game, options, request)
    }

    /// Follows the book or, without one, the named openings, unless the plan has a better idea.
    pub fn with_book(&self, plan: Plan, game: &Game, options: &Options, request: &Request) -> Plan {
        if !options.get(OWN_BOOK) || !plan.yields_to_book() {
            return plan;
        }
        let mut dice = self.dice.for_game(game);
        let is_allowed = |mv: &Move| request.root_moves.is_empty() || request.root_moves.contains(mv);
        if let Some(book) = &self.book {
            if let Some(mv) = book.choose(game.position(), dice.roll()).filter(is_allowed) {
                return plan.for_book_move(mv);
            }
        } else if let Some(handicap) = plan.handicap() {
            let repertoire = Repertoire::of(handicap.rating());
            if let Some(mv) = repertoire.draw(game.position(), request, &mut dice).filter(is_allowed) {
                return plan.for_named_move(mv, repertoire.tolerance);
            }
        }
        plan
    }
}
