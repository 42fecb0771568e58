//! An endless supply of openings, no two alike.

use std::collections::HashSet;

use fastrand::Rng;
use gambol_engine::{Game, Position};

/// Without a book, every opening has this many random plies.
const RANDOM_PLIES: usize = 6;
/// After so many repeats in a row, the book can give nothing new.
const ATTEMPTS: usize = 1000;

/// The book in a random order. When it runs out, its positions return with random moves added.
pub(crate) struct Openings<'a> {
    book: Vec<&'a Position>,
    /// Where nothing comes from a book.
    start: Position,
    drawn: usize,
    seen: HashSet<u64>,
    random: Rng,
}

impl<'a> Openings<'a> {
    pub fn new(book: &'a [Position], seed: u64) -> Self {
        let mut random = Rng::with_seed(seed);
        let mut book: Vec<_> = book.iter().collect();
        random.shuffle(&mut book);
        Self { book, start: Position::start(), drawn: 0, seen: HashSet::new(), random }
    }

    fn draw(&mut self, attempt: usize) -> Option<Position> {
        let (position, plies) = match self.book.len() {
            0 => (&self.start, RANDOM_PLIES),
            size if self.drawn < size => (self.book[self.drawn], 0),
            size => (self.book[self.drawn % size], 2 + 2 * (attempt / 100)),
        };
        self.drawn += 1;
        let mut position = position.clone();
        for _ in 0..plies {
            let mut moves = position.legal_moves();
            moves.retain(|mv| position.exchange_at_least(mv, 0));
            position.play_unchecked(self.random.choice(moves)?);
        }
        let game = Game::new(position.clone());
        let is_over = game.outcome().is_some() || game.claimable_draw().is_some();
        (!is_over && self.seen.insert(position.key())).then_some(position)
    }
}

impl Iterator for Openings<'_> {
    type Item = Position;

    fn next(&mut self) -> Option<Position> {
        // However many repeats the book has, all of it is used.
        while self.drawn < self.book.len() {
            if let Some(position) = self.draw(0) {
                return Some(position);
            }
        }
        (0..ATTEMPTS).find_map(|attempt| self.draw(attempt))
    }
}

#[test]
fn a_short_book_never_gives_an_opening_twice() {
    let book = vec![Position::start(); 2];
    let keys: HashSet<_> = Openings::new(&book, 1).take(2000).map(|position| position.key()).collect();
    assert!(keys.len() == 2000 && keys.contains(&Position::start().key()));
}
