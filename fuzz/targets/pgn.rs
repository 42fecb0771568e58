//! Every game that is read can be replayed, and is written so that its moves read back and a second writing is the same.

#![no_main]

use gambol_formats::pgn::Reader;
use gambol_fuzz::check_message;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    for game in Reader::new(data).filter_map(|game| game.map_err(check_message).ok()) {
        let written = game.to_string();
        assert!(!written.contains(|c: char| c.is_control() && c != '\n'), "{written:?}");
        let [Ok(read)] = &Reader::new(written.as_bytes()).collect::<Vec<_>>()[..] else { panic!("{written}") };
        assert_eq!((read.replay().unwrap(), read.result()), (game.replay().unwrap(), game.result()), "{written}");
        assert_eq!(read.to_string(), written);
    }
});
