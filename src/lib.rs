// The README's second half is about the program, and links to files beside it.
#![doc = "<style>.repository-only { display: none }</style>\n\n"]
#![doc = include_str!("../README.md")]
#![cfg_attr(doctest, doc = include_str!("../docs/embedding.md"))]
#![cfg_attr(not(feature = "engine"), no_std)]
#![forbid(unsafe_code)]
#![allow(clippy::needless_doctest_main, reason = "they are whole programs, to be copied")]

#[cfg(all(feature = "engine", feature = "neural", feature = "rebel"))]
pub mod built_in;

#[cfg(all(feature = "engine", feature = "neural", feature = "rebel"))]
pub use built_in::{NAME, options, session};
#[cfg(feature = "analysis")]
pub use gambol_analysis as analysis;
#[cfg(feature = "arena")]
pub use gambol_arena as arena;
pub use gambol_board::{self as board, *};
#[cfg(feature = "engine")]
pub use gambol_cecp::Cecp;
#[cfg(feature = "engine")]
pub use gambol_engine::{self as engine, Backend, Event, Protocol, Request, Session};
#[cfg(feature = "rebel")]
pub use gambol_eval::{self as eval, Rebel};
#[cfg(feature = "host")]
pub use gambol_files as files;
#[cfg(any(feature = "engine", feature = "formats"))]
pub use gambol_formats::{self as formats, book, epd, pgn};
#[cfg(feature = "host")]
pub use gambol_host::{self as host, run};
#[cfg(feature = "neural")]
pub use gambol_nnue::{self as nnue, Neural};
#[cfg(feature = "search")]
pub use gambol_search::{self as search, Limits, Report, Searcher};
#[cfg(feature = "syzygy")]
pub use gambol_syzygy::{self as syzygy, Syzygy};
#[cfg(feature = "train")]
pub use gambol_train as train;
#[cfg(any(feature = "neural", feature = "rebel", feature = "search", feature = "syzygy"))]
pub use gambol_traits::{self as traits, Evaluation, Evaluator, Score};
#[cfg(feature = "search")]
pub use gambol_tt as tt;
#[cfg(feature = "engine")]
pub use gambol_uci::Uci;
