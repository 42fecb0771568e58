//! A damaged cache changes nothing; a forged one, with the right checksum, still gives only legal moves.

#![no_main]

use std::fs;
use std::sync::LazyLock;

use gambol_board::Position;
use gambol_formats::book::Book;
use tempfile::TempDir;

const TEXT: &[u8] = include_bytes!("../../crates/cli/tests/samples/openings.book");

/// A folder with the book, and its sound cache.
static SOUND: LazyLock<(TempDir, Vec<u8>)> = LazyLock::new(|| {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("a.book"), TEXT).unwrap();
    Book::open(folder.path().join("a.book")).unwrap();
    let cache = fs::read(folder.path().join("a.book.cache")).unwrap();
    (folder, cache)
});

libfuzzer_sys::fuzz_target!(|input: (bool, u16, Vec<(u16, u8)>)| {
    let ((is_forged, lost, changes), (folder, sound)) = (input, &*SOUND);
    let (contents, checksum) = sound.split_last_chunk().unwrap();
    let mut cache = contents.to_vec();
    for (place, byte) in changes {
        cache[usize::from(place) % contents.len()] = byte;
    }
    cache.truncate(contents.len().saturating_sub(lost.into()));
    cache.extend(if is_forged { crc32fast::hash(&cache).to_le_bytes() } else { *checksum });
    fs::write(folder.path().join("a.book.cache"), cache).unwrap();

    let (book, start) = (Book::open(folder.path().join("a.book")).unwrap(), Position::start());
    gambol_fuzz::check_book(&book);
    assert!(is_forged || book.probe(&start) == Book::from_text(TEXT).probe(&start));
});
