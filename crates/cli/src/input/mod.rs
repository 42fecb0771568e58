//! Opening the files that commands read.

mod games;

use std::fmt::Display;
use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::str::FromStr;

use anyhow::Context;
use gambol_board::Position;
use gambol_engine::text::printable;
use gambol_formats::{Encoding, Error, ErrorKind, decode_guessing, epd, read_openings};
use gambol_nnue::Network;
pub use games::{Games, Pass, Writing};
use indicatif::ProgressBar;
use same_file::Handle;

use crate::output::{self, name};

const OWN_OUTPUT: &str = "it is also the output, so it is not read";

/// The way in which texts are read.
#[derive(Clone, Copy, Debug, Default)]
pub struct Texts(pub Encoding);

impl Texts {
    /// Opens a file, or standard input for `-`. Data compressed by gzip or Zstandard is read whatever its name.
    pub fn open(self, path: &Path) -> anyhow::Result<Box<dyn Read>> {
        self.open_watched(path, &ProgressBar::hidden())
    }

    /// As [`open`](Self::open), with a bar that follows the reading.
    pub fn open_watched(self, path: &Path, bar: &ProgressBar) -> anyhow::Result<Box<dyn Read>> {
        let input = self.0.decode(open_bytes(path, u64::MAX, bar)?);
        Ok(Box::new(decode_guessing(input, teller_of_guesses(path, bar))))
    }

    /// The weights or rules in a file, or else the built-in ones.
    pub fn parse_or_default<T: Default + FromStr<Err: Into<anyhow::Error>>>(
        self,
        path: Option<&Path>,
    ) -> anyhow::Result<T> {
        let Some(path) = path else { return Ok(T::default()) };
        self.read(path)?.parse().map_err(Into::<anyhow::Error>::into).with_context(|| name(path))
    }

    pub fn read(self, path: &Path) -> anyhow::Result<String> {
        gambol_formats::read_text(self.open(path)?).with_context(|| name(path))
    }

    /// The positions of an EPD file, or the last position of each game in a PGN file.
    pub fn openings(self, path: Option<&Path>, faults: &mut Faults) -> anyhow::Result<Vec<Position>> {
        let Some(path) = path else { return Ok(Vec::new()) };
        let input = self.0.decode(open_bytes(path, u64::MAX, &ProgressBar::hidden())?);
        let positions = read_openings(input).with_context(|| name(path))?;
        Ok(positions.filter_map(|position| faults.keep(path, position)).collect())
    }
}

impl clap::Args for Texts {
    fn augment_args(command: clap::Command) -> clap::Command {
        command.arg(gambol_host::Flags::encoding_flag())
    }

    fn augment_args_for_update(command: clap::Command) -> clap::Command {
        Self::augment_args(command)
    }
}

impl clap::FromArgMatches for Texts {
    fn from_arg_matches(matches: &clap::ArgMatches) -> Result<Self, clap::Error> {
        Ok(Self(matches.get_one("encoding").copied().unwrap_or_default()))
    }

    fn update_from_arg_matches(&mut self, matches: &clap::ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|texts| *self = texts)
    }
}

/// Reads at most `length` bytes of the file, and decompresses them.
fn open_bytes(path: &Path, length: u64, bar: &ProgressBar) -> anyhow::Result<impl Read + use<>> {
    anyhow::ensure!(!is_own_output(path), "{}: {OWN_OUTPUT}", name(path));
    let raw: Box<dyn Read> = if is_standard_input(path) {
        Box::new(io::stdin())
    } else {
        Box::new(File::open(path).with_context(|| name(path))?.take(length))
    };
    gambol_formats::decompress(bar.wrap_read(raw)).with_context(|| name(path))
}

fn is_standard_input(path: &Path) -> bool {
    path == Path::new("-")
}

/// Whether the shell has sent the standard output to this file.
fn is_own_output(path: &Path) -> bool {
    if !is_standard_input(path) {
        return output::is_behind(path, Handle::stdout());
    }
    let (Ok(input), Ok(output)) = (Handle::stdin(), Handle::stdout()) else { return false };
    input == output && input.as_file().metadata().is_ok_and(|file| file.is_file())
}

/// Tells the user which encoding was taken for a file that is not in Unicode.
pub fn tell_guess(path: &Path, guess: Encoding) {
    remark(path, format_args!(" it is not Unicode, and is read as {guess}; --encoding overrides that"));
}

fn teller_of_guesses(path: &Path, bar: &ProgressBar) -> impl FnMut(Encoding) + Send + Sync + use<> {
    let path = path.to_owned();
    let bar = bar.clone();
    move |guess| bar.suspend(|| tell_guess(&path, guess))
}

/// A whole file that is no text, such as a network.
pub fn read_bytes(path: &Path) -> anyhow::Result<Vec<u8>> {
    const LONGEST: u64 = 256 << 20;
    let mut bytes = Vec::new();
    let length = open_bytes(path, u64::MAX, &ProgressBar::hidden())?.take(LONGEST + 1).read_to_end(&mut bytes);
    anyhow::ensure!(length.with_context(|| name(path))? as u64 <= LONGEST, "{}: it is longer than 256 MiB", name(path));
    Ok(bytes)
}

/// The network in a file, or else the built-in one.
pub fn network(path: Option<&Path>) -> anyhow::Result<Network> {
    let Some(path) = path else { return Ok(Network::built_in()) };
    Network::from_bytes(&read_bytes(path)?).with_context(|| name(path))
}

/// A position as people type it: FEN, EPD or `startpos`.
pub fn position(text: &str) -> anyhow::Result<Position> {
    if text.trim().eq_ignore_ascii_case("startpos") {
        return Ok(Position::start());
    }
    match text.parse::<Position>() {
        Ok(position) => Ok(position),
        // An EPD record differs from a bad FEN by having an operation.
        Err(error) => match text.parse::<epd::Record>() {
            Ok(record) if text.contains(';') => Ok(record.position().clone()),
            _ => Err(error.into()),
        },
    }
}

/// One bar for the reading of all these files, if they are long.
pub fn reading_bar(files: &[PathBuf]) -> ProgressBar {
    let length = files.iter().filter_map(|path| path.metadata().ok()).map(|file| file.len()).sum();
    if length > 1 << 20 { output::progress(length, "reading") } else { ProgressBar::hidden() }
}

/// Counts the faults of the input and reports each on standard error.
#[derive(Debug, Default)]
pub struct Faults(pub u64);

impl Faults {
    /// `fault` starts with its line number.
    pub fn report(&mut self, path: &Path, fault: impl Display) {
        self.0 += 1;
        remark(path, fault);
    }

    /// The item, unless it is a fault to report.
    pub fn keep<T>(&mut self, path: &Path, item: Result<T, impl Display>) -> Option<T> {
        item.map_err(|fault| self.report(path, fault)).ok()
    }

    /// As [`keep`](Self::keep), but a file that cannot be read to its end is an error.
    pub fn sift<T>(&mut self, path: &Path, item: Result<T, Error>) -> anyhow::Result<Option<T>> {
        match item {
            Err(error) if error.kind() == ErrorKind::Io => Err(anyhow::anyhow!("{}:{error}", name(path))),
            item => Ok(self.keep(path, item)),
        }
    }

    pub fn exit_code(&self) -> ExitCode {
        if self.0 == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE }
    }
}

/// Says something about a file on standard error. `text` starts with a line number or a space.
pub fn remark(path: &Path, text: impl Display) {
    let _ = writeln!(io::stderr(), "{}:{}", name(path), printable(&text.to_string()));
}
