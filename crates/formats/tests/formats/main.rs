//! The readers and writers through their public interface.

mod books;
mod epd;
mod pgn_collections;
mod pgn_limits;
mod pgn_reading;
mod pgn_searching;
mod pgn_writing;

use gambol_board::Position;
use proptest::test_runner::{Config, RngSeed};

fn config(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

fn after(moves: &str) -> Position {
    moves
        .split_whitespace()
        .fold(Position::start(), |position, text| position.after(position.parse_move(text).unwrap()))
}
