#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]

#[cfg(feature = "evaluation")]
pub mod evaluation;
#[cfg(feature = "review")]
pub mod report;
#[cfg(feature = "review")]
pub mod review;
pub mod suite;
pub mod svg;

pub use suite::Trial;
