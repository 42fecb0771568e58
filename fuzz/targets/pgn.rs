//! Every game that is read can be replayed, and is written so that its moves read back and a second writing is the same.
//! It is a copy of itself, and no name, date or rating upsets a filter.

#![no_main]

use gambol_formats::pgn::{Filter, Identity, Reader, Unique};
use gambol_fuzz::check_message;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    for game in Reader::new(data).filter_map(|game| game.map_err(check_message).ok()) {
        let written = game.to_string();
        assert!(!written.contains(|c: char| c.is_control() && c != '\n'), "{written:?}");
        let [Ok(read)] = &Reader::new(written.as_bytes()).collect::<Vec<_>>()[..] else { panic!("{written}") };
        assert_eq!((read.replay().unwrap(), read.result()), (game.replay().unwrap(), game.result()), "{written}");
        assert_eq!(read.to_string(), written);

        let mut unique = Unique::new();
        assert_eq!([(); 2].map(|()| unique.add(Identity::of(&game), ())), [0, 0], "{written}");
    }
    let filter = Filter::new().player("Tal, M").since("1960".parse().unwrap()).least_rating(2000);
    assert!(Reader::new(data).with_filter(filter).count() <= data.len());
});
