//! Making a book from games.

use std::collections::HashSet;
use std::io::{self, Write};

use gambol_board::{Color, Move};

use super::tally::{Node, Tally};
use super::{Book, Statistics, polyglot};
use crate::pgn::{GameResult, GameView, PlayerName};

/// Whose variations go into a book, as moves to play. They never count as games.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Variations {
    /// Those of [repertoires](GameView::is_repertoire), and not an annotator's side lines.
    #[default]
    OfRepertoires,
    /// Every game is taken for a repertoire.
    All,
    /// No game is.
    None,
}

/// What a [`Builder`] has done with the games that it was given.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Counts {
    /// The games that were taken.
    pub taken: u64,
    /// Those of them that were taken as repertoires.
    pub repertoires: u64,
    /// Those of them whose variations were left out.
    pub with_side_lines: u64,
    /// The games that were skipped for having no result.
    pub without_result: u64,
    /// The games that were skipped for a rating that is missing or not understood.
    pub without_rating: u64,
    /// The games that were skipped for their players' names or ratings.
    pub of_other_players: u64,
}

/// Counts the moves of games by position, so that transpositions merge. Set the filters before adding games.
///
/// A game with a result counts its main line as played. A repertoire gives all its moves, but for those marked `?` or
/// `??`, the weight of a draw.
///
/// ```
/// use gambol_board::Position;
/// use gambol_formats::{book::Builder, pgn::Reader};
///
/// let mut builder = Builder::new().least_games(1);
/// let mut games = Reader::new(&b"1. e4 e5 1-0\n\n1. d4 d5 1-0"[..]);
/// while let Some(game) = games.next_view() {
///     builder.add(&game?);
/// }
/// assert_eq!(builder.build().probe(&Position::start()).len(), 2);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Builder {
    plies: usize,
    least_games: u32,
    color: Option<Color>,
    player: Option<PlayerName>,
    least_rating: u32,
    variations: Variations,
    tally: Tally,
    counts: Counts,
}

impl Builder {
    /// A builder that takes both sides' first ten moves of every game with a result, and of every repertoire.
    pub fn new() -> Self {
        Self {
            plies: 20,
            least_games: 1,
            color: None,
            player: None,
            least_rating: 0,
            variations: Variations::default(),
            tally: Tally::default(),
            counts: Counts::default(),
        }
    }

    /// How many plies of each game to take.
    pub fn plies(self, plies: usize) -> Self {
        Self { plies, ..self }
    }

    /// Leaves out the moves that fewer games and repertoires have.
    pub fn least_games(self, least_games: u32) -> Self {
        Self { least_games, ..self }
    }

    /// Takes only this side's moves.
    pub fn color(self, color: Color) -> Self {
        Self { color: Some(color), ..self }
    }

    /// Takes only the moves of this player, as [`PlayerName`] matches names.
    pub fn player(self, name: &str) -> Self {
        Self { player: Some(PlayerName::new(name)), ..self }
    }

    /// Takes only the moves of players whose rating is at least this.
    pub fn least_rating(self, least_rating: u32) -> Self {
        Self { least_rating, ..self }
    }

    /// Whose variations to take.
    pub fn variations(self, variations: Variations) -> Self {
        Self { variations, ..self }
    }

    /// Takes in a game, and tells whether it was of use. The [counts](Self::counts) say why not.
    pub fn add(&mut self, game: &GameView) -> bool {
        let wanted = Color::ALL.map(|side| self.wants(game, side));
        if wanted == [false; 2] {
            let is_unrated = |side| self.wants_player(game, side) && game.header().rating(side).is_none();
            if Color::ALL.into_iter().any(is_unrated) {
                self.counts.without_rating += 1;
            } else {
                self.counts.of_other_players += 1;
            }
            return false;
        }
        let has_result = game.result() != GameResult::Unknown;
        let is_repertoire = match self.variations {
            Variations::OfRepertoires => (!has_result || game.has_variations()) && game.is_repertoire(),
            Variations::All => !has_result || game.has_variations(),
            Variations::None => false,
        };
        if !has_result && !is_repertoire {
            self.counts.without_result += 1;
            return false;
        }
        if has_result {
            self.add_main_line(game, wanted);
        }
        if is_repertoire {
            self.add_repertoire(game, wanted, has_result);
        }
        self.counts.taken += 1;
        self.counts.repertoires += u64::from(is_repertoire);
        self.counts.with_side_lines += u64::from(!is_repertoire && game.has_variations());
        true
    }

    /// What has become of the games so far.
    pub const fn counts(&self) -> Counts {
        self.counts
    }

    fn add_main_line(&mut self, game: &GameView, wanted: [bool; 2]) {
        let mut position = game.start().clone();
        // A move that is repeated is still one game's.
        let mut repeatable = Vec::new();
        for (ply, mv) in game.moves().take(self.plies).take_while(|&mv| mv != Move::NULL).enumerate() {
            if position.halfmove_clock() == 0 {
                repeatable.clear();
            }
            if wanted[position.side_to_move().index()] && !repeatable.contains(&(position.key(), mv)) {
                repeatable.push((position.key(), mv));
                self.tally.count(&position, mv, Statistics::of_game(game.result(), game.plies() - ply - 1));
            }
            position.play_unchecked(mv);
        }
    }

    fn add_repertoire(&mut self, game: &GameView, wanted: [bool; 2], has_main_line: bool) {
        let mut seen = HashSet::new();
        game.for_each_move(|found| {
            let is_wanted =
                found.ply < self.plies && wanted[found.position.side_to_move().index()] && !found.is_mistake;
            let is_counted = has_main_line && !found.is_variation;
            if is_wanted && seen.insert((found.position.key(), found.mv)) && !is_counted {
                self.tally.count(found.position, found.mv, Statistics::OF_REPERTOIRE);
            }
        });
    }

    fn wants(&self, game: &GameView, side: Color) -> bool {
        let is_rated = || game.header().rating(side).is_some_and(|rating| rating >= self.least_rating);
        self.wants_player(game, side) && (self.least_rating == 0 || is_rated())
    }

    fn wants_player(&self, game: &GameView, side: Color) -> bool {
        let is_named = |name: &PlayerName| game.header().player(side).is_some_and(|player| name.matches(&player));
        self.color.is_none_or(|color| color == side) && self.player.as_ref().is_none_or(is_named)
    }

    fn kept(&self) -> impl Iterator<Item = Node> {
        self.tally.nodes(self.least_games)
    }

    /// How many positions the book has.
    pub fn positions(&self) -> usize {
        self.kept().count()
    }

    /// The book, as if it had been written as text and read again.
    pub fn build(&self) -> Book {
        Book::from_text(self.to_text().as_bytes())
    }

    /// The book in Belofte's text format.
    pub fn to_text(&self) -> String {
        self.kept().map(paragraph).collect()
    }

    /// The book in Polyglot's format. A move that only ever lost is left out.
    pub fn to_polyglot(&self) -> Vec<u8> {
        let entries = self.kept().flat_map(|Node { position, polyglot_key, moves }| {
            let weighted = moves.into_iter().map(|(mv, sum)| (mv.pack(), sum.half_points(position.side_to_move())));
            polyglot::entries(polyglot_key, &weighted.collect::<Vec<_>>())
        });
        polyglot::write(entries.collect())
    }

    /// Writes the [text](Self::to_text) without holding all of it in memory.
    ///
    /// # Errors
    /// If the output fails.
    pub fn write_text(&self, mut output: impl Write) -> io::Result<()> {
        self.kept().try_for_each(|node| output.write_all(paragraph(node).as_bytes()))
    }
}

/// The most played move comes first.
fn paragraph(Node { position, mut moves, .. }: Node) -> String {
    moves.sort_by_key(|(_, sum)| std::cmp::Reverse(sum.played));
    let lines = moves.into_iter().map(|(mv, statistics)| {
        let [played, white, black, draws, later] = statistics.to_array();
        format!("{} {played} {white} {black} {draws} {later}\n", position.san(mv))
    });
    format!("{}\n{}\n", position.fen_without_counters(), lines.collect::<String>())
}

impl Default for Builder {
    fn default() -> Self {
        Self::new()
    }
}
