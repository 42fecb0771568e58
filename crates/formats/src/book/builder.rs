//! Making a book from games.

use std::io;
use std::path::Path;

use gambol_board::{Color, Move};

use super::tally::{Node, Tally};
use super::{Book, polyglot};
use crate::pgn::{GameResult, GameView, PlayerName};
use crate::{FileKind, Output};

/// Counts the moves of games by position, so that transpositions merge. Set the filters before adding games.
///
/// ```
/// use gambol_board::Position;
/// use gambol_formats::{book::Builder, pgn::Reader};
///
/// let (mut builder, mut games) = (Builder::new().least_games(1), Reader::new(&b"1. e4 e5 1-0\n\n1. d4 d5 1-0"[..]));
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
    tally: Tally,
}

impl Builder {
    /// A builder that takes both sides' first ten moves of every game with a result.
    pub fn new() -> Self {
        Self { plies: 20, least_games: 1, color: None, player: None, least_rating: 0, tally: Tally::default() }
    }

    /// How many plies of each game to take.
    pub fn plies(self, plies: usize) -> Self {
        Self { plies, ..self }
    }

    /// Leaves out the moves that were played less often.
    pub fn least_games(self, least_games: u32) -> Self {
        Self { least_games, ..self }
    }

    /// Takes only this side's moves.
    pub fn color(self, color: Color) -> Self {
        Self { color: Some(color), ..self }
    }

    /// Takes only the moves of this player, as [`GameView::is_played_by`] matches names.
    pub fn player(self, name: &str) -> Self {
        Self { player: Some(PlayerName::new(name)), ..self }
    }

    /// Takes only the moves of players whose Elo tag is at least this.
    pub fn least_rating(self, least_rating: u32) -> Self {
        Self { least_rating, ..self }
    }

    /// Counts a game, and tells whether it has a result and a player that the filters let through.
    pub fn add(&mut self, game: &GameView) -> bool {
        let wanted = Color::ALL.map(|side| self.wants(game, side));
        if game.result() == GameResult::Unknown || wanted == [false; 2] {
            return false;
        }
        let mut position = game.start().clone();
        for (ply, mv) in game.moves().take(self.plies).take_while(|&mv| mv != Move::NULL).enumerate() {
            if wanted[position.side_to_move().index()] {
                self.tally.count(&position, mv, game.result(), game.plies() - ply - 1);
            }
            position.play_unchecked(mv);
        }
        true
    }

    fn wants(&self, game: &GameView, side: Color) -> bool {
        self.color.is_none_or(|color| color == side)
            && self.player.as_ref().is_none_or(|name| game.header().is_played_by(side, name))
            && game.header().rating(side).unwrap_or(0) >= self.least_rating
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

    /// Replaces a file with the book, atomically: in Polyglot's format if the name ends in `.bin`, else as text.
    ///
    /// # Errors
    /// If the file cannot be written, or holds something else, or holds a book and this one is empty. The old file is
    /// then untouched.
    pub fn save(&self, path: impl AsRef<Path>) -> io::Result<()> {
        let is_polyglot = path.as_ref().extension().is_some_and(|extension| extension.eq_ignore_ascii_case("bin"));
        let output = Output::new(path.as_ref(), FileKind::Book)?;
        if is_polyglot {
            output.write(self.to_polyglot())
        } else if self.kept().next().is_none() {
            output.write("")
        } else {
            output.write_with(|file| self.kept().try_for_each(|node| file.write_all(paragraph(node).as_bytes())))
        }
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
