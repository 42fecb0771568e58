#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]

mod append;
mod compression;
mod destination;
mod error;
mod job;
mod kind;
mod lock;
mod output;

pub use destination::Destination;
pub use error::{Error, ErrorKind};
pub use job::{Fingerprint, Job};
pub use kind::FileKind;
pub use lock::Lock;
pub use output::Output;
