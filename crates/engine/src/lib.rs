//! A chess engine without input or output: one [`Session`] holds the game, the clocks and the options, thinks on a
//! thread of its own and says what happened as [`Event`]s.
//!
//! ```
//! use gambol_engine::{Color, Event, Role, Session};
//!
//! let mut session = Session::new();
//! session.set_option("SearchDepth", "4")?;
//! session.set_role(Role::Player(Color::Black));
//! session.play(session.game().position().parse_move("e4")?)?;
//! while let Some(event) = session.wait() {
//!     if let Event::Moved(choice) = event {
//!         println!("{}", choice.position.san(choice.mv));
//!     }
//! }
//! assert_eq!(session.game().moves().len(), 2);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A program that also waits for input gives the session a [waker](Session::set_waker) and calls
//! [`poll`](Session::poll). Files reach the session through a [`Storage`].

#![forbid(unsafe_code)]

mod choice;
mod clock;
mod diagram;
mod ending;
mod evaluator;
mod event;
pub mod options;
mod protocol;
mod request;
mod session;
mod storage;
mod task;
mod trial;

pub use clock::{Clock, Pace};
pub use ending::{Cause, Ending};
pub use event::{Choice, Event, Source, Thought};
#[doc(no_inline)]
pub use gambol_board::{self as board, Color, Game, Move, Position};
pub use gambol_formats as formats;
#[doc(no_inline)]
pub use gambol_search::{Line, MAX_DEPTH, Progress, Report, TimeControl};
#[doc(no_inline)]
pub use gambol_traits::Score;
pub use protocol::{MAX_LINE, Output, Protocol};
pub use request::Request;
pub use session::{Role, Session};
pub use storage::{Cluster, Storage, StorageError};

/// What Gambol's protocols and binary share. It is no API, and may change in any release.
#[doc(hidden)]
pub mod internal {
    pub use crate::diagram::{diagram, numbered};
    pub use crate::protocol::{excerpt, printable};
    pub use crate::trial::Trial;
}

/// The engine's name and version, as interfaces and saved games show it.
pub const NAME: &str = concat!("Gambol ", env!("CARGO_PKG_VERSION"));
