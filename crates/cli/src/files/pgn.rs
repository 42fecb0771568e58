//! `gambol pgn`.

use std::collections::HashSet;
use std::io::{self, BufWriter, Write};
use std::process::ExitCode;

use anyhow::Context;
use gambol_board::Letters;
use gambol_formats::pgn::{Extras, Filter, GameView};

use super::collection::{Collection, warn, warning};
use super::conditions::{self, Conditions};
use super::explorer;
use crate::input::{self, Faults, Writing};

#[derive(Debug, clap::Subcommand)]
pub enum Command {
    /// Prints a line of JSON for each game: its plies, final position and tags, or its error
    List(Collection),
    /// Plays every move, and reports the games that are broken
    Check(Collection),
    /// Writes the games in export format, with their comments, variations and glyphs
    Convert(Conversion),
    /// Writes the games that meet every condition
    Filter(Search),
    /// Counts the moves that were played in a position, across transpositions
    Explore(explorer::Arguments),
}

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
}

#[derive(Debug, clap::Args)]
pub struct Search {
    #[command(flatten)]
    conversion: Conversion,
    #[command(flatten)]
    conditions: Conditions,
    /// Its main line reaches this position, whatever the counters
    #[arg(long)]
    fen: Option<String>,
    /// It begins with these moves, as in "1. e4 c5"
    #[arg(long)]
    moves: Option<String>,
    /// No earlier game that was written has the same start and main line
    #[arg(long)]
    unique: bool,
}

impl Command {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        let (mut faults, mut out) = (Faults::default(), BufWriter::with_capacity(1 << 16, io::stdout().lock()));
        match self {
            Self::List(collection) => collection.list(&mut faults, &mut out)?,
            Self::Check(collection) => collection.check(&mut faults, &mut out)?,
            Self::Convert(conversion) => conversion.write(None, false, &mut faults, &mut out)?,
            Self::Filter(search) => {
                search.conversion.write(Some(&search.filter()?), search.unique, &mut faults, &mut out)?;
            }
            Self::Explore(arguments) => arguments.run(&mut faults, &mut out)?,
        }
        out.flush()?;
        Ok(faults.exit_code())
    }
}

impl Conversion {
    fn write(
        &self,
        filter: Option<&Filter>,
        is_unique: bool,
        faults: &mut Faults,
        out: &mut impl Write,
    ) -> anyhow::Result<()> {
        let extras: Extras = self.strip.iter().filter_map(|part| Extras::from_name(&part.to_uppercase())).collect();
        let convert = |view: &GameView| {
            let mut game = view.to_game();
            game.strip(extras);
            (game.in_letters(self.write_letters).to_string(), is_unique.then(|| view.fingerprint()), warning(view))
        };
        let (Collection { games, threads }, mut written) = (&self.collection, HashSet::new());
        games.map((Writing::Meanwhile, (*threads).into(), filter), convert, |path, game| {
            if let Some((text, fingerprint, warning)) = faults.sift(path, game)?
                && fingerprint.is_none_or(|fingerprint| written.insert(fingerprint))
            {
                warn(path, warning);
                out.write_all(text.as_bytes())?;
            }
            Ok(())
        })
    }
}

impl Search {
    fn filter(&self) -> anyhow::Result<Filter> {
        let mut filter = self.conditions.filter();
        if let Some(fen) = &self.fen {
            filter = filter.position(&input::position(fen).context("--fen")?);
        }
        if let Some(moves) = &self.moves {
            filter = filter.opening(conditions::line(None, moves, self.conversion.collection.games.letters)?.moves());
        }
        Ok(filter)
    }
}
