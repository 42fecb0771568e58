//! An endless supply of openings, no two alike.

use std::collections::HashSet;

use fastrand::Rng;
use gambol_engine::Position;

/// Without a book, every opening has this many random plies.
const RANDOM_PLIES: usize = 6;
/// After so many repeats in a row, the book can give nothing new.
const ATTEMPTS: usize = 1000;

/// The book in a random order. When it runs out, its positions return with random moves added.
pub(crate) struct Openings {
    book: Vec<Position>,
    least_plies: usize,
    drawn: usize,
    seen: HashSet<u64>,
    random: Rng,
}

impl Openings {
    pub fn new(mut book: Vec<Position>, seed: u64) -> Self {
        let (mut random, least_plies) = (Rng::with_seed(seed), if book.is_empty() { RANDOM_PLIES } else { 0 });
        book.resize(book.len().max(1), Position::start());
        random.shuffle(&mut book);
        Self { book, least_plies, drawn: 0, seen: HashSet::new(), random }
    }
}

impl Iterator for Openings {
    type Item = Position;

    fn next(&mut self) -> Option<Position> {
        (0..ATTEMPTS).find_map(|attempt| {
            let mut position = self.book[self.drawn % self.book.len()].clone();
            let extra_plies = if self.drawn < self.book.len() { 0 } else { 2 + 2 * (attempt / 100) };
            self.drawn += 1;
            for _ in 0..self.least_plies.max(extra_plies) {
                let mut moves = position.legal_moves();
                moves.retain(|mv| position.exchange_at_least(mv, 0));
                position.play_unchecked(self.random.choice(moves)?);
            }
            (position.count_moves() > 0 && self.seen.insert(position.key())).then_some(position)
        })
    }
}

#[test]
fn a_short_book_never_gives_an_opening_twice() {
    let keys: HashSet<_> =
        Openings::new(vec![Position::start(); 2], 1).take(2000).map(|position| position.key()).collect();
    assert!(keys.len() == 2000 && keys.contains(&Position::start().key()));
}
