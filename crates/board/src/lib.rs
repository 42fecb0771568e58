#![doc = include_str!("../README.md")]
#![no_std]

extern crate alloc;
#[cfg(test)]
extern crate std;

pub mod attacks;
mod cells;
mod chess960;
mod diagram;
mod dispatch;
mod excerpt;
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
mod placement;
mod polyglot;
mod position;
#[cfg(feature = "serde")]
mod serde_text;
mod setup;
mod square;
mod square_set;
mod wing;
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
pub use placement::{AttackBoard, Attackers, Hanging, Placement, PlacementError};
pub use position::{ChecksAndPins, Position, Undo};
pub use setup::{Fault, Setup, SetupError};
pub use square::{ParseSquareError, Square};
pub use square_set::{SquareSet, Squares};
pub use wing::Wing;
