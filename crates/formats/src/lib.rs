//! Readers and writers for PGN, EPD and opening books.

#![forbid(unsafe_code)]

mod compression;
pub mod epd;
mod error;
pub mod pgn;
mod storage;
mod text;

pub use compression::decompress;
pub use error::{Error, ErrorKind};
pub use storage::replace_file;
pub use text::read_text;
