//! A chess board: legal moves, keys, exchanges, FEN, move notations and games.
//!
//! List the legal moves:
//!
//! ```
//! use gambol_board::Position;
//!
//! assert_eq!(Position::start().legal_moves().len(), 20);
//! ```
//!
//! Read a position and a move, and play it:
//!
//! ```
//! # use gambol_board::Position;
//! let mut position: Position = "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1".parse()?;
//! position.play(position.parse_move("Ra8")?);
//! assert!(position.is_checkmate());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Keep a game, with take-back and the drawing rules:
//!
//! ```
//! use gambol_board::{Game, Reason};
//!
//! let mut game = Game::default();
//! for text in ["Nf3", "Nf6", "Ng1", "Ng8"].repeat(2) {
//!     game.play(game.position().parse_move(text)?)?;
//! }
//! assert_eq!(game.claimable_draw(), Some(Reason::ThreefoldRepetition));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A [`Position`] is a 14x16 array with a border (see [`mailbox`]) and keeps [`SquareSet`]s in step with it.
//! Chess960 needs no switch: castling rights name their rooks.
//!
//! The order of generated moves and the values of [`Position::key`] and [`Position::pawn_key`] may change between
//! releases. [`Position::polyglot_key`] never does.

#![no_std]

extern crate alloc;
#[cfg(test)]
extern crate std;

pub mod attacks;
mod chess960;
mod diagram;
mod exchange;
mod fen;
mod game;
#[doc(hidden)]
pub mod internal;
pub mod mailbox;
mod movegen;
mod moves;
mod notation;
mod outcome;
mod packed;
mod perft;
mod piece;
mod polyglot;
mod position;
#[cfg(feature = "serde")]
mod serde_text;
mod setup;
mod square;
mod square_set;
mod zobrist;

pub use fen::FenError;
pub use game::Game;
pub use movegen::Selection;
pub use moves::{IllegalMove, Move, MoveList, MoveListIter};
pub use notation::{Letters, MoveError, MoveErrorKind, Notation, UnknownName};
pub use outcome::{Outcome, Reason};
pub use packed::{PackedMove, PackedPosition, ParseMoveError};
pub use perft::perft;
pub use piece::{Color, Piece, PieceKind};
pub use position::{Position, Undo, Wing};
pub use setup::{Fault, Setup, SetupError};
pub use square::{ParseSquareError, Square};
pub use square_set::{SquareSet, Squares};
