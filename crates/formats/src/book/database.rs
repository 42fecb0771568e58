//! A PGN database as a book, in the manner of bishbosh.

use std::collections::{HashSet, TryReserveError};
use std::io::{self, Read};
use std::sync::{Arc, OnceLock};

use gambol_board::{Move, PackedPosition, Position};

use super::outline::Outline;
use super::{BookMove, Match, Statistics, either_way, note_fault};
use crate::pgn::{GameResult, GameView, Reader};
use crate::text::{head, on_one_line};
use crate::{Encoding, Error};

const MOST_NAMES: usize = 3;
/// So many fit the second-level cache. Longer chains cost a probe only microseconds.
const CHAINS: usize = 1 << 17;

/// A position in a game, with the move played there; the last position has the null move. Its outline finds it, and
/// playing the game again confirms it.
#[derive(Clone, Copy)]
struct Ply {
    check: u16,
    mv: Move,
    /// The ply before it in its chain, counted from 1.
    earlier: u32,
}

struct Game {
    first_ply: u32,
    /// None for a move from a repertoire's variation, which is kept as a game of one ply.
    result: Option<GameResult>,
    /// If it is not the usual one.
    start: Option<Box<PackedPosition>>,
    name: Box<str>,
}

/// A game's visit to a position.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Visit {
    mv: Move,
    game: usize,
    later_moves: usize,
}

pub(super) struct Database {
    plies: Vec<Ply>,
    /// The last ply of each chain.
    chains: Vec<u32>,
    games: Vec<Game>,
    usual_start: Position,
    pub guessed_encoding: Arc<OnceLock<Encoding>>,
}

fn chain_and_check(outline: Outline) -> (usize, u16) {
    let key = outline.key();
    (key as usize % CHAINS, (key >> 48) as u16)
}

impl Database {
    pub fn read(input: impl Read) -> (Self, Vec<Error>) {
        let guessed_encoding = Arc::new(OnceLock::new());
        let first_guess = Arc::clone(&guessed_encoding);
        let mut reader = Reader::new(input).on_guess(move |guess| _ = first_guess.set(guess));
        let mut faults = Vec::new();
        let mut database = Self {
            plies: Vec::new(),
            chains: vec![0; CHAINS],
            games: Vec::new(),
            usual_start: Position::start(),
            guessed_encoding,
        };
        while let Some(game) = reader.next_view() {
            match game {
                Err(fault) => note_fault(&mut faults, fault),
                Ok(game) if database.add(&game).is_err() => {
                    faults = vec![Error::on_line(game.line(), io::Error::from(io::ErrorKind::OutOfMemory).into())];
                    database.plies = Vec::new();
                    database.games = Vec::new();
                    database.chains.fill(0);
                    break;
                }
                Ok(_) => {}
            }
        }
        (database, faults)
    }

    fn add(&mut self, view: &GameView) -> Result<(), TryReserveError> {
        let name = name(view);
        self.plies.try_reserve(view.plies() + 1)?;
        let mut added = self.add_line(view.start(), view.moves(), Some(view.result()), &name);
        if view.has_variations() && view.is_repertoire() {
            let mut seen = HashSet::new();
            view.for_each_move(|found| {
                let is_new = seen.insert((found.position.key(), found.mv));
                if is_new && found.is_variation && !found.is_mistake && added.is_ok() {
                    added = self.add_line(found.position, std::iter::once(found.mv), None, &name);
                }
            });
        }
        added
    }

    fn add_line(
        &mut self,
        start: &Position,
        moves: impl Iterator<Item = Move>,
        result: Option<GameResult>,
        name: &str,
    ) -> Result<(), TryReserveError> {
        self.plies.try_reserve(2)?;
        self.games.try_reserve(1)?;
        let first = self.plies.len();
        let mut outline = Outline::of(start);
        let start = (*start != self.usual_start).then(|| Box::new(start.pack()));
        self.games.push(Game { first_ply: first as u32, result, start, name: name.into() });
        for mv in moves.chain([Move::NULL]) {
            let (chain, check) = chain_and_check(outline);
            self.plies.push(Ply { check, mv, earlier: chain as u32 });
            if mv == Move::NULL {
                break;
            }
            outline = outline.after(mv);
        }
        // In a loop of their own, the waits for the chains overlap.
        for (ply, number) in self.plies[first..].iter_mut().zip(first as u32 + 1..) {
            ply.earlier = std::mem::replace(&mut self.chains[ply.earlier as usize], number);
        }
        Ok(())
    }

    pub const fn is_empty(&self) -> bool {
        self.plies.is_empty()
    }

    /// Each position once.
    pub fn positions(&self) -> impl Iterator<Item = Position> {
        let mut seen = HashSet::new();
        let positions = (0..self.games.len()).flat_map(|game| {
            let moves = self.plies_of(game).iter().map(|ply| ply.mv).filter(|&mv| mv != Move::NULL);
            moves.scan(self.start_of(game), |position, mv| Some(std::mem::replace(position, position.after(mv))))
        });
        positions.filter(move |position| seen.insert(position.key()))
    }

    fn plies_of(&self, game: usize) -> &[Ply] {
        let end = self.games.get(game + 1).map_or(self.plies.len(), |next| next.first_ply as usize);
        &self.plies[self.games[game].first_ply as usize..end]
    }

    fn start_of(&self, game: usize) -> Position {
        self.games[game]
            .start
            .as_ref()
            .and_then(|start| start.unpack().ok())
            .unwrap_or_else(|| self.usual_start.clone())
    }

    pub fn probe(&self, position: &Position) -> Vec<BookMove> {
        let mut moves = either_way(position, |position| self.played_in(position));
        if moves.is_empty() {
            moves.extend(position.legal_moves().into_iter().filter_map(|mv| self.joining(position, mv)));
            moves.retain(|joining| !passes_over_better(position, joining.mv));
        }
        let wins = |known: &BookMove| known.statistics.unwrap_or_default().wins(position.side_to_move());
        if moves.iter().any(|known| wins(known) > 0) {
            for known in &mut moves {
                known.weight = wins(known) + u64::from(known.statistics.unwrap_or_default().repertoires);
            }
        }
        moves
    }

    /// By move, and each move once for a game.
    fn visits(&self, position: &Position) -> Vec<Visit> {
        let (chain, check) = chain_and_check(Outline::of(position));
        let places = std::iter::successors(self.chains[chain].checked_sub(1), |&place| {
            self.plies[place as usize].earlier.checked_sub(1)
        });
        let confirm = |place: u32| {
            let game = self.games.partition_point(|game| game.first_ply <= place) - 1;
            let (before, after) = self.plies_of(game).split_at((place - self.games[game].first_ply) as usize);
            let mut reached = self.start_of(game);
            for ply in before {
                reached.play_unchecked(ply.mv);
            }
            (reached.key() == position.key()).then(|| Visit {
                mv: after[0].mv,
                game,
                later_moves: after.len().saturating_sub(2),
            })
        };
        let mut visits: Vec<_> =
            places.filter(|&place| self.plies[place as usize].check == check).filter_map(confirm).collect();
        visits.sort_unstable();
        visits.dedup_by_key(|visit| (visit.mv, visit.game));
        visits
    }

    fn played_in(&self, position: &Position) -> Vec<BookMove> {
        self.visits(position)
            .chunk_by(|a, b| a.mv == b.mv)
            .filter(|visits| position.is_legal(visits[0].mv))
            .map(|visits| self.summary(visits[0].mv, visits))
            .collect()
    }

    fn joining(&self, position: &Position, mv: Move) -> Option<BookMove> {
        let reached = |position: &Position| match &self.visits(position)[..] {
            [] => Vec::new(),
            visits => vec![self.summary(mv, visits)],
        };
        Some(BookMove { mv, found: Match::Joining, ..either_way(&position.after(mv), reached).pop()? })
    }

    fn summary(&self, mv: Move, visits: &[Visit]) -> BookMove {
        let mut statistics = Statistics::default();
        let mut names = Vec::new();
        for visit in visits {
            let Game { name, result, .. } = &self.games[visit.game];
            statistics +=
                result.map_or(Statistics::OF_REPERTOIRE, |result| Statistics::of_game(result, visit.later_moves));
            if names.len() < MOST_NAMES {
                names.extend(Some(on_one_line(name)).filter(|name| !names.contains(name)));
            }
        }
        let weight = u64::from(statistics.played) + u64::from(statistics.repertoires);
        BookMove { mv, weight, statistics: Some(statistics), found: Match::Direct, names }
    }
}

/// Whether another move mates or wins more material. The opponent's new move order may have left something hanging.
fn passes_over_better(position: &Position, joining: Move) -> bool {
    let gain = position.exchange_value(joining).max(0);
    let is_better = |mv| position.exchange_value(mv) > gain || position.after(mv).is_checkmate();
    position.legal_moves().into_iter().any(|mv| mv != joining && is_better(mv))
}

/// The players, the event and the year, then the opening, as far as the tags have them.
fn name(game: &GameView) -> String {
    let parts: [(&[&str], &str); 4] =
        [(&["White", "Black"], " - "), (&["Event"], ""), (&["Date"], ""), (&["ECO", "Opening", "Variation"], " ")];
    let mut name = String::with_capacity(128);
    for (tags, between) in parts {
        let mut separator = if name.is_empty() { "" } else { ", " };
        for &tag in tags {
            if let Some(value) = game.tag(tag).filter(|value| !value.trim().is_empty() && !value.starts_with('?')) {
                name.extend([separator, if tag == "Date" { head(&value, 4) } else { &value }]);
                separator = between;
            }
        }
    }
    if name.is_empty() { format!("game {}", game.number()) } else { head(&name, 200).to_owned() }
}
