#![doc = include_str!("../README.md")]
#![cfg_attr(doctest, doc = include_str!("../docs/embedding.md"))]
#![cfg_attr(not(feature = "engine"), no_std)]
#![forbid(unsafe_code)]

#[cfg(all(feature = "engine", feature = "neural", feature = "rebel"))]
mod built_in;

#[cfg(all(feature = "engine", feature = "neural", feature = "rebel"))]
pub use built_in::{NAME, options, session};
pub use gambol_board::{self as board, *};
#[cfg(feature = "engine")]
pub use gambol_cecp::Cecp;
#[cfg(feature = "engine")]
pub use gambol_engine::{self as engine, Backend, Event, Protocol, Request, Session};
#[cfg(feature = "rebel")]
pub use gambol_eval::{self as eval, Rebel};
#[cfg(feature = "formats")]
pub use gambol_formats::{self as formats, book, epd, pgn};
#[cfg(feature = "host")]
pub use gambol_host::{self as host, run};
#[cfg(feature = "neural")]
pub use gambol_nnue::{self as nnue, Neural};
#[cfg(feature = "search")]
pub use gambol_search::{self as search, Limits, Report, Searcher};
#[cfg(any(feature = "neural", feature = "rebel", feature = "search"))]
pub use gambol_traits::{self as traits, Evaluation, Evaluator, Score};
#[cfg(feature = "search")]
pub use gambol_tt as tt;
#[cfg(feature = "engine")]
pub use gambol_uci::Uci;
