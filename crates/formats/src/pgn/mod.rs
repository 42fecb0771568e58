//! Portable Game Notation.
//!
//! [`Reader::next_view`] streams games without allocating:
//!
//! ```
//! use gambol_formats::pgn::Reader;
//!
//! let mut reader = Reader::new(&b"[White \"Anna\"] 1. f3 e5 2. g4?? (2. e4) Qh4# 0-1"[..]);
//! while let Some(game) = reader.next_view() {
//!     let game = game?;
//!     assert_eq!(game.tag("White").as_deref(), Some("Anna"));
//!     assert_eq!(game.moves().count(), 4);
//!     assert!(game.end().is_checkmate());
//! }
//! # Ok::<(), gambol_formats::Error>(())
//! ```
//!
//! As an iterator, the reader gives each [`Game`] as a tree that can be changed and written:
//!
//! ```
//! # use gambol_formats::pgn::Reader;
//! for game in Reader::new(&b"1.e2-e4! c5 (1...e5)"[..]) {
//!     let mut game = game?;
//!     game.main_line.nodes[1].comments.push("The Sicilian".into());
//!     assert!(game.to_string().ends_with("1. e4 $1 c5 {The Sicilian} (1... e5) *\n\n"));
//! }
//! # Ok::<(), gambol_formats::Error>(())
//! ```

mod commands;
#[cfg(feature = "filters")]
mod date;
mod entry;
#[cfg(feature = "filters")]
mod filter;
mod game;
mod glyph;
#[cfg(feature = "filters")]
mod material;
mod name;
#[cfg(feature = "threads")]
mod parallel;
mod parser;
mod rating;
mod reader;
mod recognise;
mod result;
mod salvage;
mod strip;
mod tags;
mod tree;
#[cfg(feature = "filters")]
mod unique;
mod variant;
mod variations;
mod view;
mod window;
mod writer;

pub use commands::Eval;
pub use entry::{Doubt, Entry};
pub use game::Game;
pub use glyph::Glyph;
pub use name::PlayerName;
pub use reader::Reader;
pub use recognise::looks_like_pgn;
pub use result::GameResult;
pub use salvage::{Salvage, Salvager};
pub use strip::Extras;
pub use tags::Tags;
pub use tree::{Line, Node};
pub use variant::Variant;
pub use variations::TreeMove;
pub(crate) use view::Reach;
pub use view::{GameView, Token};
pub use writer::write_remark;
#[cfg(feature = "filters")]
pub use {
    date::Date,
    filter::Filter,
    material::Material,
    unique::{Identity, Unique},
};
