//! `gambol book`.

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Context;
use gambol_board::Color;
use gambol_formats::FileKind;
use gambol_formats::book::{Book, Builder};

use super::conditions;
use crate::input::{self, Faults, Games, Texts, Writing};
use crate::output::{self, Output};

#[derive(Debug, clap::Subcommand)]
pub enum Command {
    /// Makes a book from the games that have a result
    Build(Build),
    /// Lists a book's moves in a position, the weightiest first
    Probe {
        /// A text book, a Polyglot book or a PGN file
        book: PathBuf,
        /// The position, if not the starting one
        #[arg(long)]
        fen: Option<String>,
        #[command(flatten)]
        texts: Texts,
    },
}

#[derive(Debug, clap::Args)]
pub struct Build {
    #[command(flatten)]
    games: Games,
    /// The book: Polyglot if it ends in .bin, otherwise text
    #[arg(long, short, value_name = "FILE")]
    output: PathBuf,
    /// The plies of each game to take
    #[arg(long, value_name = "N", default_value_t = 20)]
    plies: usize,
    /// Leaves out the moves played in fewer games
    #[arg(long, value_name = "N", default_value_t = 1)]
    least_games: u32,
    /// Takes only this side's moves
    #[arg(long, alias = "colour", value_parser = conditions::color())]
    color: Option<Color>,
    /// Takes only this player's moves
    #[arg(long, value_name = "NAME")]
    player: Option<String>,
    /// Takes only the moves of players rated at least this
    #[arg(long, value_name = "ELO", default_value_t = 0)]
    least_rating: u32,
}

impl Command {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        let mut faults = Faults::default();
        match self {
            Self::Build(build) => build.run(&mut faults)?,
            Self::Probe { book: path, fen, texts } => {
                let position = input::position(fen.as_deref().unwrap_or("startpos")).context("--fen")?;
                let book = Book::open_encoded(&path, texts.0).with_context(|| output::name(&path))?;
                book.faults().iter().for_each(|fault| faults.report(&path, fault));
                for known in book.probe(&position) {
                    writeln!(io::stdout(), "{:7} {}", position.san(known.mv), known.details())?;
                }
            }
        }
        Ok(faults.exit_code())
    }
}

impl Build {
    fn run(self, faults: &mut Faults) -> anyhow::Result<()> {
        let mut builder =
            Builder::new().plies(self.plies).least_games(self.least_games).least_rating(self.least_rating);
        if let Some(color) = self.color {
            builder = builder.color(color);
        }
        if let Some(player) = &self.player {
            builder = builder.player(player);
        }
        // A wrong name is refused before the long work.
        Output::new(&self.output, FileKind::Book, &self.games.files)?;
        let (mut used, mut skipped) = (0_u64, 0_u64);
        self.games.for_each(Writing::Afterwards, faults, |game| {
            *if builder.add(game) { &mut used } else { &mut skipped } += 1;
            Ok(())
        })?;
        anyhow::ensure!(used > 0, "no sound game has a result and passes the filters; no book was written");
        builder.save(&self.output).with_context(|| output::name(&self.output))?;
        let (positions, errors) = (builder.positions(), faults.0);
        Ok(writeln!(io::stdout(), "{positions} positions from {used} games, {skipped} skipped, {errors} errors")?)
    }
}
