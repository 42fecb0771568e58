//! The record of a conversation with an interface.

use std::fs::File;
use std::io::Write;
use std::path::Path;
use std::time::Instant;

use gambol_engine::text::printable;
use gambol_files::{FileKind, Output};

use crate::error::{Error, in_file};

pub(crate) struct Log {
    file: Option<File>,
    start: Instant,
}

impl Log {
    /// Appends to a file, which several engines may share. With no path, nothing is recorded.
    pub(super) fn open(path: Option<&Path>) -> Result<Self, Error> {
        let open = |path: &Path| {
            Output::new(path, FileKind::Log)?;
            File::options().create(true).append(true).open(path).map_err(in_file(path))
        };
        Ok(Self { file: path.map(open).transpose()?, start: Instant::now() })
    }

    pub(super) fn received(&self, line: &str) {
        self.record('<', line);
    }

    pub(super) fn sent(&self, line: &str) {
        self.record('>', line);
    }

    fn record(&self, direction: char, line: &str) {
        let Some(mut file) = self.file.as_ref() else { return };
        let process = std::process::id();
        let seconds = self.start.elapsed().as_secs_f64();
        // A full disk must not cost a game.
        let _ = file.write_all(format!("{process} {seconds:.3} {direction} {}\n", printable(line)).as_bytes());
    }
}
