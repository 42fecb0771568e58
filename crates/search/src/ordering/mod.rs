//! The order in which moves are tried, and what is learnt to improve it.

mod history;
mod picker;
mod threats;

pub use history::{Context, Counter, Earlier, History, PieceTo};
pub use picker::Picker;
pub use threats::Threats;

/// An array too large for the stack.
pub fn boxed<T: Clone, const N: usize>(element: T) -> Box<[T; N]> {
    vec![element; N].try_into().unwrap_or_else(|_| unreachable!("the vector has N elements"))
}
