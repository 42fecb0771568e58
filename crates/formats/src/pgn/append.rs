//! Adding a game to a file that others may be adding to.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::Path;

use super::Game;

impl Game {
    /// Adds the game to the end of a PGN file, creating the file if need be.
    ///
    /// The game goes in with one write under a lock, so programs that share a file do not mix their games. If an
    /// earlier writer died in mid-game, this game still starts on a line of its own.
    ///
    /// # Errors
    /// If the file cannot be written. Whatever part of the game did reach it is removed again.
    pub fn append_to(&self, path: impl AsRef<Path>) -> io::Result<()> {
        let mut file = File::options().read(true).append(true).create(true).open(path)?;
        // Where the file system has no locks, the single appending write is still a good guard.
        let _ = file.lock();
        let length = file.metadata()?.len();
        let separator = if length == 0 || ends_with_empty_line(&mut file) { "" } else { "\n\n" };
        file.write_all(format!("{separator}{self}").as_bytes()).inspect_err(|_| {
            let _ = file.set_len(length);
        })
    }
}

fn ends_with_empty_line(file: &mut File) -> bool {
    let mut end = [0; 2];
    file.seek(SeekFrom::End(-2)).is_ok() && file.read_exact(&mut end).is_ok() && end == *b"\n\n"
}
