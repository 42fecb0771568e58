#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]

mod backend;
mod bench;
mod chances;
mod clock;
mod ending;
mod event;
mod interrupter;
pub mod options;
mod player;
mod policy;
mod protocol;
mod referee;
mod request;
mod session;
mod settings;
mod storage;
mod task;
pub mod text;
mod thinker;

pub use backend::{Backend, BackendError, Material};
pub use bench::Bench;
pub use chances::Chances;
pub use clock::{Clock, Pace};
pub use ending::{Cause, Ending};
pub use event::{Choice, Event, Source, Thought};
#[doc(no_inline)]
pub use gambol_board::{self as board, Color, Game, Move, Position};
pub use gambol_formats as formats;
#[doc(no_inline)]
pub use gambol_search::{self as search, Line, MAX_DEPTH, Progress, Report, TimeControl};
#[doc(no_inline)]
pub use gambol_traits::{self as traits, Score};
pub use interrupter::Interrupter;
pub use player::Role;
pub use protocol::{MAX_LINE, Output, Protocol};
pub use request::Request;
pub use session::{SearchError, Session, SessionBuilder};
pub use storage::{Cluster, Storage, StorageError};
