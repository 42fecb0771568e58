//! Any text makes a book that gives only legal moves.

#![no_main]

use gambol_formats::book::Book;

libfuzzer_sys::fuzz_target!(|data: &[u8]| gambol_fuzz::check_book(&Book::from_text(data)));
