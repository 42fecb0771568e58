//! Gambol as a C library. `include/gambol.h` is its documentation, and says what each pointer must be.
//!
//! A null pointer arrives as `None`. `.ci/capi-header` checks the header against the declarations here.

#![allow(unsafe_code, missing_docs, clippy::missing_safety_doc)]
#![allow(clippy::needless_pass_by_value, reason = "it mistakes an `Option` of a reference that is taken apart")]

pub mod boards;
pub mod evaluator;
pub mod game;
pub mod limits;
pub mod report;
pub mod searcher;
mod status;
mod text;
