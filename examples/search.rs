//! Embeds the search: `cargo run --release --example search [FEN]`.

use std::time::Duration;

use gambol::{Game, Limits, Position, Rebel, Searcher};

fn main() -> Result<(), gambol::FenError> {
    let position = std::env::args().nth(1).map_or(Ok(Position::start()), |fen| fen.parse())?;
    let mut searcher = Searcher::new(Rebel::new());
    let report = searcher.search(&Game::new(position.clone()), &Limits::new().move_time(Duration::from_millis(500)));
    match report.best_move() {
        Some(mv) => println!("{} {} at depth {}", position.san(mv), report.score(), report.depth()),
        None => println!("there is no legal move"),
    }
    Ok(())
}
