//! Reading the PGN files of a command.

use std::fs;
use std::io::{self, IsTerminal, Read};
use std::path::{Path, PathBuf};

use anyhow::Context;
use gambol_board::Letters;
use gambol_formats::pgn::{Entry, Filter, GameView, Reader};
use indicatif::ProgressBar;

use super::{
    Faults, OWN_OUTPUT, Texts, is_own_output, is_standard_input, open_bytes, reading_bar, remark, teller_of_guesses,
};
use crate::output::name;

/// Whether a command writes to standard output while it reads, where a bar would get in the way.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Writing {
    Meanwhile,
    Afterwards,
}

/// How a command goes through its games.
#[derive(Clone, Copy)]
pub struct Pass<'a> {
    pub writing: Writing,
    pub threads: usize,
    pub filter: Option<&'a Filter>,
}

/// PGN files to read.
#[derive(Debug, clap::Args)]
pub struct Games {
    /// PGN files, plain or compressed by gzip or Zstandard; - is standard input
    #[arg(required = true, value_name = "PGN")]
    pub files: Vec<PathBuf>,
    /// The language of the piece letters in the files that are read, such as german
    #[arg(long, value_name = "LANGUAGE", default_value_t = Letters::English)]
    pub letters: Letters,
    #[command(flatten)]
    texts: Texts,
}

impl Games {
    /// Visits the sound games and reports the others. A file that cannot be read to its end is an error.
    pub fn for_each(
        &self,
        writing: Writing,
        faults: &mut Faults,
        mut visit: impl FnMut(&GameView) -> anyhow::Result<()>,
    ) -> anyhow::Result<()> {
        self.for_each_entry(writing, None, faults, |entry| match entry {
            Entry::Game(game) => visit(game),
            _ => Ok(()),
        })
    }

    /// As [`for_each`](Self::for_each), but also for the remarks and the games that a filter leaves out.
    pub fn for_each_entry(
        &self,
        writing: Writing,
        filter: Option<&Filter>,
        faults: &mut Faults,
        mut visit: impl FnMut(&Entry<GameView>) -> anyhow::Result<()>,
    ) -> anyhow::Result<()> {
        self.for_each_reader(writing, filter, faults, |path, mut reader, faults, bar| {
            let mut contents = Contents::Nothing;
            while let Some(entry) = reader.next_entry() {
                contents = contents.max(Contents::of(&entry));
                match entry {
                    Entry::Fault(error) => drop(bar.suspend(|| faults.sift(path, Err::<(), _>(error)))?),
                    entry => visit(&entry)?,
                }
            }
            Ok(contents)
        })
    }

    /// Maps the games on so many threads, and takes the entries in the files' order. Faults are counted, and are for
    /// `take` to report.
    pub fn map<T: Send>(
        &self,
        pass: Pass,
        faults: &mut Faults,
        map: impl Fn(&GameView) -> T + Sync,
        mut take: impl FnMut(&Path, Entry<T>) -> anyhow::Result<()>,
    ) -> anyhow::Result<()> {
        self.for_each_reader(pass.writing, pass.filter, faults, |path, reader, faults, bar| {
            let mut contents = Contents::Nothing;
            reader.map_entries(pass.threads, &map, |entry| {
                contents = contents.max(Contents::of(&entry));
                let entry = entry.map(|(_, mapped)| mapped);
                if matches!(entry, Entry::Fault(_)) {
                    faults.0 += 1;
                    bar.suspend(|| take(path, entry))
                } else {
                    take(path, entry)
                }
            })?;
            Ok(contents)
        })
    }

    fn for_each_reader(
        &self,
        writing: Writing,
        filter: Option<&Filter>,
        faults: &mut Faults,
        mut read: impl FnMut(&Path, Reader<Box<dyn Read>>, &mut Faults, &ProgressBar) -> anyhow::Result<Contents>,
    ) -> anyhow::Result<()> {
        // A mistyped name stops the command before the work.
        let lengths = self.files.iter().map(|path| present_length(path)).collect::<anyhow::Result<Vec<_>>>()?;
        let is_in_the_way = writing == Writing::Meanwhile && io::stdout().is_terminal();
        let bar = if is_in_the_way { ProgressBar::hidden() } else { reading_bar(&self.files) };
        for (path, length) in self.files.iter().zip(lengths) {
            if is_own_output(path) {
                bar.suspend(|| faults.report(path, format_args!(" {OWN_OUTPUT}")));
                continue;
            }
            let input: Box<dyn Read> = Box::new(self.texts.0.decode(open_bytes(path, length, &bar)?));
            let mut reader = Reader::new(input).with_letters(self.letters).on_guess(teller_of_guesses(path, &bar));
            if let Some(filter) = filter {
                reader = reader.with_filter(filter.clone());
            }
            if read(path, reader, faults, &bar)? == Contents::Remarks {
                bar.suspend(|| remark(path, " warning: no game was found in it"));
            }
        }
        Ok(())
    }
}

/// A file is read only as far as it went at the start, since the output may reach it through a pipe.
fn present_length(path: &Path) -> anyhow::Result<u64> {
    if is_standard_input(path) {
        return Ok(u64::MAX);
    }
    let file = fs::metadata(path).with_context(|| name(path))?;
    anyhow::ensure!(!file.is_dir(), "{}: it is a folder; name the files in it", name(path));
    Ok(if file.is_file() { file.len() } else { u64::MAX })
}

/// The most that a file has shown so far.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Contents {
    Nothing,
    Remarks,
    Games,
}

impl Contents {
    const fn of<G>(entry: &Entry<G>) -> Self {
        if matches!(entry, Entry::Remark(_)) { Self::Remarks } else { Self::Games }
    }
}
