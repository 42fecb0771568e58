//! The CECP (XBoard) protocol for the Gambol chess engine.
