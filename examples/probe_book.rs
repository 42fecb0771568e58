//! Follows a book of any kind until it runs out: `cargo run --release --example probe_book BOOK`.

use gambol::Position;
use gambol::book::Book;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let book = Book::open(std::env::args().nth(1).ok_or("name a text book, a Polyglot book or a PGN file")?)?;
    let mut position = Position::start();
    for seed in 0..40 {
        let Some(mv) = book.choose(&position, seed) else { break };
        println!("{:6} of {} known", position.san(mv), book.probe(&position).len());
        position.play(mv)?;
    }
    Ok(())
}
