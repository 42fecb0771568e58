//! A game with its tags.

use gambol_board::{IllegalMove, Position};

use super::{Extras, GameResult, Line};
use crate::text::on_one_line;

/// The tags that every exported game starts with, and their values when unknown.
const ROSTER: [(&str, &str); 7] = [
    ("Event", "?"),
    ("Site", "?"),
    ("Date", "????.??.??"),
    ("Round", "?"),
    ("White", "?"),
    ("Black", "?"),
    ("Result", "*"),
];

/// A game as a tree. It displays in PGN's export format, with an empty line at the end.
///
/// It always has the seven standard tags, and the `SetUp`, `FEN` and `Variant` tags that its start calls for.
///
/// ```
/// use gambol_formats::pgn;
///
/// let mut played = gambol_board::Game::default();
/// played.play(played.position().parse_move("e4")?)?;
/// let mut game = pgn::Game::from(&played);
/// game.set_tag("White", "Anna");
/// game.set_result(pgn::GameResult::Draw);
/// assert!(game.to_string().ends_with("[Result \"1/2-1/2\"]\n\n1. e4 1/2-1/2\n\n"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    tags: Vec<(String, String)>,
    start: Position,
    /// The moves played, with the variations and comments that hang from them.
    pub main_line: Line,
}

impl Game {
    /// A game with no moves yet.
    pub fn new(start: Position) -> Self {
        Self::with_tags(start, std::iter::empty::<(&str, &str)>())
    }

    /// Keeps every tag, even a repeated one, but for repeats of those that the format gives a meaning.
    pub(super) fn with_tags<'a>(start: Position, tags: impl Iterator<Item = (&'a str, impl AsRef<str>)>) -> Self {
        let mut roster = ROSTER.map(|_| None);
        let mut others = Vec::new();
        for (name, value) in tags.filter(|(name, _)| !describes_start(name)) {
            let value = on_one_line(value.as_ref());
            match ROSTER.iter().position(|(standard, _)| standard.eq_ignore_ascii_case(name)) {
                Some(index) => drop(roster[index].get_or_insert(value)),
                None => others.push((tag_name(name), value)),
            }
        }
        if start.has_chess960_castling() && !others.iter().any(|(name, _)| name.eq_ignore_ascii_case("Variant")) {
            others.push(("Variant".into(), "Chess960".into()));
        }
        if start != Position::start() {
            others.extend([("SetUp".into(), "1".into()), ("FEN".into(), start.to_string())]);
        }
        let roster =
            ROSTER.iter().zip(roster).map(|(&(name, unknown), value)| (name.into(), value.unwrap_or(unknown.into())));
        Self { tags: roster.chain(others).collect(), start, main_line: Line::default() }
    }

    /// The position before the first move.
    pub const fn start(&self) -> &Position {
        &self.start
    }

    /// The names and values of the tags, in the order in which they are written.
    pub fn tags(&self) -> impl Iterator<Item = (&str, &str)> {
        self.tags.iter().map(|(name, value)| (name.as_str(), value.as_str()))
    }

    /// The value of the first tag of this name, in any letter case.
    pub fn tag(&self, name: &str) -> Option<&str> {
        self.tags().find(|(own, _)| own.eq_ignore_ascii_case(name)).map(|(_, value)| value)
    }

    /// Adds a tag or changes its value. Control characters become spaces, and what a name cannot hold becomes `_`.
    ///
    /// `SetUp` and `FEN` follow from the start and cannot be set. A `Result` that is none becomes `*`.
    pub fn set_tag(&mut self, name: &str, value: &str) {
        if describes_start(name) {
            return;
        }
        let name = tag_name(name);
        let is_result = name.eq_ignore_ascii_case("Result");
        let value =
            on_one_line(if is_result { GameResult::from_text(value).unwrap_or_default().as_str() } else { value });
        if let Some((_, old)) = self.tags.iter_mut().find(|(own, _)| own.eq_ignore_ascii_case(&name)) {
            *old = value;
        } else {
            let place = self.tags.iter().position(|(own, _)| describes_start(own)).unwrap_or(self.tags.len());
            self.tags.insert(place, (name, value));
        }
    }

    /// Takes out comments, variations, glyphs or tags.
    ///
    /// ```
    /// use gambol_formats::pgn::{Extras, Game};
    ///
    /// let mut game: Game = "1. e4! {Best by test} (1. d4) *".parse()?;
    /// game.strip(Extras::COMMENTS | Extras::VARIATIONS);
    /// assert!(game.to_string().ends_with("\n1. e4 $1 *\n\n"));
    /// # Ok::<(), gambol_formats::Error>(())
    /// ```
    pub fn strip(&mut self, extras: Extras) {
        self.main_line.strip(extras);
        if extras.contains(Extras::TAGS) {
            let others = self.tags.split_off(ROSTER.len());
            self.tags.extend(
                others.into_iter().filter(|(name, _)| describes_start(name) || name.eq_ignore_ascii_case("Variant")),
            );
        }
    }

    /// How the game ended.
    pub fn result(&self) -> GameResult {
        self.tag("Result").and_then(GameResult::from_text).unwrap_or_default()
    }

    /// Sets the result, in the tag and after the moves.
    pub fn set_result(&mut self, result: GameResult) {
        self.set_tag("Result", result.as_str());
    }

    /// Plays the main line on a board.
    ///
    /// # Errors
    /// If an illegal move has been put in the tree. A game fresh from a reader has none.
    pub fn replay(&self) -> Result<gambol_board::Game, IllegalMove> {
        let mut game = gambol_board::Game::new(self.start.clone());
        self.main_line.moves().try_for_each(|mv| game.play(mv))?;
        Ok(game)
    }
}

fn describes_start(name: &str) -> bool {
    name.eq_ignore_ascii_case("FEN") || name.eq_ignore_ascii_case("SetUp")
}

fn tag_name(name: &str) -> String {
    let name: String = name.chars().take(200).map(|c| if c.is_ascii_alphanumeric() { c } else { '_' }).collect();
    if name.is_empty() { "_".into() } else { name }
}

impl Default for Game {
    fn default() -> Self {
        Self::new(Position::start())
    }
}

impl From<&gambol_board::Game> for Game {
    /// The moves played, with the result if the rules have ended the game.
    fn from(played: &gambol_board::Game) -> Self {
        let mut game = Self { main_line: played.moves().collect(), ..Self::new(played.start().clone()) };
        game.set_result(played.outcome().map(GameResult::from).unwrap_or_default());
        game
    }
}
