//! Extended Position Description: test suites, perft counts and labelled positions.
//!
//! ```
//! use gambol_formats::epd::Reader;
//!
//! for record in Reader::new(&br#"6k1/5ppp/8/8/8/8/8/R3K3 w - - bm Ra8#; id "back rank"; mine 7;"#[..]) {
//!     let record = record?;
//!     assert_eq!(record.id(), Some("back rank"));
//!     assert_eq!(record.position().san(record.best_moves()[0]), "Ra8#");
//!     assert_eq!(record.operand("mine"), Some("7"));
//! }
//! # Ok::<(), gambol_formats::Error>(())
//! ```

mod operation;
mod parser;
mod record;
mod tokens;

use std::io::Read;

pub use record::Record;

use crate::Error;
use crate::text::{Lines, is_blank};

/// Streams the records of an EPD file, in any encoding that the PGN reader takes.
///
/// Empty lines and those that start with `#` or `;` are skipped. A bad line yields one [`Error`], and the next follows.
///
/// ```
/// let line = br#"6k1/5ppp/8/8/8/8/8/R3K3 w - - bm Ra8#; id "back rank";"#;
/// let record = gambol_formats::epd::Reader::new(&line[..]).next().unwrap()?;
/// assert_eq!((record.id(), record.best_moves().len()), (Some("back rank"), 1));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Reader<R>(Lines<R>);

impl<R: Read> Reader<R> {
    /// A reader with its own buffer.
    pub fn new(input: R) -> Self {
        Self(Lines::new(input))
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Record, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            match self.0.next()? {
                Err(error) => return Some(Err(error)),
                Ok((number, line)) => {
                    let line = line.trim_matches(is_blank);
                    if !line.is_empty() && !line.starts_with(['#', ';', '%']) && !line.starts_with("//") {
                        return Some(parser::parse(line, number));
                    }
                }
            }
        }
    }
}
