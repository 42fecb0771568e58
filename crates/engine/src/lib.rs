//! A chess engine session without input or output.
