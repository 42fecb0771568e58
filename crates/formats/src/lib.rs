//! Readers and writers for [PGN](pgn), [EPD](epd) and [opening books](book), made for files as people really have them.
//!
//! ```
//! use gambol_formats::pgn::Reader;
//!
//! let mut games = Reader::new(&b"1. e4 e5 2. Nd2 1-0\n\n1. d4 d5 0-1"[..]);
//! assert_eq!(games.next().unwrap().unwrap_err().game(), Some(1));
//! assert_eq!(games.next().unwrap()?.main_line.moves().len(), 2);
//! # Ok::<(), gambol_formats::Error>(())
//! ```

#![forbid(unsafe_code)]

pub mod book;
mod compression;
pub mod epd;
mod error;
mod output;
pub mod pgn;
mod text;

pub use compression::decompress;
pub use error::{Error, ErrorKind};
pub use output::{FileKind, Output, replace_file};
pub use text::read_text;
