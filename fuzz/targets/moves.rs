//! In each notation, any text is refused or names a legal move, and every legal move reads back as written.

#![no_main]

use arbitrary::Unstructured;
use gambol_board::{Letters, Move, Notation};
use gambol_fuzz::{check_message, position};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    // The text comes first, so that mutations of it leave the position alone.
    let Some(end) = data.iter().position(|&byte| byte == b'\n') else { return };
    let (text, mut bytes) = (&data[..end], Unstructured::new(&data[end + 1..]));
    let (Ok(&letters), Some(position)) = (bytes.choose(Letters::ALL), position(&mut bytes)) else { return };
    let sample = bytes.choose(&position.legal_moves()).ok().copied();
    for notation in Notation::ALL.iter().map(|notation| notation.with_letters(letters)) {
        let read = position.parse_move_in(text, notation).map_err(check_message).ok();
        for mv in read.into_iter().chain(sample).filter(|&mv| mv != Move::NULL) {
            assert!(position.is_legal(mv));
            assert_eq!(position.parse_move_in(position.write_move(mv, notation), notation), Ok(mv), "{position}");
        }
    }
});
