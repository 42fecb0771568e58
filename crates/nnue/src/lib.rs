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
mod hidden;
mod inputs;
mod material;
mod network;
mod neural;
mod parts;
mod score_cache;
mod shape;
mod simd;
mod threats;

pub use header::NetworkError;
pub use inputs::KingBuckets;
pub use network::Network;
pub use neural::Neural;
pub use shape::Shape;

/// What the trainer shares with this crate. It is no API, and may change in any release.
#[doc(hidden)]
pub mod internal {
    pub use crate::board::Board;
    pub use crate::hidden::{Float, Hidden};
    pub use crate::inputs::{Perspective, head};
    pub use crate::material::{MOST_SHOWN, OVERWHELMING, lead};
    pub use crate::parts::Parts;
    pub use crate::shape::{
        FIRST_UNITS, FIRST_WEIGHT_SCALE, HEADS, INPUTS, MOST_WIDTH, Quantisation, SECOND_UNITS, STRIP, THREAT_INPUTS,
        unit_of,
    };
    pub use crate::threats::Threats;
}
