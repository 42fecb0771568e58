//! Choosing games.

use std::ops::RangeInclusive;
use std::sync::Arc;

use gambol_board::{Color, Move, Position};

use super::date::Reading;
use super::entry::{Selection, Verdict};
use super::name::Spelling;
use super::view::Reach;
use super::{Date, Doubt, GameResult, GameView, Material, PlayerName, Reader, Tags};
use crate::Opening;
use crate::text::folded;

/// Conditions, of which a game must meet all. Give it to [`Reader::with_filter`].
///
/// A tag that cannot be understood is never compared: the game is left out with a [`Doubt`], which
/// [`Reader::next_entry`] tells.
///
/// ```
/// use gambol_board::Color;
/// use gambol_formats::pgn::{Filter, GameResult};
///
/// let filter = Filter::new().player("Tal").color(Color::Black).result(GameResult::Win(Color::Black));
/// let rook_endings = filter.since("1957".parse()?).until("May 1961".parse()?).material("KRPvKR".parse()?);
/// # Ok::<(), gambol_formats::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Filter {
    players: Vec<PlayerName>,
    color: Option<Color>,
    players_of_sides: Vec<(PlayerName, Color)>,
    least_rating: u32,
    since: Option<Date>,
    until: Option<Date>,
    codes: Option<RangeInclusive<String>>,
    tags: Vec<(String, String)>,
    result: Option<GameResult>,
    plies: Option<RangeInclusive<usize>>,
    opening: Vec<Move>,
    position: Option<Position>,
    ignores_rights: bool,
    material: Option<Material>,
}

impl<R> Reader<R> {
    /// Gives only the games that match, and the errors. The moves of a game whose tags do not match are not checked.
    #[must_use]
    pub fn with_filter(mut self, filter: Filter) -> Self {
        self.selection = Some(Arc::new(filter));
        self
    }
}

impl Filter {
    /// No condition.
    pub fn new() -> Self {
        Self::default()
    }

    /// This player takes part, as [`PlayerName`] matches names. Name two for their games against each other.
    pub fn player(mut self, name: &str) -> Self {
        self.players.push(PlayerName::new(name));
        self
    }

    /// The first [`player`](Self::player) has this colour.
    pub fn color(self, color: Color) -> Self {
        Self { color: Some(color), ..self }
    }

    /// This player has this side.
    pub fn player_of(mut self, side: Color, name: &str) -> Self {
        self.players_of_sides.push((PlayerName::new(name), side));
        self
    }

    /// Both players are rated at least this.
    pub fn least_rating(self, least_rating: u32) -> Self {
        Self { least_rating, ..self }
    }

    /// The game was not played before this. Its date is that of its `Date` tag or, failing that, of `UTCDate`. One that
    /// [may lie on either side](Self::has_vague_date) is kept.
    pub fn since(self, first: Date) -> Self {
        Self { since: Some(first), ..self }
    }

    /// The game was not played after this. See [`since`](Self::since).
    pub fn until(self, last: Date) -> Self {
        Self { until: Some(last), ..self }
    }

    /// Its ECO code is from `first` to `last`, each a code or its beginning, as in `B2` and `B99`. Without a code in
    /// its `ECO` tag, a game has that of its [`Opening`].
    pub fn opening_codes(self, first: &str, last: &str) -> Self {
        let codes = format!("{:0<3}", first.to_uppercase())..=format!("{:9<3}", last.to_uppercase());
        Self { codes: Some(codes), ..self }
    }

    /// A tag of this name holds this text, in any letter case and with or without accents.
    pub fn tag(mut self, name: &str, text: &str) -> Self {
        self.tags.push((name.to_owned(), folded(text)));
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
        Self { position: Some(position.clone()), ignores_rights: false, ..self }
    }

    /// As [`position`](Self::position), but also whatever the rights to castle and to take en passant.
    pub fn diagram(self, position: &Position) -> Self {
        Self { position: Some(position.clone()), ignores_rights: true, ..self }
    }

    /// The main line reaches this material, with either side first.
    pub fn material(self, material: Material) -> Self {
        Self { material: Some(material), ..self }
    }

    /// Whether a game meets every condition.
    pub fn matches(&self, game: &GameView) -> bool {
        self.by_tags(&game.header()).is_ok() && self.by_moves(game).is_ok()
    }

    /// The names that it looks for.
    pub fn names(&self) -> impl Iterator<Item = &PlayerName> {
        self.players.iter().chain(self.players_of_sides.iter().map(|(name, _)| name))
    }

    /// Whether a game's date is too vague to be sure that it is in the range, as `1985.??.??` is for a day in 1985.
    pub fn has_vague_date(&self, tags: &Tags) -> bool {
        let sticks_out = |date: &Date| {
            self.since.is_some_and(|since| date.first_day() < since.first_day())
                || self.until.is_some_and(|until| date.last_day() > until.last_day())
        };
        self.has_dates() && Reading::of_game(|name| tags.get(name)).dates().iter().any(sticks_out)
    }

    const fn has_dates(&self) -> bool {
        self.since.is_some() || self.until.is_some()
    }

    fn by_players(&self, tags: &Tags) -> Verdict {
        let plays = |name: &PlayerName, side| {
            let player = tags.player(side).unwrap_or_default();
            if !name.could_resemble(&player) {
                Err(None)
            } else if name.matches(&player) {
                Ok(())
            } else if name.resembles(&PlayerName::new(&player), Spelling::Transliterated) {
                Err(Some(Doubt::SimilarName(player.into_owned())))
            } else {
                Err(None)
            }
        };
        let with_first_as = |side: Color| {
            if self.color.is_some_and(|color| color != side) {
                return Err(None);
            }
            let sides = std::iter::once(side).chain(std::iter::repeat(!side));
            all(self.players.iter().zip(sides).map(|(name, side)| plays(name, side)))
        };
        let take_part = if self.players.is_empty() {
            Ok(())
        } else {
            with_first_as(Color::White).or_else(|doubt| with_first_as(Color::Black).map_err(|other| doubt.or(other)))
        };
        all(std::iter::once(take_part).chain(self.players_of_sides.iter().map(|(name, side)| plays(name, *side))))
    }

    fn by_ratings(&self, tags: &Tags) -> Verdict {
        if self.least_rating == 0 {
            return Ok(());
        }
        all(Color::ALL.map(|side| holds(tags.rating_or_doubt(side).map_err(Some)? >= self.least_rating)))
    }

    fn by_date(&self, tags: &Tags) -> Verdict {
        if !self.has_dates() {
            return Ok(());
        }
        let fits = |date: Date| {
            self.since.is_none_or(|since| !date.is_before(since))
                && self.until.is_none_or(|until| !until.is_before(date))
        };
        let text = || tags.get("Date").or_else(|| tags.get("UTCDate")).unwrap_or_default().into_owned();
        match Reading::of_game(|name| tags.get(name)) {
            Reading::One(date) | Reading::OnlyYear(date) => holds(fits(date)),
            Reading::Two([first, second]) if fits(first) == fits(second) => holds(fits(first)),
            Reading::Two(_) => Err(Some(Doubt::AmbiguousDate(text()))),
            Reading::Unreadable => Err(Some(Doubt::UnreadableDate(text()))),
            Reading::Unknown => Err(Some(Doubt::NoDate)),
        }
    }

    fn by_other_tags(&self, tags: &Tags) -> Verdict {
        let has_text =
            |(name, text): &(String, String)| tags.get(name).is_some_and(|value| folded(&value).contains(text));
        let may_have_code = |codes: &RangeInclusive<String>| tagged_code(tags).is_none_or(|code| codes.contains(&code));
        holds(self.tags.iter().all(has_text) && self.codes.as_ref().is_none_or(may_have_code))
    }

    fn by_position(&self, game: &GameView) -> Verdict {
        match self.position.as_ref().map(|position| game.reach(position)) {
            None | Some(Reach::After(_)) => Ok(()),
            Some(Reach::WithOtherRights) if self.ignores_rights => Ok(()),
            Some(Reach::WithOtherRights) => Err(Some(Doubt::OtherRights)),
            Some(Reach::Never) => Err(None),
        }
    }
}

impl Selection for Filter {
    fn by_tags(&self, tags: &Tags) -> Verdict {
        let conditions = [Self::by_players, Self::by_ratings, Self::by_date, Self::by_other_tags];
        all(conditions.iter().map(|condition| condition(self, tags)))
    }

    fn by_moves(&self, game: &GameView) -> Verdict {
        let opens_so = || {
            game.moves().take(self.opening.len()).eq(self.opening.iter().copied()) && *game.start() == Position::start()
        };
        let has_code = |codes: &RangeInclusive<String>| {
            tagged_code(&game.header()).is_some()
                || Opening::of(game.start(), game.moves()).is_some_and(|opening| codes.contains(&opening.eco().into()))
        };
        holds(self.result.is_none_or(|result| game.result() == result))?;
        holds(self.plies.as_ref().is_none_or(|plies| plies.contains(&game.plies())))?;
        holds(self.opening.is_empty() || opens_so())?;
        holds(self.material.is_none_or(|material| material.is_reached_in(game)))?;
        holds(self.codes.as_ref().is_none_or(has_code))?;
        self.by_position(game)
    }
}

const fn holds(condition: bool) -> Verdict {
    if condition { Ok(()) } else { Err(None) }
}

/// A doubt counts only if no other condition fails for certain.
fn all(verdicts: impl IntoIterator<Item = Verdict>) -> Verdict {
    let mut first_doubt = Ok(());
    for verdict in verdicts {
        if verdict == Err(None) {
            return verdict;
        }
        first_doubt = first_doubt.and(verdict);
    }
    first_doubt
}

/// The code with which the `ECO` tag begins, if it does.
fn tagged_code(tags: &Tags) -> Option<String> {
    let code = tags.get("ECO")?.trim().get(..3)?.to_ascii_uppercase();
    matches!(code.as_bytes(), [b'A'..=b'E', b'0'..=b'9', b'0'..=b'9']).then_some(code)
}
