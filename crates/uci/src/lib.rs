//! The UCI protocol for the Gambol chess engine.
