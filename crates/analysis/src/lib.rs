#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]

#[cfg(feature = "review")]
pub mod review;
pub mod svg;
mod trial;

pub use trial::Trial;
