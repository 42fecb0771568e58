//! `gambol book`.

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Context;
use gambol_board::Color;
use gambol_files::FileKind;
use gambol_formats::book::{Book, Builder, Counts, Variations};
use gambol_formats::pgn::{Entry, Filter};

use super::conditions::{self, Diagram};
use super::summary::{Kept, Summary, games, tell};
use crate::input::{self, Faults, Games, Texts, Writing};
use crate::output::{self, Force};

#[derive(Debug, clap::Subcommand)]
pub enum Command {
    /// Makes a book from repertoires, and from games that have a result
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
    /// Leaves out the moves that fewer games have
    #[arg(long, value_name = "N", default_value_t = 1)]
    least_games: u32,
    /// Takes only this side's moves
    #[arg(long, alias = "colour", value_parser = conditions::color())]
    color: Option<Color>,
    /// Takes only this player's moves
    #[arg(long, value_name = "NAME", value_parser = conditions::name)]
    player: Option<String>,
    /// Takes only the moves of players rated at least this
    #[arg(long, value_name = "ELO", default_value_t = 0)]
    least_rating: u32,
    /// Whose variations are moves to play; they never count as games
    #[arg(long, value_name = "WHOSE", value_enum, default_value_t = Whose::Repertoires)]
    variations: Whose,
    #[command(flatten)]
    force: Force,
}

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
enum Whose {
    Repertoires,
    All,
    None,
}

impl Command {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        let mut faults = Faults::default();
        match self {
            Self::Build(build) => build.run(&mut faults)?,
            Self::Probe { book: path, fen, texts } => {
                let position = Diagram::parse(fen.as_deref().unwrap_or("startpos")).context("--fen")?.position;
                let book = Book::open_encoded(&path, texts.0).with_context(|| output::name(&path))?;
                if let Some(guess) = book.guessed_encoding() {
                    input::tell_guess(&path, guess);
                }
                book.faults().iter().for_each(|fault| faults.report(&path, fault));
                let moves = book.probe(&position);
                if moves.is_empty() {
                    tell(format_args!("the book has no move in {}", position.fen_without_counters()));
                }
                for known in moves {
                    writeln!(io::stdout(), "{:7} {}", position.san(known.mv), known.details())?;
                }
            }
        }
        Ok(faults.exit_code())
    }
}

impl Build {
    fn run(self, faults: &mut Faults) -> anyhow::Result<()> {
        let output = self.force.claim(&self.output, FileKind::Book, &self.games.files)?;
        let mut builder = self.builder();
        let filter = self.player.iter().fold(Filter::new(), |filter, name| filter.player(name));
        let mut summary = Summary::default();
        let mut skipped = 0;
        self.games.for_each_entry(Writing::Afterwards, Some(&filter), faults, |entry| {
            match entry {
                Entry::Game(game) if builder.add(game) => summary.keep(&Kept::of(&filter, game)),
                Entry::Game(_) => skipped += 1,
                other => summary.count_other(other),
            }
            Ok(())
        })?;
        let counts = builder.counts();
        summary.tell_details(&filter);
        tell_counts(counts);

        let positions = builder.positions();
        anyhow::ensure!(counts.taken > 0, "no sound game has a result and passes the filters; no book was written");
        anyhow::ensure!(positions > 0, "no move is left after --plies and --least-games; no book was written");
        output.write_book(&builder)?;
        let skipped = skipped + summary.left_out();
        let errors = faults.0;
        Ok(writeln!(
            io::stdout(),
            "{positions} positions from {} games, {skipped} skipped, {errors} errors",
            counts.taken
        )?)
    }

    fn builder(&self) -> Builder {
        let mut builder =
            Builder::new().plies(self.plies).least_games(self.least_games).least_rating(self.least_rating);
        if let Some(color) = self.color {
            builder = builder.color(color);
        }
        if let Some(player) = &self.player {
            builder = builder.player(player);
        }
        builder.variations(match self.variations {
            Whose::Repertoires => Variations::OfRepertoires,
            Whose::All => Variations::All,
            Whose::None => Variations::None,
        })
    }
}

fn tell_counts(counts: Counts) {
    for (count, before, after) in [
        (
            counts.repertoires,
            "took",
            "for repertoires, with any variations; `--variations none` takes only games played",
        ),
        (counts.with_side_lines, "left out the variations of", "as an annotator's; `--variations all` takes them"),
        (counts.without_result, "left out", "without a result"),
        (counts.without_rating, "left out", "without a rating that is understood"),
    ] {
        if count > 0 {
            tell(format_args!("{before} {} {after}", games(count)));
        }
    }
}
