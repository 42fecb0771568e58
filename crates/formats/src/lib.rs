#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]
// The readers share their helpers, so a build with only some of them leaves a few unused.
#![cfg_attr(not(feature = "default"), allow(dead_code, unused_imports))]

#[cfg(feature = "books")]
pub mod book;
#[cfg(feature = "compression")]
mod compression;
#[cfg(feature = "epd")]
pub mod epd;
mod error;
#[cfg(feature = "explorer")]
mod explorer;
#[cfg(feature = "openings")]
mod opening;
#[cfg(feature = "pgn")]
pub mod pgn;
#[cfg(feature = "epd")]
mod positions;
mod text;

#[cfg(feature = "compression")]
pub use compression::{Compression, decompress};
pub use error::{Error, ErrorKind};
#[cfg(feature = "explorer")]
pub use explorer::{Continuation, Explorer, Visit};
#[cfg(feature = "openings")]
pub use opening::Opening;
#[cfg(feature = "epd")]
pub use positions::read_openings;
pub use text::{Encoding, decode_guessing, read_lines, read_text};
