//! Shows another engine's three best lines as they come, and stops it after a second.
//!
//! `cargo run --example analyse -- stockfish "FEN"`, or `cecp:crafty` for the other protocol.

use std::error::Error;
use std::time::{Duration, Instant};

use gambol_arena::{Bound, Limits, Process, Update};
use gambol_engine::Game;
use gambol_engine::board::Notation;
use gambol_engine::text::numbered;

fn main() -> Result<(), Box<dyn Error>> {
    let mut arguments = std::env::args().skip(1);
    let command = arguments.next().ok_or("name an engine")?;
    let game = Game::new(arguments.next().map(|fen| fen.parse()).transpose()?.unwrap_or_default());

    let mut engine = match command.strip_prefix("cecp:") {
        Some(command) => Process::cecp(command)?,
        None => Process::uci(&command)?,
    };
    println!("{} has {} options", engine.name(), engine.options().len());
    let has_variations = engine.options().iter().any(|option| option.name == "MultiPV");

    let mut search = engine.go(&game, Limits::new().variations(if has_variations { 3 } else { 1 }))?;
    let deadline = Instant::now() + Duration::from_secs(1);
    while let Update::Variation(line) = search.wait(deadline.saturating_duration_since(Instant::now()))? {
        let sign = match line.bound {
            Bound::Exact => "=",
            Bound::Lower => ">=",
            Bound::Upper => "<=",
        };
        let moves = numbered(game.position(), line.moves, Notation::SAN);
        println!("depth {} #{} {sign} {} {moves}", line.depth.unwrap_or(0), line.rank, line.score);
    }
    search.stop();

    let answer = search.finish(Duration::from_secs(1))?;
    let best = answer.best_move().ok_or("the engine has no move")?;
    println!("best: {}", game.position().san(best));
    Ok(())
}
