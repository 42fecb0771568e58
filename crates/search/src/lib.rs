//! A principal variation search for chess on any number of threads, generic over its [`Evaluator`].
//!
//! ```
//! use gambol_board::{Game, Position};
//! use gambol_search::{Limits, Searcher};
//! use gambol_traits::{Evaluation, Evaluator, Score};
//!
//! #[derive(Clone)]
//! struct Mobility;
//!
//! impl Evaluator for Mobility {
//!     fn evaluate(&mut self, position: &Position) -> Evaluation {
//!         Score::from_centipawns(position.count_moves() as i32).into()
//!     }
//! }
//!
//! let game = Game::new("7k/8/8/8/8/8/R7/1R2K3 w - - 0 1".parse()?);
//! let report = Searcher::new(Mobility).search(&game, &Limits::new().depth(8));
//! assert_eq!(report.score().mate_moves(), Some(2));
//! # Ok::<(), gambol_board::FenError>(())
//! ```
//!
//! On one thread, and with no limit on time, the same calls give the same results on every machine. Scores, node
//! counts and the names and values of [`Parameters`] may change between releases.
//!
//! [`Evaluator`]: gambol_traits::Evaluator

#![forbid(unsafe_code)]

mod budget;
mod busy;
mod correction;
mod failures;
mod handle;
mod job;
mod limits;
mod ordering;
mod parameters;
mod path;
mod peers;
mod pool;
mod report;
mod root_moves;
mod searcher;
mod time_manager;
mod time_source;
mod value;
mod worker;

pub use handle::{Handle, Progress};
pub use limits::{Limits, TimeControl};
pub use parameters::{Parameter, ParameterError, Parameters};
pub use peers::{Peers, Sharing};
#[doc(hidden)]
pub use pool::panic_message;
pub use report::{Line, Observer, Report};
pub use searcher::{ResourceError, Searcher};
pub use time_manager::TimeManager;
pub use time_source::{TimeSource, real_time};

/// The deepest iteration, in plies. A search with no limit ends when it has finished this one.
pub const MAX_DEPTH: u32 = 100;

/// The most threads that a [`Searcher`] runs.
pub const MAX_THREADS: usize = 256;
