//! A FEN is refused with a reason, or gives a position that can be written, read again and played in.

#![no_main]

use gambol_board::{Position, Setup};
use gambol_fuzz::check_message;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Ok(position) = text.parse::<Position>().map_err(check_message) else { return };
    for written in [position.to_string(), position.shredder_fen()] {
        let read: Position = written.parse().unwrap();
        assert_eq!((&read, read.key()), (&position, position.key()));
    }
    assert_eq!(Position::try_from(&Setup::from(&position)).as_ref(), Ok(&position));
    assert_eq!(position.color_flipped().count_moves(), position.legal_moves().len());
});
