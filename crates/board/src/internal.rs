//! What Gambol's other crates share with this one. It is no API, and may change in any release.

pub use crate::excerpt::excerpt;

pub use crate::notation::quick::QuickSan;
pub use crate::position::replay::Replay;
