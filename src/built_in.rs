//! Gambol's own engine.

use gambol_engine::Session;
use gambol_engine::options::Options;

/// The name and version of Gambol's own engine, as interfaces and saved games show it.
pub const NAME: &str = concat!("Gambol ", env!("CARGO_PKG_VERSION"));

/// Gambol's own engine, idle at the starting position, with no access to files.
pub fn session() -> Session {
    Session::new()
}

/// The options of Gambol's own engine, at their defaults.
pub fn options() -> Options {
    Options::new()
}
