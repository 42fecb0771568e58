#![doc = include_str!("../README.md")]
#![no_std]

extern crate alloc;

mod bucket;
mod entry;
mod memory;
mod record;
mod table;

pub use entry::{Bound, Entry};
pub use record::{RECORD_BITS, Record};
pub use table::{SizeError, Table, TableOf};
