#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]

mod configuration;
mod error;
mod files;
mod flags;
mod input;
mod log;
mod program;
mod serve;

#[doc(no_inline)]
pub use clap;
pub use configuration::{Choices, Configuration};
pub use error::{Error, report};
pub use files::Files;
pub use flags::{Flags, flag, given};
pub use input::read_line;
pub use program::{Program, run};
