//! Fits the weights of the Gambol chess evaluator.
