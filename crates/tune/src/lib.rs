#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]

mod dataset;
mod lines;
mod sample;
mod selfplay;
mod tuner;

pub use dataset::Dataset;
#[doc(hidden)]
pub use dataset::expectation;
pub use lines::Samples;
pub use sample::{Sample, SampleError};
pub use selfplay::SelfPlay;
pub use tuner::{Loss, Tuner};
