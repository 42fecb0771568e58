//! A hand-crafted chess evaluator in the format of Rebel.
