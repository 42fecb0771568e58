#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]

mod contestant;
mod game;
mod matches;
mod openings;
mod pipes;
mod process;
mod spsa;
mod statistics;

pub use contestant::{Contestant, Fault, Pace, Reply, Turn};
pub use game::{Pair, PlayedGame};
pub use matches::Match;
pub use process::Process;
pub use spsa::{Spsa, SpsaError, Tunable};
pub use statistics::{Sprt, Tally};
