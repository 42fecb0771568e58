//! Counts the move sequences of each length from the starting position.

use gambol::{Position, perft};

fn main() {
    let start = Position::start();
    for depth in 1..=5 {
        println!("depth {depth}: {}", perft(&start, depth));
    }
}
