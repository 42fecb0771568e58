//! A lock-free transposition table for game searches.
