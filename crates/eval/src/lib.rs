#![doc = include_str!("../README.md")]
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
