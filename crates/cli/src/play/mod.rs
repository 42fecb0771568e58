//! `gambol play`.

mod analysis;
mod analyst;
mod board;
mod browse;
mod commands;
mod configure;
mod game;
mod live;
mod options;
mod record;
mod save;
mod scrolling;
mod tree;
mod view;
mod words;

use std::io::{self, IsTerminal, Write};
use std::process::ExitCode;

use anyhow::Context;
use gambol_board::{Game, Position};
use gambol_engine::Session;
use gambol_engine::options::Options;
use gambol_host::{Flags, read_line};

use self::game::Table;
pub use self::options::GameFlags;
use self::record::Setup;
use crate::input::{self, Texts};
use crate::settings;

#[derive(Debug, clap::Args)]
pub struct Arguments {
    /// Starts a new game from this position
    #[arg(long)]
    fen: Option<String>,
    /// Starts a new game, and sets the unfinished one aside
    #[arg(long)]
    new: bool,
    /// An engine option for when it plays White, as in `--white search-depth=4`
    #[arg(long, value_name = "KEY=VALUE", value_parser = engine_choice)]
    white: Vec<(String, String)>,
    /// An engine option for when it plays Black
    #[arg(long, value_name = "KEY=VALUE", value_parser = engine_choice)]
    black: Vec<(String, String)>,
    /// Prints every line of so many plies with its static score for White, and plays no game
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(..=32))]
    print_move_tree: Option<u8>,
    #[command(flatten)]
    game_flags: GameFlags,
    #[command(flatten)]
    flags: Flags,
}

fn engine_choice(text: &str) -> anyhow::Result<(String, String)> {
    let (name, value) = text.split_once('=').context("it must be an option, `=` and a value")?;
    let options = Options::new();
    let definition = options.definition(name)?;
    Ok((definition.key(), definition.parse(value)?.to_string()))
}

impl Arguments {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        let is_interactive = io::stdin().is_terminal() && io::stdout().is_terminal();
        let (mut session, mut options, texts) = (Session::new(), GameFlags::options(), Texts(self.flags.encoding));
        let configured = self.flags.configuration(&settings::files(), session.options(), Some(&options))?;
        let configured = Setup { engine: configured.engine, game: configured.play, by_side: configured.by_side };
        let flags = Setup { engine: self.flags.choices, game: self.game_flags.0, by_side: [self.white, self.black] };
        session.set_storage(settings::files().with_encoding(texts.0));
        session.set_option("SaveGames", "true")?;
        // Pondering would make a piped game depend on timing.
        session.set_option("Ponder", &is_interactive.to_string())?;
        configured.followed_by(&flags).apply(&mut session, &mut options)?;

        let start = self.fen.as_deref().map(input::position).transpose().context("--fen")?;
        if let Some(plies) = self.print_move_tree {
            session.set_game(Game::new(start.unwrap_or_default()));
            return tree::print(&mut session, plies, options::notation(&options));
        }
        let mut table = Table::new(session, options, texts);
        table.is_live = is_interactive && options::wants_live_screen(&table.options);
        table.open(start.or(self.new.then(Position::start)), &flags)?;
        let talk = match (is_interactive, table.is_live) {
            (_, true) => live::converse(&mut table),
            (true, _) => scrolling::converse(&mut table),
            _ => obey_pipe(&mut table),
        };
        table.close();
        talk?;
        write_out(&table.take_output())?;
        Ok(if table.has_lost_a_save || table.has_refused && !is_interactive {
            ExitCode::FAILURE
        } else {
            ExitCode::SUCCESS
        })
    }
}

fn write_out(text: &str) -> io::Result<()> {
    anstream::AutoStream::always(io::stdout()).write_all(text.as_bytes())
}

/// Each command waits for the engine's reply to the one before.
fn obey_pipe(table: &mut Table) -> anyhow::Result<()> {
    let mut input = io::stdin().lock();
    loop {
        write_out(&table.take_output())?;
        if table.step(true) {
            continue;
        }
        write_out(&table.take_output())?;
        let Some(line) = read_line(&mut input)? else { return Ok(()) };
        if table.obey(&line).is_break() {
            return Ok(());
        }
    }
}
