//! A game's tags, borrowed from a reader.

use std::borrow::Cow;

use gambol_board::Color;

use super::parser::Record;
use super::window::Place;
use super::{Doubt, GameResult, rating};
use crate::text::unescape;

/// The tags of a game, borrowed from a [`Reader`](super::Reader) until the next is read.
///
/// ```
/// let mut reader = gambol_formats::pgn::Reader::new(&b"1. e4 *\n[White \"Anna\"] 1. d4 *"[..]);
/// assert!(reader.skip_game()?);
/// let tags = reader.next_tags().expect("a second game")?;
/// assert_eq!((tags.get("white").as_deref(), tags.offset()), (Some("Anna"), 8));
/// # Ok::<(), gambol_formats::Error>(())
/// ```
#[doc(alias = "Headers")]
#[derive(Clone, Copy, Debug)]
pub struct Tags<'a> {
    pub(super) text: &'a str,
    pub(super) record: &'a Record,
    pub(super) place: Place,
}

impl<'a> Tags<'a> {
    /// The game's place among the file's games, bad ones included, from 1.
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

    /// The names and values, as the file has them.
    pub fn iter(&self) -> impl Iterator<Item = (&'a str, Cow<'a, str>)> + use<'a> {
        let text = self.text;
        self.record.tags.iter().map(move |tag| (tag.name.of(text), unescape(tag.value.of(text))))
    }

    /// The value of the first tag of this name, in any letter case.
    pub fn get(&self, name: &str) -> Option<Cow<'a, str>> {
        self.record.tag(self.text, name).map(|tag| unescape(tag.value.of(self.text)))
    }

    /// The name of a side's player.
    pub fn player(&self, side: Color) -> Option<Cow<'a, str>> {
        self.get(["White", "Black"][side.index()])
    }

    /// A side's rating, from `WhiteElo` or else `WhiteRating` or `WhiteUSCF`, also as `1820 (FIDE)` or `1820?`.
    pub fn rating(&self, side: Color) -> Option<u32> {
        self.rating_or_doubt(side).ok()
    }

    pub(crate) fn rating_or_doubt(&self, side: Color) -> Result<u32, Doubt> {
        let names = [["WhiteElo", "WhiteRating", "WhiteUSCF"], ["BlackElo", "BlackRating", "BlackUSCF"]][side.index()];
        let mut ratings = names.into_iter().filter_map(|name| self.get(name)).map(|text| rating::read(&text));
        ratings.find(|rating| *rating != Err(Doubt::NoRating)).unwrap_or(Err(Doubt::NoRating))
    }

    /// What the `Result` tag says.
    pub(super) fn result(&self) -> GameResult {
        let read = |text: Cow<str>| GameResult::from_text(&text).or_else(|| GameResult::of_forfeit(&text));
        self.get("Result").and_then(read).unwrap_or_default()
    }
}
