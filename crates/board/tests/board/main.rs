//! The board through its public interface.

mod fen;
mod games;
mod notation;
mod positions;
mod properties;
mod random;
mod squares;

use gambol_board::Position;

fn position(fen: &str) -> Position {
    fen.parse().unwrap_or_else(|error| panic!("{fen}: {error}"))
}
