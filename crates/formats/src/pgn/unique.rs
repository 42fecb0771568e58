//! Telling copies of a game from other games with the same moves.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};

use gambol_board::Color;

use super::date::Reading;
use super::name::Spelling;
use super::{Date, Game, GameResult, Line, PlayerName};
use crate::text::folded;

/// Two players may well play a shorter game twice, and others with like names may play it too.
const LONG_GAME_PLIES: usize = 40;

/// What tells a game from others. Any thread may make it, for [`Unique::add`].
#[derive(Clone, Debug)]
pub struct Identity {
    /// A hash of the start and the main line.
    moves: u64,
    is_long: bool,
    players: [Box<str>; 2],
    result: GameResult,
    date: Reading,
    /// The numbers before and after the stop, as in `3.1`.
    round: [Option<u32>; 2],
    /// The digits of `UTCTime`, which a server sets when the game starts.
    time: Option<u32>,
    /// Only of a game without moves, which has little else.
    event: Option<Box<str>>,
    /// A hash of each comment, glyph and move of a variation, with its place, in order.
    notes: Box<[u64]>,
}

impl Identity {
    /// That of a game.
    pub fn of(game: &Game) -> Self {
        let plies = game.main_line.nodes.len();
        let mut notes = Vec::new();
        collect_notes(&game.main_line, 0, false, &mut notes);
        notes.sort_unstable();
        let part_of_round = |index| game.tag("Round")?.split('.').nth(index)?.trim().parse().ok();
        let event = game.tag("Event").filter(|event| plies == 0 && !event.starts_with('?'));
        Self {
            moves: game.main_line.moves().fold(game.start().key(), |place, mv| hash((place, mv))),
            is_long: plies >= LONG_GAME_PLIES,
            players: ["White", "Black"].map(|side| game.tag(side).unwrap_or_default().into()),
            result: game.result(),
            date: Reading::of_game(|name| game.tag(name)),
            round: [0, 1].map(part_of_round),
            time: game.tag("UTCTime").and_then(|time| time.replace(':', "").parse().ok()),
            event: event.map(|event| folded(event).into()),
            notes: notes.into(),
        }
    }

    fn player(&self, side: Color) -> PlayerName {
        PlayerName::new(&self.players[side.index()])
    }

    /// Copies share one of these. Short games are legion, so theirs also tell the players.
    fn keys(&self) -> Vec<u64> {
        if self.is_long {
            return vec![self.moves];
        }
        let [white, black] = Color::ALL.map(|side| self.player(side));
        let mut keys = Vec::new();
        for white in white.keywords() {
            keys.extend(black.keywords().into_iter().map(|black| hash((self.moves, white, black))));
        }
        keys
    }

    fn is_same_game(&self, other: &Self) -> bool {
        let results = [self.result, other.result];
        let spelling = if self.is_long { Spelling::Mistyped } else { Spelling::Transliterated };
        self.moves == other.moves
            && (self.result == other.result || results.contains(&GameResult::Unknown))
            && may_be_same(self.time, other.time)
            && !self.is_return_game_of(other)
            && (self.is_long || self.may_be_same_occasion(other))
            && Color::ALL.into_iter().all(|side| self.player(side).resembles(&other.player(side), spelling))
    }

    /// Two versions of an engine have like names, and may play one game from both sides.
    fn is_return_game_of(&self, other: &Self) -> bool {
        let [white, black] = &self.players;
        white != black && *white == other.players[1] && *black == other.players[0]
    }

    fn may_be_same_occasion(&self, other: &Self) -> bool {
        let overlaps =
            |own: &Date| other.date.dates().iter().any(|&date| !own.is_before(date) && !date.is_before(*own));
        let lacks_date = self.date.dates().is_empty() || other.date.dates().is_empty();
        (lacks_date || self.date.dates().iter().any(overlaps))
            && may_be_same(self.round[0], other.round[0])
            && may_be_same(self.round[1], other.round[1])
            && may_be_same(self.event.as_ref(), other.event.as_ref())
    }

    fn has_notes_of(&self, other: &Self) -> bool {
        other.notes.iter().all(|note| self.notes.binary_search(note).is_ok())
    }

    /// Of two copies with the same notes, one with the result is the better.
    fn is_as_good_as(&self, other: &Self) -> bool {
        let lacks_result = self.result == GameResult::Unknown && other.result != GameResult::Unknown;
        self.has_notes_of(other) && !(lacks_result && other.has_notes_of(self))
    }
}

fn may_be_same<T: Copy + PartialEq>(own: Option<T>, other: Option<T>) -> bool {
    own.is_none() || other.is_none() || own == other
}

/// `place` is a hash of the moves that lead to the line.
fn collect_notes(line: &Line, mut place: u64, is_variation: bool, notes: &mut Vec<u64>) {
    notes.extend(line.introduction.iter().chain(&line.afterword).map(|comment| hash((place, comment))));
    for node in &line.nodes {
        for variation in &node.variations {
            collect_notes(variation, place, true, notes);
        }
        place = hash((place, node.mv));
        if is_variation {
            notes.push(place);
        }
        notes.extend(node.comments.iter().map(|comment| hash((place, comment))));
        notes.extend(node.glyphs.iter().map(|glyph| hash((place, glyph.0))));
    }
}

fn hash(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

/// Keeps one copy of each game: the first, unless a later one has all its notes and more, or the result. No note is ever
/// lost, so copies that each have notes of their own all stay.
///
/// Copies have the same start, main line and players, however the names are spelt, and no results or `UTCTime`s
/// that differ. A game of under 40 plies is also no copy of one with another date or round.
///
/// ```
/// use gambol_formats::pgn::{Game, Identity, Unique};
///
/// let mut unique = Unique::new();
/// for text in ["[White \"Tal,M\"] 1. e4 *", "[White \"Keres\"] 1. e4 *", "[White \"Tal, Mihail\"] 1. e4! *"] {
///     let game: Game = text.parse()?;
///     unique.add(Identity::of(&game), game);
/// }
/// let names: Vec<_> = unique.kept().filter_map(|(_, game)| game.tag("White")).collect();
/// assert_eq!(names, ["Tal, Mihail", "Keres"]);
/// # Ok::<(), gambol_formats::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Unique<T> {
    /// `None` is a copy that has given way to one with more notes.
    games: Vec<Option<(Identity, T)>>,
    by_key: HashMap<u64, Vec<u32>>,
}

impl<T> Unique<T> {
    /// It has no game yet.
    pub fn new() -> Self {
        Self { games: Vec::new(), by_key: HashMap::new() }
    }

    /// Takes in a game, or whatever stands for it, such as its bytes in a file. Gives the place that it or its copy has.
    pub fn add(&mut self, identity: Identity, game: T) -> usize {
        let keys = identity.keys();
        let copies = self.copies(&identity, &keys);
        if let Some(&(index, _)) = copies.iter().find(|(_, copy)| copy.is_as_good_as(&identity)) {
            return index;
        }
        let poorer = copies.iter().filter(|(_, copy)| identity.has_notes_of(copy));
        let poorer: Vec<_> = poorer.map(|&(index, _)| index).collect();
        for &index in &poorer {
            self.games[index] = None;
        }
        let index = poorer.first().copied().unwrap_or_else(|| {
            self.games.push(None);
            self.games.len() - 1
        });
        self.games[index] = Some((identity, game));
        for key in keys {
            self.by_key.entry(key).or_default().push(index as u32);
        }
        index
    }

    /// The games that stay, in order and with their places. Each has the place of its first copy.
    pub fn kept(&self) -> impl Iterator<Item = (usize, &T)> {
        self.games.iter().enumerate().filter_map(|(place, game)| Some((place, &game.as_ref()?.1)))
    }

    /// How many of those are copies of an earlier one, and stay for their notes.
    pub fn kept_for_notes(&self) -> usize {
        let is_later_copy = |index: usize, identity: &Identity| {
            !identity.notes.is_empty()
                && self.copies(identity, &identity.keys()).iter().any(|&(other, _)| other < index)
        };
        let games = self.games.iter().enumerate();
        games.filter(|(index, game)| game.as_ref().is_some_and(|(identity, _)| is_later_copy(*index, identity))).count()
    }

    fn copies(&self, identity: &Identity, keys: &[u64]) -> Vec<(usize, &Identity)> {
        let mut indices: Vec<_> = keys.iter().filter_map(|key| self.by_key.get(key)).flatten().collect();
        indices.sort_unstable();
        indices.dedup();
        let games =
            indices.into_iter().filter_map(|&index| Some((index as usize, &self.games[index as usize].as_ref()?.0)));
        games.filter(|(_, other)| identity.is_same_game(other)).collect()
    }
}

impl<T> Default for Unique<T> {
    fn default() -> Self {
        Self::new()
    }
}
