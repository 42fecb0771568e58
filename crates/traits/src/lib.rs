#![doc = include_str!("../README.md")]
#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;

#[doc(hidden)]
pub mod draws;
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
