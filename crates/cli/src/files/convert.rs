//! `gambol pgn convert` and `gambol pgn filter`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::Context;
use gambol_board::Letters;
use gambol_files::FileKind;
use gambol_formats::pgn::{Entry, Extras, Filter, GameView, Identity, write_remark};

use super::collection::{Collection, warning};
use super::conditions::{self, Conditions, Diagram};
use super::spool::Spool;
use super::summary::{Kept, Summary};
use crate::input::{self, Faults, Writing};
use crate::output::Force;

/// Remarks wait for the game that they come before, but not without end.
const LONGEST_REMARKS: usize = 16 << 20;

#[derive(Debug, clap::Args)]
pub struct Conversion {
    #[command(flatten)]
    collection: Collection,
    /// Leaves these out, as in `--strip comments,glyphs`; the seven standard tags stay
    #[arg(long, value_name = "PARTS", value_delimiter = ',', value_parser = ["comments", "variations", "glyphs", "tags"])]
    strip: Vec<String>,
    /// The language of the piece letters that are written
    #[arg(long, value_name = "LANGUAGE", default_value_t = Letters::English)]
    write_letters: Letters,
    /// Writes a new file in place of standard output, compressed if its name ends in .gz or .zst
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    force: Force,
}

#[derive(Debug, clap::Args)]
pub struct Search {
    #[command(flatten)]
    conversion: Conversion,
    #[command(flatten)]
    conditions: Conditions,
    /// Its main line reaches this position, whatever the counters; leave out the castling field to allow any rights
    #[arg(long)]
    fen: Option<String>,
    /// It begins with these moves, as in "1. e4 c5"
    #[arg(long)]
    moves: Option<String>,
    /// Of the copies of a game, with the same players and moves, only the one with the notes is written
    #[arg(long)]
    unique: bool,
}

/// What a reading thread makes of a game.
struct Converted {
    text: String,
    identity: Option<Identity>,
    warning: Option<String>,
    kept: Kept,
}

impl Conversion {
    pub fn run(&self, faults: &mut Faults, out: &mut impl Write) -> anyhow::Result<()> {
        self.with_output(out, |out| self.write(&Filter::new(), None, faults, out).map(drop))
    }

    fn file(&self) -> Option<&Path> {
        self.output.as_deref().filter(|&path| path != Path::new("-"))
    }

    /// Lets `work` write to the file that was asked for, which appears only if it succeeds, or else to `out`.
    fn with_output(
        &self,
        out: &mut dyn Write,
        work: impl FnOnce(&mut dyn Write) -> anyhow::Result<()>,
    ) -> anyhow::Result<()> {
        let Some(path) = self.file() else { return work(out) };
        let output = self.force.claim(path, FileKind::Games, &self.collection.games.files)?.replaceable()?;
        let mut outcome = Ok(());
        let written = output.write_with(|file| {
            outcome = work(file);
            if outcome.is_ok() { Ok(()) } else { Err(io::ErrorKind::Other.into()) }
        });
        outcome?;
        Ok(written?)
    }

    /// With a spool, the games go there and only its choice is written.
    fn write(
        &self,
        filter: &Filter,
        mut spool: Option<Spool>,
        faults: &mut Faults,
        out: &mut dyn Write,
    ) -> anyhow::Result<Summary> {
        let extras: Extras = self.strip.iter().filter_map(|part| Extras::from_name(&part.to_uppercase())).collect();
        let needs_identity = spool.is_some();
        let convert = |view: &GameView| {
            let mut game = view.to_game();
            game.strip(extras);
            Converted {
                text: game.in_letters(self.write_letters).to_string(),
                identity: needs_identity.then(|| Identity::of(&game)),
                warning: warning(view),
                kept: Kept::of(filter, view),
            }
        };
        let mut summary = Summary::default();
        let mut remarks = String::new();
        let mut has_left_out_last = false;
        let writing = if needs_identity || self.file().is_some() { Writing::Afterwards } else { Writing::Meanwhile };
        let pass = self.collection.pass(writing, Some(filter));
        self.collection.games.map(pass, faults, convert, |path, entry| {
            summary.count_other(&entry);
            match entry {
                Entry::Game(game) => {
                    summary.keep(&game.kept);
                    if let Some(warning) = game.warning {
                        input::remark(path, warning);
                    }
                    match spool.as_mut().zip(game.identity) {
                        Some((spool, identity)) => spool.add(identity, &remarks, &game.text)?,
                        None => write!(out, "{remarks}{}", game.text)?,
                    }
                    remarks.clear();
                    has_left_out_last = false;
                }
                Entry::LeftOut(_) => {
                    remarks.clear();
                    has_left_out_last = true;
                }
                Entry::Remark(_) if extras.contains(Extras::COMMENTS) => {}
                Entry::Remark(text) => {
                    write_remark(&text, &mut remarks);
                    if remarks.len() > LONGEST_REMARKS {
                        out.write_all(std::mem::take(&mut remarks).as_bytes())?;
                    }
                }
                Entry::Fault(error) => input::remark(path, error),
            }
            Ok(())
        })?;
        if let Some(spool) = spool {
            summary.copies = Some(spool.write_to(out)?);
        }
        if !has_left_out_last {
            out.write_all(remarks.as_bytes())?;
        }
        Ok(summary)
    }
}

impl Search {
    pub fn run(&self, faults: &mut Faults, out: &mut impl Write) -> anyhow::Result<()> {
        let filter = self.filter()?;
        self.conversion.with_output(out, |out| {
            let summary = self.conversion.write(&filter, self.unique.then(Spool::new), faults, out)?;
            out.flush()?;
            summary.tell_total();
            summary.tell_details(&filter);
            Ok(())
        })
    }

    fn filter(&self) -> anyhow::Result<Filter> {
        let mut filter = self.conditions.filter()?;
        if let Some(fen) = &self.fen {
            let Diagram { position, has_rights } = Diagram::parse(fen).context("--fen")?;
            filter = if has_rights { filter.position(&position) } else { filter.diagram(&position) };
        }
        if let Some(moves) = &self.moves {
            filter = filter.opening(conditions::line(None, moves, self.conversion.collection.games.letters)?.moves());
        }
        Ok(filter)
    }
}
