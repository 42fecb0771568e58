#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]

pub mod book;
mod compression;
pub mod epd;
mod error;
mod explorer;
mod opening;
mod output;
pub mod pgn;
mod text;

pub use compression::{Compression, decompress};
pub use error::{Error, ErrorKind};
pub use explorer::{Continuation, Explorer};
pub use opening::Opening;
pub use output::{FileKind, Output, replace_file};
pub use text::{Encoding, read_lines, read_text};
