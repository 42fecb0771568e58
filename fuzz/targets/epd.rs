//! Every record that is read has legal moves, and reads back as written.

#![no_main]

use gambol_formats::epd::{Reader, Record};
use gambol_fuzz::check_message;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    for record in Reader::new(data).filter_map(|record| record.map_err(check_message).ok()) {
        let scored = record.points().into_iter().map(|(mv, _)| mv);
        let mut moves = record.best_moves().into_iter().chain(record.avoid_moves()).chain(scored);
        assert!(moves.all(|mv| record.position().is_legal(mv)), "{record}");
        let mut position = record.position().clone();
        record.variation().into_iter().for_each(|mv| position.play(mv).unwrap());
        check_message(&record);
        let read: Record = record.to_string().parse().unwrap_or_else(|error| panic!("{record}: {error}"));
        let meaning =
            |record: &Record| (record.best_moves(), record.variation(), record.mate_moves(), record.perft_counts());
        assert_eq!((read.position(), meaning(&read)), (record.position(), meaning(&record)), "{record}");
        assert_eq!(read.to_string(), record.to_string());
    }
});
