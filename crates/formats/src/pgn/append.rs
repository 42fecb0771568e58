//! Adding a game to a file.

use std::io;
use std::path::Path;

use super::Game;
use crate::{FileKind, Output};

impl Game {
    /// Adds the game to the end of a PGN file, packed or not, as [`Output::append`] does.
    ///
    /// # Errors
    /// If the file holds something else or cannot be written. Whatever part of the game did reach it is removed again.
    pub fn append_to(&self, path: impl AsRef<Path>) -> io::Result<()> {
        Output::new(path.as_ref(), FileKind::Games)?.append(&self.to_string())
    }
}
