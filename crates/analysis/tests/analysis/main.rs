//! Reviews and suites, as a library's user has them.

mod engines;
mod review;
mod trials;
