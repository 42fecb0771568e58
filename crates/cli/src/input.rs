//! Opening the files that commands read.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, IsTerminal, Read, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::Context;
use gambol_board::Letters;
use gambol_engine::internal::printable;
use gambol_formats::pgn::{GameView, Reader};
use gambol_formats::{Error, ErrorKind};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// Opens a file, or standard input for `-`. Data compressed by gzip or Zstandard is unpacked, whatever its name.
pub fn open(path: &Path) -> anyhow::Result<Box<dyn Read>> {
    Ok(open_watched(path, false)?.0)
}

/// As [`open`], with a bar on a terminal's standard error that follows the reading, if `show` is set.
pub fn open_watched(path: &Path, show: bool) -> anyhow::Result<(Box<dyn Read>, ProgressBar)> {
    let (raw, length): (Box<dyn Read>, _) = if path == Path::new("-") {
        (Box::new(io::stdin()), 0)
    } else {
        let file = File::open(path).with_context(|| name(path))?;
        let length = file.metadata().map_or(0, |metadata| metadata.len());
        (Box::new(file), length)
    };
    let bar = if show && length > 1 << 20 { progress(length, &name(path)) } else { ProgressBar::hidden() };
    Ok((Box::new(gambol_formats::decompress(bar.wrap_read(raw)).with_context(|| name(path))?), bar))
}

/// A bar that shows only on a terminal, and goes when it is dropped.
pub fn progress(length: u64, label: &str) -> ProgressBar {
    let style = ProgressStyle::with_template("{msg} {wide_bar} {percent}% {eta}");
    let bar = ProgressBar::new(length).with_message(label.to_owned()).with_finish(ProgressFinish::AndClear);
    bar.with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
}

/// A path as it is safe to print.
pub fn name(path: &Path) -> String {
    printable(&path.to_string_lossy())
}

/// Counts the faults of the input and reports each on standard error.
#[derive(Debug, Default)]
pub struct Faults(pub u64);

impl Faults {
    /// `fault` starts with its line number.
    pub fn report(&mut self, path: &Path, fault: impl Display) {
        self.0 += 1;
        let _ = writeln!(io::stderr(), "{}:{}", name(path), printable(&fault.to_string()));
    }

    /// The item, unless it is a fault to report.
    pub fn keep<T>(&mut self, path: &Path, item: Result<T, impl Display>) -> Option<T> {
        item.map_err(|fault| self.report(path, fault)).ok()
    }

    pub fn exit_code(&self) -> ExitCode {
        if self.0 == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE }
    }
}

/// PGN files to read.
#[derive(Debug, clap::Args)]
pub struct Games {
    /// PGN files, plain or packed by gzip or Zstandard; - is standard input
    #[arg(required = true, value_name = "PGN")]
    files: Vec<PathBuf>,
    /// The language of the piece letters, such as german
    #[arg(long, value_name = "LANGUAGE", default_value_t = Letters::English)]
    letters: Letters,
}

impl Games {
    /// Visits the sound games and reports the others. A file that cannot be read to its end is an error.
    pub fn for_each(
        &self,
        faults: &mut Faults,
        mut visit: impl FnMut(&GameView) -> anyhow::Result<()>,
    ) -> anyhow::Result<()> {
        self.for_each_result(true, |path, game| match game {
            Err(error) if error.kind() == ErrorKind::Io => Err(anyhow::anyhow!("{}:{error}", name(path))),
            game => faults.keep(path, game).map_or(Ok(()), |game| visit(&game)),
        })
    }

    pub fn for_each_result(
        &self,
        show_progress: bool,
        mut visit: impl FnMut(&Path, Result<GameView, Error>) -> anyhow::Result<()>,
    ) -> anyhow::Result<()> {
        for path in &self.files {
            let (input, bar) = open_watched(path, show_progress || !io::stdout().is_terminal())?;
            let mut reader = Reader::new(input).with_letters(self.letters);
            while let Some(game) = reader.next_view() {
                if game.is_ok() { visit(path, game) } else { bar.suspend(|| visit(path, game)) }?;
            }
        }
        Ok(())
    }

    /// Whether this file is one of them.
    pub fn includes(&self, path: &Path) -> bool {
        path.canonicalize()
            .is_ok_and(|path| self.files.iter().any(|file| file.canonicalize().is_ok_and(|file| file == path)))
    }
}
