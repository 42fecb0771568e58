//! The options of a session: what they are, what they have been set to, and the files that they name.

mod choices;
mod registry;
mod shelf;

pub(crate) use self::choices::{Change, Choices};
pub(crate) use self::registry::{Effect, Settings, standard_options};
pub(crate) use self::shelf::Shelf;
