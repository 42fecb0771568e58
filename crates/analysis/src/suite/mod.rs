//! Running test suites: one [`Trial`] for each position, and their [`Results`].

#[cfg(feature = "json")]
mod json;
mod results;
mod trial;

#[cfg(feature = "json")]
pub use self::json::record_to_json;
pub use self::results::{Results, Tally};
pub use self::trial::Trial;
