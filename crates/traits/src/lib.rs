//! What a chess search and its parts agree on: [`Score`], [`Evaluator`] and [`Tablebase`].
//!
//! ```
//! use gambol_board::{PieceKind, Position};
//! use gambol_traits::{Evaluation, Evaluator, Score};
//!
//! #[derive(Clone)]
//! struct PawnCounter;
//!
//! impl Evaluator for PawnCounter {
//!     fn evaluate(&mut self, position: &Position) -> Evaluation {
//!         let pawns = |side| position.pieces(side, PieceKind::Pawn).len() as i32;
//!         let side = position.side_to_move();
//!         Score::from_centipawns(100 * (pawns(side) - pawns(!side))).into()
//!     }
//! }
//!
//! assert_eq!(PawnCounter.evaluate(&Position::start()).score(), Score::ZERO);
//! ```

#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;

mod evaluator;
#[doc(hidden)]
pub mod mop_up;
mod played_move;
mod score;
mod tablebase;

pub use evaluator::{Evaluation, Evaluator};
pub use played_move::PlayedMove;
pub use score::Score;
pub use tablebase::{RootVerdict, Tablebase, Wdl};
