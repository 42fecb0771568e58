//! The evaluators that a session can search with.

pub(crate) type AnyEvaluator = gambol_eval::Rebel;
