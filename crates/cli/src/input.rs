//! Opening the files that commands read.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;
use std::process::ExitCode;

use anyhow::Context;
use gambol_engine::printable;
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
    Ok((gambol_formats::decompress(bar.wrap_read(raw)).with_context(|| name(path))?, bar))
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
