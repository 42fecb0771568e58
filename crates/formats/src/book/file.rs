//! Opening a book's file, of whatever kind.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use super::polyglot::Polyglot;
use super::{Book, Kind, cache, looks_like_polyglot, text};
use crate::pgn::looks_like_pgn;
use crate::text::is_binary;
use crate::{Encoding, ErrorKind, decompress};

impl Book {
    /// Reads a book of any kind, compressed or not. The contents tell the kind. It needs the feature `compression`.
    ///
    /// A text book is read from its cache, the same name with `.cache` added, if that matches the text. If not, the
    /// cache is written afresh where the folder allows it.
    ///
    /// # Errors
    /// If the file cannot be read, or is a damaged Polyglot book, or has faults and no move. Bad lines and games in
    /// a book that has some use are its [`faults`](Self::faults).
    pub fn open(path: impl AsRef<Path>) -> io::Result<Self> {
        Self::open_encoded(path, Encoding::default())
    }

    /// As [`open`](Self::open), for a text in this encoding.
    ///
    /// # Errors
    /// As [`open`](Self::open).
    pub fn open_encoded(path: impl AsRef<Path>, encoding: Encoding) -> io::Result<Self> {
        let path = path.as_ref();
        let has_extension = |wanted| path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(wanted));
        let mut input = decompress(File::open(path)?)?;
        let mut start = Vec::new();
        input.by_ref().take(64 << 10).read_to_end(&mut start)?;
        let mut input = start.chain(input);

        let is_text_book = text::positions(&start).next().is_some();
        let is_pgn = looks_like_pgn(&start) || (has_extension("pgn") && !is_text_book);
        let is_damaged_polyglot = !is_text_book && !is_pgn && (has_extension("bin") || is_binary(&start));
        let mut bytes = Vec::new();
        let mut book = if looks_like_polyglot(&start) || is_damaged_polyglot {
            input.read_to_end(&mut bytes)?;
            Self::new(Kind::Polyglot(Polyglot::read(bytes)?), Vec::new())
        } else if is_pgn {
            Self::from_pgn(encoding.decode(input))
        } else {
            encoding.decode(input).read_to_end(&mut bytes)?;
            let (table, faults) = cache::read_through(path, &bytes);
            Self::new(Kind::Text(table, bytes), faults)
        };
        match book.faults.pop_if(|fault| fault.kind() == ErrorKind::Io) {
            Some(unread) => Err(invalid(&unread)),
            None if book.is_empty() && !book.faults.is_empty() => Err(invalid(&book.faults[0])),
            None => Ok(book),
        }
    }
}

fn invalid(fault: &crate::Error) -> io::Error {
    io::Error::new(io::ErrorKind::InvalidData, format!("line {fault}"))
}
