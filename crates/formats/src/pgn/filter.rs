//! Choosing games.

use std::ops::RangeInclusive;
use std::str::FromStr;

use gambol_board::internal::excerpt;
use gambol_board::{Color, Move, PieceKind, Position};

use super::{GameResult, GameView, PlayerName, Tags};
use crate::error::{Cause, Error};

/// Conditions, of which a game must meet all. Give it to [`Reader::with_filter`](super::Reader::with_filter).
///
/// ```
/// use gambol_board::Color;
/// use gambol_formats::pgn::{Filter, GameResult};
///
/// let filter = Filter::new().player("Tal").color(Color::Black).result(GameResult::Win(Color::Black));
/// let rook_endings = filter.dates("1957", "1961.05").material("KRPvKR".parse()?);
/// # Ok::<(), gambol_formats::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Filter {
    players: Vec<(PlayerName, Option<Color>)>,
    color: Option<Color>,
    least_rating: u32,
    dates: Option<[Vec<u32>; 2]>,
    codes: Option<[String; 2]>,
    tags: Vec<(String, String)>,
    result: Option<GameResult>,
    plies: Option<RangeInclusive<usize>>,
    opening: Vec<Move>,
    position: Option<Position>,
    material: Option<Material>,
}

impl Filter {
    /// No condition.
    pub fn new() -> Self {
        Self::default()
    }

    /// This player takes part, as [`PlayerName`] matches names. Name two for their games against each other.
    pub fn player(mut self, name: &str) -> Self {
        self.players.push((PlayerName::new(name), None));
        self
    }

    /// The first [`player`](Self::player) has this colour.
    pub fn color(self, color: Color) -> Self {
        Self { color: Some(color), ..self }
    }

    /// This player has this side.
    pub fn player_of(mut self, side: Color, name: &str) -> Self {
        self.players.push((PlayerName::new(name), Some(side)));
        self
    }

    /// Both players are rated at least this.
    pub fn least_rating(self, least_rating: u32) -> Self {
        Self { least_rating, ..self }
    }

    /// The date is from `first` to `last`, each as in `1985`, `1985.11` or `1985-11-09`, or empty for no limit. As much
    /// is compared as both dates have, but the game's year must be known.
    pub fn dates(self, first: &str, last: &str) -> Self {
        Self { dates: Some([first, last].map(date_parts)), ..self }
    }

    /// The `ECO` tag is from `first` to `last`, each a code or its beginning, as in `B2` and `B99`.
    pub fn opening_codes(self, first: &str, last: &str) -> Self {
        Self { codes: Some([first, last].map(str::to_uppercase)), ..self }
    }

    /// A tag of this name holds this text, in any letter case.
    pub fn tag(mut self, name: &str, text: &str) -> Self {
        self.tags.push((name.to_owned(), text.to_lowercase()));
        self
    }

    /// The game has this result.
    pub fn result(self, result: GameResult) -> Self {
        Self { result: Some(result), ..self }
    }

    /// The main line has so many plies.
    pub fn plies(self, plies: RangeInclusive<usize>) -> Self {
        Self { plies: Some(plies), ..self }
    }

    /// The game begins from the usual position with these moves, in this order.
    pub fn opening(self, moves: impl IntoIterator<Item = Move>) -> Self {
        Self { opening: moves.into_iter().collect(), ..self }
    }

    /// The main line reaches this position, whatever its counters.
    pub fn position(self, position: &Position) -> Self {
        Self { position: Some(position.clone()), ..self }
    }

    /// The main line reaches this material, with either side first.
    pub fn material(self, material: Material) -> Self {
        Self { material: Some(material), ..self }
    }

    /// Whether a game meets every condition.
    pub fn matches(&self, game: &GameView) -> bool {
        self.matches_tags(&game.header()) && self.matches_play(game)
    }

    pub(super) fn matches_tags(&self, tags: &Tags) -> bool {
        let takes_part = |(index, (name, side)): (usize, &(PlayerName, Option<Color>))| {
            let is_first = self.players[..index].iter().all(|(_, side)| side.is_some());
            let side = side.or(self.color.filter(|_| is_first));
            Color::ALL.into_iter().any(|own| side.is_none_or(|side| side == own) && tags.is_played_by(own, name))
        };
        let is_rated = |side| tags.rating(side).is_some_and(|rating| rating >= self.least_rating);
        let has_date =
            |[first, last]: &[Vec<u32>; 2]| is_within(&date_parts(&tags.get("Date").unwrap_or_default()), first, last);
        let has_code = |[first, last]: &[String; 2]| {
            is_within(
                tags.get("ECO").unwrap_or_default().trim().to_uppercase().as_bytes(),
                first.as_bytes(),
                last.as_bytes(),
            )
        };
        self.players.iter().enumerate().all(takes_part)
            && (self.least_rating == 0 || Color::ALL.into_iter().all(is_rated))
            && self.dates.as_ref().is_none_or(has_date)
            && self.codes.as_ref().is_none_or(has_code)
            && self
                .tags
                .iter()
                .all(|(name, text)| tags.get(name).is_some_and(|value| value.to_lowercase().contains(text)))
    }

    pub(super) fn matches_play(&self, game: &GameView) -> bool {
        let opens_so = || {
            game.moves().take(self.opening.len()).eq(self.opening.iter().copied()) && *game.start() == Position::start()
        };
        self.result.is_none_or(|result| game.result() == result)
            && self.plies.as_ref().is_none_or(|plies| plies.contains(&game.plies()))
            && (self.opening.is_empty() || opens_so())
            && self.position.as_ref().is_none_or(|position| game.find(position).is_some())
            && self.material.is_none_or(|material| material.is_reached_in(game))
    }
}

/// The year, month and day, as far as they are known.
fn date_parts(date: &str) -> Vec<u32> {
    date.trim().split(['.', '-', '/']).map_while(|part| part.parse().ok()).collect()
}

/// Compares only as much as both have.
fn is_within<T: Ord>(value: &[T], first: &[T], last: &[T]) -> bool {
    let compare = |bound: &[T]| value.iter().zip(bound).map(|(own, other)| own.cmp(other)).find(|order| order.is_ne());
    !value.is_empty()
        && compare(first).is_none_or(std::cmp::Ordering::is_gt)
        && compare(last).is_none_or(std::cmp::Ordering::is_lt)
}

/// The pieces of two sides. It parses from text such as `KRPvKR`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Material([[u32; 6]; 2]);

impl Material {
    fn is_reached_in(self, game: &GameView) -> bool {
        let total: u32 = self.0.as_flattened().iter().sum();
        let is_on = |position: &Position| {
            let of = |side| PieceKind::ALL.map(|kind| position.pieces(side, kind).len());
            position.occupied().len() == total && Color::ALL.into_iter().any(|side| [of(side), of(!side)] == self.0)
        };
        let mut position = game.start().clone();
        let mut reaches = |mv| {
            position.play_unchecked(mv);
            is_on(&position)
        };
        game.end().occupied().len() <= total && (is_on(game.start()) || game.moves().any(&mut reaches))
    }
}

impl FromStr for Material {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let count = |letters: &str| {
            let mut counts = [0; 6];
            letters
                .trim()
                .chars()
                .try_for_each(|letter| PieceKind::from_letter(letter).map(|kind| counts[kind.index()] += 1))?;
            counts[PieceKind::King.index()] = 1;
            Some(counts)
        };
        let sides =
            text.split_once(['v', 'V', '-']).and_then(|(first, second)| Some(Self([count(first)?, count(second)?])));
        sides.ok_or_else(|| {
            Error::on_line(1, Cause::syntax(format!("`{}` is not material as in KRPvKR", excerpt(text))))
        })
    }
}
