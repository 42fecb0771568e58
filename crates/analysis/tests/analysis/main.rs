//! Reviews, reports and suites, as a library's user has them.

mod engines;
mod notes;
mod reasons;
mod reports;
mod review;
mod trials;
