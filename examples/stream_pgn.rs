//! Streams a PGN file in constant memory: `cargo run --release --example stream_pgn games.pgn.zst`.

use std::collections::BTreeMap;
use std::fs::File;

use gambol::formats::decompress;
use gambol::pgn;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let path = std::env::args().nth(1).ok_or("name a PGN file")?;
    let mut reader = pgn::Reader::new(decompress(File::open(&path)?)?);
    let mut first_moves = BTreeMap::<String, u64>::new();
    while let Some(game) = reader.next_view() {
        match game {
            Ok(game) => {
                if let Some(mv) = game.moves().next() {
                    *first_moves.entry(game.start().san(mv)).or_default() += 1;
                }
            }
            Err(error) => eprintln!("{path}:{error}"),
        }
    }
    for (san, games) in first_moves {
        println!("{san:6} {games}");
    }
    Ok(())
}
