//! A PGN database as a book, in the manner of bishbosh.

use std::io::Read;

use gambol_board::{Move, Position};

use super::statistics::with_key;
use super::{BookMove, Match, Statistics, either_way, note_fault};
use crate::Error;
use crate::pgn::{GameResult, GameView, Reader};
use crate::text::on_one_line;

const MOST_NAMES: usize = 3;

/// A position in a game, with the move played there; the last position has the null move.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Visit {
    key: u64,
    mv: Move,
    game: u32,
    later_moves: u16,
}

pub(super) struct Database {
    visits: Vec<Visit>,
    games: Vec<(String, GameResult)>,
}

impl Database {
    pub fn read(input: impl Read) -> (Self, Vec<Error>) {
        let (mut reader, mut faults) = (Reader::new(input), Vec::new());
        let mut database = Self { visits: Vec::new(), games: Vec::new() };
        while let Some(game) = reader.next_view() {
            game.map_or_else(|fault| note_fault(&mut faults, fault), |game| database.add(&game));
        }
        database.visits.sort_unstable();
        database.visits.dedup_by_key(|visit| (visit.key, visit.mv, visit.game));
        (database, faults)
    }

    fn add(&mut self, view: &GameView) {
        let (mut position, game) = (view.start().clone(), self.games.len() as u32);
        for (ply, mv) in view.moves().chain([Move::NULL]).enumerate() {
            let later_moves = view.plies().saturating_sub(ply + 1).try_into().unwrap_or(u16::MAX);
            self.visits.push(Visit { key: position.key(), mv, game, later_moves });
            if mv == Move::NULL {
                break;
            }
            position.play(mv);
        }
        self.games.push((name(view), view.result()));
    }

    pub fn is_empty(&self) -> bool {
        self.visits.is_empty()
    }

    pub fn probe(&self, position: &Position) -> Vec<BookMove> {
        let mut moves = either_way(position, |position| self.played_in(position));
        if moves.is_empty() {
            moves.extend(position.legal_moves().into_iter().filter_map(|mv| self.joining(position, mv)));
        }
        let wins = |known: &BookMove| known.statistics.unwrap_or_default().wins(position.side_to_move());
        if moves.iter().any(|known| wins(known) > 0) {
            for known in &mut moves {
                known.weight = wins(known);
            }
        }
        moves
    }

    fn visits(&self, position: &Position) -> &[Visit] {
        with_key(&self.visits, position.key(), |visit| visit.key)
    }

    fn played_in(&self, position: &Position) -> Vec<BookMove> {
        let by_move = self.visits(position).chunk_by(|a, b| a.mv == b.mv);
        by_move
            .filter(|visits| position.is_legal(visits[0].mv))
            .map(|visits| self.summary(visits[0].mv, visits))
            .collect()
    }

    fn joining(&self, position: &Position, mv: Move) -> Option<BookMove> {
        let reached = |position: &Position| match self.visits(position) {
            [] => Vec::new(),
            visits => vec![self.summary(mv, visits)],
        };
        Some(BookMove { mv, found: Match::Joining, ..either_way(&position.after(mv), reached).pop()? })
    }

    fn summary(&self, mv: Move, visits: &[Visit]) -> BookMove {
        let (mut statistics, mut names) = (Statistics::default(), Vec::new());
        for visit in visits {
            let (name, result) = &self.games[visit.game as usize];
            statistics += Statistics::of_game(*result, visit.later_moves.into());
            if names.len() < MOST_NAMES && !names.contains(name) {
                names.push(name.clone());
            }
        }
        BookMove { mv, weight: statistics.played.into(), statistics: Some(statistics), found: Match::Direct, names }
    }
}

/// The players, the event and the year, then the opening, as far as the tags have them.
fn name(game: &GameView) -> String {
    let tag = |name| game.tag(name).filter(|value| !value.trim().is_empty() && !value.starts_with('?'));
    let joined =
        |names: &[&'static str], separator| names.iter().copied().filter_map(tag).collect::<Vec<_>>().join(separator);
    let year = tag("Date").map(|date| date.chars().take(4).collect()).unwrap_or_default();
    let parts = [
        joined(&["White", "Black"], " - "),
        joined(&["Event"], ""),
        year,
        joined(&["ECO", "Opening", "Variation"], " "),
    ];
    let name = parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(", ");
    if name.is_empty() { format!("game {}", game.number()) } else { on_one_line(crate::text::head(&name, 200)) }
}
