#![doc = include_str!("../README.md")]

mod bench;
mod data;
mod dataset;
mod error;
mod model;
mod record;
mod simd;
mod training;

pub use bench::samples_per_second;
pub use data::{Labeller, OwnSearch, SelfPlay, ShardReport, Teacher};
pub use dataset::{Dataset, Exported};
pub use error::Error;
pub use record::Record;
pub use training::{Plan, Round, Training};
