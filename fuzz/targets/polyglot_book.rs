//! Any bytes are refused, or make a book that gives only legal moves.

#![no_main]

use gambol_formats::book::Book;
use gambol_fuzz::{check_book, check_message};

libfuzzer_sys::fuzz_target!(
    |data: &[u8]| Book::from_polyglot(data).map_or_else(check_message, |book| check_book(&book))
);
