//! Making a book from games.

use std::collections::HashMap;
use std::fmt::Write;
use std::io;
use std::path::Path;

use gambol_board::{Color, Move, Position};

use super::statistics::{Entry, Table};
use super::{Book, Kind, Statistics, polyglot};
use crate::pgn::{GameResult, GameView};
use crate::{FileKind, Output};

#[derive(Clone, Debug)]
struct Node {
    position: Position,
    moves: Vec<(Move, Statistics)>,
}

/// Counts the moves of games by position, so that transpositions merge. Set the filters before adding games.
#[derive(Clone, Debug)]
#[must_use]
pub struct Builder {
    plies: usize,
    least_games: u32,
    color: Option<Color>,
    player: Option<String>,
    least_rating: u32,
    /// In the order in which they were first met.
    nodes: Vec<Node>,
    places: HashMap<u64, usize>,
}

impl Builder {
    /// A builder that takes both sides' first ten moves of every game with a result.
    pub fn new() -> Self {
        Self {
            plies: 20,
            least_games: 1,
            color: None,
            player: None,
            least_rating: 0,
            nodes: Vec::new(),
            places: HashMap::new(),
        }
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
        Self { player: Some(name.to_owned()), ..self }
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
                self.count(&position, mv, Statistics::of_game(game.result(), game.plies() - ply - 1));
            }
            position.play(mv);
        }
        true
    }

    fn wants(&self, game: &GameView, side: Color) -> bool {
        let rating = || game.tag(["WhiteElo", "BlackElo"][side.index()])?.trim().parse().ok();
        self.color.is_none_or(|color| color == side)
            && self.player.as_ref().is_none_or(|name| game.is_played_by(side, name))
            && rating().unwrap_or(0) >= self.least_rating
    }

    fn count(&mut self, position: &Position, mv: Move, statistics: Statistics) {
        let place = *self.places.entry(position.key()).or_insert_with(|| {
            self.nodes.push(Node { position: position.clone(), moves: Vec::with_capacity(1) });
            self.nodes.len() - 1
        });
        let moves = &mut self.nodes[place].moves;
        match moves.iter_mut().find(|(known, _)| *known == mv) {
            Some((_, sum)) => *sum += statistics,
            None => moves.push((mv, statistics)),
        }
    }

    /// The positions that keep a move, with those moves, the most played first.
    fn kept(&self) -> impl Iterator<Item = (&Position, Vec<(Move, Statistics)>)> {
        self.nodes.iter().filter_map(|node| {
            let mut moves: Vec<_> =
                node.moves.iter().copied().filter(|(_, sum)| sum.played >= self.least_games).collect();
            moves.sort_by_key(|(_, sum)| std::cmp::Reverse(sum.played));
            (!moves.is_empty()).then_some((&node.position, moves))
        })
    }

    /// How many positions the book has.
    pub fn positions(&self) -> usize {
        self.kept().count()
    }

    /// The book, as if it had been written as text and read again.
    pub fn build(&self) -> Book {
        let entries = self.kept().flat_map(|(position, moves)| {
            moves.into_iter().map(|(mv, statistics)| Entry { key: position.key(), mv, statistics })
        });
        Book { kind: Kind::Text(Table::new(entries.collect())), faults: Vec::new() }
    }

    /// The book in Belofte's text format.
    pub fn to_text(&self) -> String {
        let mut text = String::new();
        for (position, moves) in self.kept() {
            text.push_str(&position.fen_without_counters());
            for (mv, statistics) in moves {
                let [played, white, black, draws, later] = statistics.to_array();
                let _ = write!(text, "\n{} {played} {white} {black} {draws} {later}", position.san(mv));
            }
            text.push_str("\n\n");
        }
        text
    }

    /// The book in Polyglot's format. A move that only ever lost is left out.
    pub fn to_polyglot(&self) -> Vec<u8> {
        let mut entries = Vec::new();
        for (position, moves) in self.kept() {
            let weight = |statistics: &Statistics| statistics.half_points(position.side_to_move());
            let divisor = moves.iter().map(|(_, sum)| weight(sum).div_ceil(u16::MAX.into())).max().unwrap_or(1);
            entries.extend(moves.iter().filter(|(_, sum)| weight(sum) > 0).map(|(mv, sum)| polyglot::Entry {
                key: position.polyglot_key(),
                mv: polyglot::encode(*mv),
                weight: weight(sum).div_ceil(divisor) as u16,
            }));
        }
        polyglot::write(entries)
    }

    /// Replaces a file with the book, atomically: in Polyglot's format if the name ends in `.bin`, else as text.
    ///
    /// # Errors
    /// If the file cannot be written, or holds something else, or holds a book and this one is empty. The old file is
    /// then untouched.
    pub fn save(&self, path: impl AsRef<Path>) -> io::Result<()> {
        let is_polyglot = path.as_ref().extension().is_some_and(|extension| extension.eq_ignore_ascii_case("bin"));
        let bytes = if is_polyglot { self.to_polyglot() } else { self.to_text().into_bytes() };
        Output::new(path.as_ref(), FileKind::Book)?.write(bytes)
    }
}

impl Default for Builder {
    fn default() -> Self {
        Self::new()
    }
}
