#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]

mod configuration;
mod error;
mod files;
#[cfg(feature = "flags")]
mod flags;
mod input;
mod log;
mod program;
mod serve;

#[cfg(feature = "flags")]
#[doc(no_inline)]
pub use clap;
pub use configuration::{Choices, Configuration};
pub use error::{Error, report};
pub use files::Files;
#[cfg(feature = "flags")]
pub use flags::{flag, given};
pub use input::read_line;
pub use program::{Flags, Program, run};
