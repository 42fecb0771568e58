#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]

mod examples;
mod tuner;

#[doc(no_inline)]
pub use gambol_train::{Dataset, Error, OwnSearch, SelfPlay};
pub use tuner::{Loss, Tuner};
