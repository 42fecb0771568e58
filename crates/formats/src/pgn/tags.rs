//! A game's tags, borrowed from a reader.

use std::borrow::Cow;

use gambol_board::Color;

use super::GameResult;
use super::parser::{Record, unescape};
use super::window::Place;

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

    /// A side's Elo, if it is given.
    pub fn rating(&self, side: Color) -> Option<u32> {
        self.get(["WhiteElo", "BlackElo"][side.index()])?.trim().parse().ok().filter(|&rating| rating > 0)
    }

    /// Whether this is the player of a side.
    pub fn is_played_by(&self, side: Color, name: &PlayerName) -> bool {
        self.get(["White", "Black"][side.index()]).is_some_and(|player| name.matches(&player))
    }

    /// What the `Result` tag says.
    pub(super) fn result(&self) -> GameResult {
        let read = |text: Cow<str>| GameResult::from_text(&text).or_else(|| GameResult::of_forfeit(&text));
        self.get("Result").and_then(read).unwrap_or_default()
    }
}

/// A name to look for. Every word of it must be in the player's name, whatever the order, case and punctuation. An
/// initial there stands for a first name.
///
/// ```
/// let name = gambol_formats::pgn::PlayerName::new("Magnus Carlsen");
/// assert!(name.matches("CARLSEN, Magnus") && name.matches("Carlsen,M") && !name.matches("Carlsen, Henrik"));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PlayerName(Vec<String>);

fn parts(name: &str) -> impl Iterator<Item = &str> {
    name.split(|c: char| !c.is_alphanumeric()).filter(|part| !part.is_empty())
}

impl PlayerName {
    /// The name as someone has typed it.
    pub fn new(name: &str) -> Self {
        Self(parts(&name.to_lowercase()).map(str::to_owned).collect())
    }

    /// Whether a tag's value names this player.
    pub fn matches(&self, player: &str) -> bool {
        let player = player.to_lowercase();
        let has = |wanted: &String| player.contains(wanted) && parts(&player).any(|own| own == wanted);
        let has_initial =
            |wanted: &String| parts(&player).any(|own| own.chars().count() == 1 && wanted.starts_with(own));
        self.0.iter().any(has) && self.0.iter().all(|wanted| has(wanted) || has_initial(wanted))
    }
}
