//! A lock-free transposition table: a 64-bit key in, a small record out. It knows nothing of chess.
//!
//! ```
//! use gambol_tt::{Bound, Entry, Table};
//!
//! let table = Table::new(1)?;
//! table.store(0xfeed_beef, Entry::new(7, Bound::Lower, 35).with_move(1234));
//!
//! let entry = table.probe(0xfeed_beef).expect("just stored");
//! assert_eq!((entry.depth(), entry.score(), entry.best_move()), (7, 35, 1234));
//! # Ok::<(), gambol_tt::SizeError>(())
//! ```
//!
//! As in the engine Spike, the table has two lines. The keep-deeper line takes an entry only in place of one that
//! is no deeper or that an earlier search wrote; whatever it refuses goes to the always-replace line. Both share a
//! cache line, so a probe costs one miss.
//!
//! Any number of threads may probe and store at once. An entry is two atomics, the data and a check of key and data
//! together, so a half-written entry reads as absent. The key must be well mixed, as a Zobrist key is: its high
//! bits choose the place and its low 32 bits are checked. About one probe in a thousand million therefore returns
//! another position's entry, so test a stored move for legality before playing it.

#![no_std]

extern crate alloc;

mod bucket;
mod entry;
mod memory;
mod table;

pub use entry::{Bound, Entry};
pub use table::{SizeError, Table};
