//! Readers and writers for PGN, EPD and opening books.

#![forbid(unsafe_code)]

mod compression;
mod storage;

pub use compression::decompress;
pub use storage::replace_file;
