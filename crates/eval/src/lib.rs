#![doc = include_str!("../README.md")]
#![no_std]

extern crate alloc;

mod criteria;
mod endings;
mod explanation;
mod geometry;
mod lines;
mod lopsided;
#[doc(hidden)]
pub mod model;
mod oracle;
mod pair;
mod pawn_cache;
mod reach;
mod rebel;
mod sink;
#[allow(clippy::wildcard_imports, reason = "the terms name the weights of one table")]
mod terms;
mod weights;

pub use criteria::{Criteria, CriteriaError};
pub use explanation::{Explanation, Term};
pub use gambol_board::{AttackBoard, Attackers, Hanging, Placement, PlacementError};
pub use oracle::{Oracle, Rules, RulesError};
pub use rebel::{Assessment, Rebel};
pub use weights::{Weights, WeightsError};
