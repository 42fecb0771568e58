//! `gambol play`.

mod analysis;
mod analyst;
mod board;
mod browse;
mod commands;
mod configure;
mod events;
mod game;
mod keeping;
mod live;
mod options;
mod record;
mod remarks;
mod save;
mod scrolling;
mod setup;
mod tree;
mod view;
mod words;

use std::io::{self, IsTerminal, Write};
use std::process::ExitCode;

use anyhow::Context;
use gambol_board::{Game, Position};
use gambol_engine::options::{PONDER, SAVE_GAMES};
use gambol_host::read_line;

use self::game::Table;
pub use self::options::GameFlags;
use self::setup::Setup;
use crate::input::{self, Texts};
use crate::settings::{self, Flags};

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
    let options = gambol::options();
    let definition = options.definition(name)?;
    Ok((definition.key(), definition.parse(value)?.to_string()))
}

impl Arguments {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        let is_interactive = io::stdin().is_terminal() && io::stdout().is_terminal();
        let mut session = gambol::session();
        let mut options = GameFlags::options();
        let texts = Texts(self.flags.encoding);
        session.set_storage(settings::files().with_encoding(self.flags.encoding));
        session.set(SAVE_GAMES, true)?;
        // Pondering would make a piped game depend on timing.
        session.set(PONDER, is_interactive)?;

        let file = self.flags.configuration(&settings::files(), session.options(), Some(&options))?;
        Setup { engine: file.engine, game: file.play, by_side: file.by_side }.apply(&mut session, &mut options)?;
        let by_side = [self.white, self.black];
        let flags = Setup { engine: self.flags.choices.clone(), game: self.game_flags.0, by_side };
        flags.apply(&mut session, &mut options)?;

        let start = self.fen.as_deref().map(input::position).transpose().context("--fen")?;
        if let Some(plies) = self.print_move_tree {
            session.set_game(Game::new(start.unwrap_or_default()));
            return tree::print(&mut session, plies, options::notation(&options));
        }
        let mut table = Table::new(session, options, texts);
        table.is_live = is_interactive && options::wants_live_screen(&table.options);
        table.open(start.or(self.new.then(Position::start)), &flags)?;
        let talk = if table.is_live {
            live::converse(&mut table)
        } else if is_interactive {
            scrolling::converse(&mut table)
        } else {
            obey_pipe(&mut table)
        };
        table.close();
        talk?;
        write_out(&table.take_output())?;
        let has_failed = table.has_lost_a_save || table.has_refused && !is_interactive;
        Ok(if has_failed { ExitCode::FAILURE } else { ExitCode::SUCCESS })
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
