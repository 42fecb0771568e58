//! Tests of the crate through its public interface.

mod appending;
mod jobs;
mod replacing;
