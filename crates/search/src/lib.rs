#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]

mod budget;
mod busy;
mod correction;
mod fail_low;
mod fifty_moves;
mod handle;
mod job;
mod limits;
mod mate;
mod node_counter;
mod ordering;
mod parameters;
mod path;
mod peers;
mod pool;
mod report;
mod root_line;
mod root_moves;
mod searcher;
mod time_manager;
mod time_source;
mod value;
mod vote;
mod worker;

pub use handle::{Handle, Progress};
pub use limits::{Limits, TimeControl};
pub use ordering::{MoveOrder, MovePicker};
pub use parameters::{Parameter, ParameterError, Parameters};
pub use peers::{Peers, Sharing};
#[doc(hidden)]
pub use pool::panic_message;
pub use report::{Bound, Line, Observer, Report};
pub use searcher::{ResourceError, Searcher};
pub use time_manager::TimeManager;
pub use time_source::{TimeSource, real_time};

/// The deepest iteration, in plies. A search with no limit ends when it has finished this one.
pub const MAX_DEPTH: u32 = 100;

/// The most threads that a [`Searcher`] runs.
pub const MAX_THREADS: usize = 256;
