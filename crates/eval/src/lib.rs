//! A hand-crafted chess evaluator in the format of Rebel, for Gambol's search or your own.
//!
//! ```
//! use gambol_eval::{Placement, Rebel};
//!
//! let mut rebel = Rebel::new();
//! let placement: Placement = "r1bqkbnr/pppp1ppp/8/4p3/3nP3/5N2/PPPP1PPP/RNB1KB1R w KQkq -".parse()?;
//! assert!(rebel.assess(&placement).centipawns() < -500);
//! # Ok::<(), gambol_board::FenError>(())
//! ```
//!
//! A [`Placement`] can be made from Rebel's board, TSCP's, any array or closure, bitboards, FEN or EPD. [`Rebel`] is
//! also an [`Evaluator`](gambol_traits::Evaluator).

#![no_std]

extern crate alloc;

mod criteria;
mod endings;
mod explanation;
mod geometry;
mod hanging;
mod lines;
#[doc(hidden)]
pub mod model;
mod oracle;
mod pair;
mod pawn_cache;
mod placement;
mod reach;
mod rebel;
mod sink;
#[allow(clippy::wildcard_imports, reason = "the terms name the weights of one table")]
mod terms;
mod weights;
#[cfg(target_arch = "x86_64")]
mod x86;

pub use criteria::{Criteria, CriteriaError};
pub use explanation::{Explanation, Term};
pub use hanging::Hanging;
pub use oracle::{Oracle, Rules, RulesError};
pub use placement::{Placement, PlacementError};
pub use reach::{AttackBoard, Attackers};
pub use rebel::{Assessment, Rebel};
pub use weights::{Weights, WeightsError};
