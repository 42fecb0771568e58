//! Opening the files that commands read.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, IsTerminal, Read, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::str::FromStr;

use anyhow::Context;
use gambol_board::{Letters, Position};
use gambol_engine::text::printable;
use gambol_formats::pgn::{Filter, GameView, Reader};
use gambol_formats::{Encoding, Error, ErrorKind, epd};
use gambol_nnue::Network;
use indicatif::ProgressBar;

use crate::output::{self, name};

/// The way in which texts are read.
#[derive(Clone, Copy, Debug, Default)]
pub struct Texts(pub Encoding);

impl Texts {
    /// Opens a file, or standard input for `-`. Data compressed by gzip or Zstandard is unpacked, whatever its name.
    pub fn open(self, path: &Path) -> anyhow::Result<Box<dyn Read>> {
        self.open_watched(path, &ProgressBar::hidden())
    }

    /// As [`open`](Self::open), with a bar that follows the reading.
    pub fn open_watched(self, path: &Path, bar: &ProgressBar) -> anyhow::Result<Box<dyn Read>> {
        Ok(Box::new(self.0.decode(open_bytes(path, bar)?)))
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

    /// The positions of an EPD file, or those at the ends of a PGN file's games.
    pub fn openings(self, path: Option<&Path>, faults: &mut Faults) -> anyhow::Result<Vec<Position>> {
        let Some(path) = path else { return Ok(Vec::new()) };
        let is_pgn = path.to_string_lossy().to_lowercase().contains(".pgn");
        let positions: Box<dyn Iterator<Item = Result<Position, Error>>> = if is_pgn {
            let mut games = Reader::new(self.open(path)?);
            Box::new(std::iter::from_fn(move || Some(games.next_view()?.map(|game| game.end().clone()))))
        } else {
            Box::new(epd::Reader::new(self.open(path)?).map(|record| Ok(record?.position().clone())))
        };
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

fn open_bytes(path: &Path, bar: &ProgressBar) -> anyhow::Result<impl Read + use<>> {
    let raw: Box<dyn Read> = if path == Path::new("-") {
        Box::new(io::stdin())
    } else {
        Box::new(File::open(path).with_context(|| name(path))?)
    };
    gambol_formats::decompress(bar.wrap_read(raw)).with_context(|| name(path))
}

/// A whole file that is no text, such as a network.
pub fn read_bytes(path: &Path) -> anyhow::Result<Vec<u8>> {
    const LONGEST: u64 = 256 << 20;
    let mut bytes = Vec::new();
    let length = open_bytes(path, &ProgressBar::hidden())?.take(LONGEST + 1).read_to_end(&mut bytes);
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
    // An EPD record differs from a bad FEN by having an operation.
    let as_epd = || text.parse::<epd::Record>().ok().filter(|_| text.contains(';'));
    Ok(text.parse::<Position>().or_else(|error| as_epd().map(|record| record.position().clone()).ok_or(error))?)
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

/// Says something about a file on standard error. `text` starts with a line number.
pub fn remark(path: &Path, text: impl Display) {
    let _ = writeln!(io::stderr(), "{}:{}", name(path), printable(&text.to_string()));
}

/// Whether a command writes to standard output while it reads, where a bar would get in the way.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Writing {
    Meanwhile,
    Afterwards,
}

/// PGN files to read.
#[derive(Debug, clap::Args)]
pub struct Games {
    /// PGN files, plain or packed by gzip or Zstandard; - is standard input
    #[arg(required = true, value_name = "PGN")]
    pub files: Vec<PathBuf>,
    /// The language of the piece letters in the files that are read, such as german
    #[arg(long, value_name = "LANGUAGE", default_value_t = Letters::English)]
    pub letters: Letters,
    #[command(flatten)]
    texts: Texts,
}

impl Games {
    /// Visits the sound games and reports the others.
    pub fn for_each(
        &self,
        writing: Writing,
        faults: &mut Faults,
        mut visit: impl FnMut(&GameView) -> anyhow::Result<()>,
    ) -> anyhow::Result<()> {
        self.for_each_reader(writing, |path, mut reader, bar| {
            while let Some(game) = reader.next_view() {
                match game {
                    Ok(game) => visit(&game)?,
                    Err(error) => drop(bar.suspend(|| faults.sift(path, Err::<(), _>(error)))?),
                }
            }
            Ok(())
        })
    }

    /// Maps the games that pass a filter on so many threads, and takes the results and errors in the files' order.
    pub fn map<T: Send>(
        &self,
        (writing, threads, filter): (Writing, usize, Option<&Filter>),
        map: impl Fn(&GameView) -> T + Sync,
        mut take: impl FnMut(&Path, Result<T, Error>) -> anyhow::Result<()>,
    ) -> anyhow::Result<()> {
        self.for_each_reader(writing, |path, reader, bar| {
            let reader = filter.cloned().into_iter().fold(reader, Reader::with_filter);
            reader.map_games(threads, &map, |game| match game {
                Ok((_, mapped)) => take(path, Ok(mapped)),
                Err(error) => bar.suspend(|| take(path, Err(error))),
            })
        })
    }

    fn for_each_reader(
        &self,
        writing: Writing,
        mut read: impl FnMut(&Path, Reader<Box<dyn Read>>, &ProgressBar) -> anyhow::Result<()>,
    ) -> anyhow::Result<()> {
        let is_in_the_way = writing == Writing::Meanwhile && io::stdout().is_terminal();
        let bar = if is_in_the_way { ProgressBar::hidden() } else { reading_bar(&self.files) };
        self.files.iter().try_for_each(|path| {
            read(path, Reader::new(self.texts.open_watched(path, &bar)?).with_letters(self.letters), &bar)
        })
    }
}
