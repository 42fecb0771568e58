//! Positions from a file that may be EPD or PGN.

use std::io::{self, Cursor, Read};

use gambol_board::Position;

use crate::text::is_binary;
use crate::{Error, epd, pgn};

/// The positions of an EPD file, or the last position of each game in a PGN file. The contents tell which it is.
///
/// ```
/// for text in ["1. e4 e5 *", "rnbqkbnr/pppp1ppp/8/4p3/4P3/8/PPPP1PPP/RNBQKBNR w KQkq -"] {
///     let positions = gambol_formats::read_openings(text.as_bytes())?.collect::<Result<Vec<_>, _>>()?;
///     assert_eq!(positions[0].legal_moves().len(), 29);
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// If the start of the input cannot be read, or is not text. A bad record or game is an error of its own.
pub fn read_openings(mut input: impl Read) -> io::Result<impl Iterator<Item = Result<Position, Error>>> {
    let mut start = Vec::new();
    input.by_ref().take(64 << 10).read_to_end(&mut start)?;
    if is_binary(&start) {
        let cause = "it is binary, perhaps a Polyglot book; give EPD or PGN";
        return Err(io::Error::new(io::ErrorKind::InvalidData, cause));
    }
    let is_pgn = pgn::looks_like_pgn(&start) || pgn::Reader::new(&start[..]).next().is_some_and(|game| game.is_ok());
    let input = Cursor::new(start).chain(input);
    Ok(if is_pgn { Source::Games(pgn::Reader::new(input)) } else { Source::Records(epd::Reader::new(input)) })
}

enum Source<R> {
    Games(pgn::Reader<R>),
    Records(epd::Reader<R>),
}

impl<R: Read> Iterator for Source<R> {
    type Item = Result<Position, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        Some(match self {
            Self::Games(games) => games.next_view()?.map(|game| game.end().clone()),
            Self::Records(records) => records.next()?.map(|record| record.position().clone()),
        })
    }
}
