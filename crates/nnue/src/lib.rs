#![doc = include_str!("../README.md")]
#![no_std]

extern crate alloc;
#[cfg(test)]
extern crate std;

mod accumulator;
mod bare_king;
mod board;
mod bullet;
mod header;
mod inputs;
mod network;
mod neural;
mod simd;

pub use header::NetworkError;
pub use inputs::KingBuckets;
pub use network::Network;
pub use neural::Neural;

/// What the trainer shares with this crate. It is no API, and may change in any release.
#[doc(hidden)]
pub mod internal {
    pub use crate::header::{HEADS, INPUTS, MOST_WIDTH, Quantisation};
    pub use crate::inputs::{Perspective, head};
    pub use crate::network::Parts;
}
