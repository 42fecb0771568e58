//! What Gambol's other crates share with this one. It is no API, and may change in any release.

pub use crate::dispatch::{Instructions, Job, Kind, Set};
pub use crate::excerpt::excerpt;
pub use crate::notation::quick::QuickSan;
pub use crate::placement::attack_board::Lines;
pub use crate::placement::hanging::{WorstTwo, exchange_loss};
pub use crate::position::replay::Replay;
