//! Games serve as a book, and the books built from them read back as they were built.

#![no_main]

use gambol_formats::book::{Book, Builder};
use gambol_formats::pgn::Reader;
use gambol_fuzz::check_book;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    check_book(&Book::from_pgn(data));
    let (mut games, mut builder, mut starts) = (Reader::new(data), Builder::new(), Vec::new());
    while let Some(game) = games.next_view() {
        starts.extend(game.ok().filter(|game| builder.add(game)).map(|game| game.start().clone()));
    }
    let (built, text) = (builder.build(), Book::from_text(builder.to_text().as_bytes()));
    let polyglot = Book::from_polyglot(&builder.to_polyglot()).unwrap();
    assert!(text.faults().is_empty(), "{:?}", text.faults());
    for start in starts {
        assert_eq!(text.probe(&start), built.probe(&start));
        assert!(polyglot.probe(&start).iter().all(|known| start.is_legal(known.mv)));
    }
});
