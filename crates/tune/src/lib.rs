//! Fits the weights of Gambol's evaluator by gradient descent, and plays the games to fit them on.
//!
//! ```
//! use gambol_eval::{Rebel, Weights};
//! use gambol_search::Searcher;
//! use gambol_tune::{Dataset, SelfPlay, Tuner};
//!
//! let mut dataset = Dataset::new(0.5);
//! let mut searcher = Searcher::new(Rebel::new());
//! for game in 0..4 {
//!     dataset.extend(SelfPlay::new().nodes(200).play(&mut searcher, game));
//! }
//! let mut tuner = Tuner::new(dataset, &Weights::untuned(), 3);
//! let losses: Vec<_> = tuner.by_ref().map(|loss| loss.training).collect();
//! assert!(losses[2] < losses[0]);
//! println!("{}", tuner.weights());
//! ```

#![forbid(unsafe_code)]

mod dataset;
mod lines;
mod sample;
mod selfplay;
mod tuner;

pub use dataset::Dataset;
#[doc(hidden)]
pub use dataset::expectation;
pub use lines::Samples;
pub use sample::{Sample, SampleError};
pub use selfplay::SelfPlay;
pub use tuner::{Loss, Tuner};
