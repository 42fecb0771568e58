//! The order in which moves are tried, and what is learnt to improve it.

mod counter;
mod history;
mod picker;
mod threats;

pub use counter::{Counter, SharedCounter, shared};
pub use history::{Context, Earlier, History, PieceTo};
pub use picker::Picker;
pub use threats::Threats;

/// An array too large for the stack.
pub fn boxed<T: Clone, const N: usize>(element: T) -> Box<[T; N]> {
    vec![element; N].try_into().unwrap_or_else(|_| unreachable!("the vector has N elements"))
}
