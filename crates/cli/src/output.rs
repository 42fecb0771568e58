//! The files that commands write, and what they show meanwhile.

use std::fmt::Write;
use std::io;
use std::path::Path;

use gambol_engine::text::printable;
use gambol_files::{Destination, FileKind, Output};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use same_file::Handle;

/// A path as it is safe to print.
pub fn name(path: &Path) -> String {
    printable(&path.to_string_lossy())
}

/// The `--force` flag, which every command that writes a file flattens into its arguments.
#[derive(Clone, Copy, Debug, Default, clap::Args)]
pub struct Force {
    /// Writes over a file of another kind, or the results of another job
    #[arg(long)]
    force: bool,
}

impl Force {
    /// For a library that claims the file itself.
    pub fn destination(self, path: &Path) -> Destination {
        Destination::with_force(path, self.force)
    }

    /// Claims and locks a file that is none of the `others` that the command uses, and no standard stream of it.
    pub fn claim(
        self,
        path: &Path,
        kind: FileKind,
        others: impl IntoIterator<Item = impl AsRef<Path>>,
    ) -> anyhow::Result<Output> {
        let output = Output::new(self.destination(path), kind)?.apart_from(others)?;
        if !path.starts_with("/dev") {
            let is_redirected = is_behind(path, Handle::stdin()) || is_behind(path, Handle::stdout());
            anyhow::ensure!(!is_redirected, "{}: it is also the standard input or output", name(path));
        }
        Ok(output.locked()?)
    }

    /// As [`claim`](Self::claim), if a file is asked for.
    pub fn claim_optional(
        self,
        path: Option<&Path>,
        kind: FileKind,
        others: impl IntoIterator<Item = impl AsRef<Path>>,
    ) -> anyhow::Result<Option<Output>> {
        path.map(|path| self.claim(path, kind, others)).transpose()
    }
}

/// Whether the shell has joined a standard stream to this file.
pub fn is_behind(path: &Path, stream: io::Result<Handle>) -> bool {
    path.is_file() && matches!((Handle::from_path(path), stream), (Ok(file), Ok(stream)) if file == stream)
}

/// A bar that shows only on a terminal, and goes when it is dropped.
pub fn progress(length: u64, label: &str) -> ProgressBar {
    let style = ProgressStyle::with_template("{msg} {wide_bar} {percent}% {eta}");
    let bar = ProgressBar::new(length).with_message(label.to_owned()).with_finish(ProgressFinish::AndClear);
    bar.with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
}

/// JSON on one line. It also escapes what JSON allows, but a terminal obeys or a script takes for a line's end.
pub fn json(value: &serde_json::Value) -> String {
    let mut line = String::new();
    for character in value.to_string().chars() {
        let _ = match character {
            '\u{7f}'..='\u{9f}' | '\u{2028}' | '\u{2029}' => write!(line, "\\u{:04x}", u32::from(character)),
            _ => line.write_char(character),
        };
    }
    line
}
