//! The order in which moves are tried, and what is learnt to improve it.

mod gravity;
mod history;
mod order;
mod picker;
mod threats;

pub use gravity::{HistoryScore, SharedScore, shared};
pub use history::{History, HistoryContext, PieceTo, PreviousMoves};
pub use order::HistoryOrder;
pub use picker::{MoveOrder, MovePicker};
pub use threats::Threats;

/// An array too large for the stack.
pub fn boxed<T: Clone, const N: usize>(element: T) -> Box<[T; N]> {
    vec![element; N].try_into().unwrap_or_else(|_| unreachable!("the vector has N elements"))
}
