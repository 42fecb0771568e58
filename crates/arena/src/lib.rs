#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]

mod adjudication;
mod client;
mod contestant;
mod fault;
mod matches;
mod openings;
mod pace;
mod played;
mod referee;
mod session;
mod spsa;
mod statistics;

pub use adjudication::{Adjudication, DrawRule, WinRule};
pub use client::{
    Answer, Bound, Decision, EngineOption, Launch, Limits, OptionKind, Process, Protocol, Search, Stream, Update,
    Variation,
};
pub use contestant::{Contestant, Reply, Turn};
pub use fault::Fault;
pub use matches::{Fixture, Match, distinct_names};
pub use pace::{Clock, Pace, TimeControl, TimeControlError};
pub use played::{Pair, PlayedGame};
pub use spsa::{Spsa, SpsaError, Tunable, TunableError};
pub use statistics::{EloScale, GameRecord, Player, Rating, Ratings, Sprt, Standings, Tally};
