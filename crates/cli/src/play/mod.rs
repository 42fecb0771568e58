//! `gambol play`.

mod board;
mod commands;
mod game;
mod options;
mod save;
mod terminal;
mod tree;

use std::io::{self, IsTerminal, Write};
use std::process::ExitCode;
use std::sync::mpsc::{self, RecvTimeoutError};

use anyhow::Context;
use gambol_board::{Game, Position};
use gambol_engine::options::Options;

use self::game::Table;
pub use self::options::PlayOptions;
use self::terminal::{Offer, Prompt, Signal};
use crate::protocol::read_line;
use crate::settings::{self, Choices, Flags, Settings, Source};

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
    flags: Flags<PlayOptions>,
    #[command(flatten)]
    settings: Settings,
}

fn engine_choice(text: &str) -> anyhow::Result<(String, String)> {
    let (name, value) = text.split_once('=').context("it must be an option, `=` and a value")?;
    let options = Options::new();
    let definition = options.definition(name)?;
    Ok((definition.key(), definition.parse(value)?.to_string()))
}

fn options_with(choices: &Choices) -> anyhow::Result<Options> {
    let mut options = PlayOptions::options();
    choices.iter().try_for_each(|(name, value)| options.set(name, value).map(drop))?;
    Ok(options)
}

impl Arguments {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        let is_interactive = io::stdin().is_terminal() && io::stdout().is_terminal();
        let mut configuration = self.settings.read()?;
        // Pondering would make a piped game depend on timing.
        let defaults =
            [("save-games", true), ("ponder", is_interactive)].map(|(key, on)| (key.to_owned(), on.to_string()));
        let mut session = settings::session_with(&[&defaults[..], &configuration.engine].concat())?;
        let options = options_with(&[&configuration.play, self.flags.given()].map(Vec::as_slice).concat())?;
        let start = self.fen.as_deref().map(str::parse::<Position>).transpose().context("--fen")?;
        if let Some(plies) = self.print_move_tree {
            session.set_game(Game::new(start.unwrap_or_default()));
            return tree::print(&mut session, plies, options::notation(&options));
        }
        configuration.by_side[0].extend(self.white);
        configuration.by_side[1].extend(self.black);
        let mut table = Table::new(session, options, configuration.by_side);
        table.open(start.or(self.new.then(Position::start)), self.flags.given())?;
        if is_interactive { converse(table) } else { obey_pipe(table) }
    }
}

fn write_out(text: &str) -> io::Result<()> {
    anstream::AutoStream::always(io::stdout()).write_all(text.as_bytes())
}

/// Each command waits for the engine's reply to the one before.
fn obey_pipe(mut table: Table) -> anyhow::Result<ExitCode> {
    let mut input = io::stdin().lock();
    loop {
        write_out(&table.take_output())?;
        if table.step(true) {
            continue;
        }
        write_out(&table.take_output())?;
        let Some(line) = read_line(&mut input)? else { break };
        table.watch_flag();
        if table.obey(&line).is_break() {
            break;
        }
    }
    table.close();
    write_out(&table.take_output())?;
    Ok(if table.has_refused { ExitCode::FAILURE } else { ExitCode::SUCCESS })
}

fn converse(mut table: Table) -> anyhow::Result<ExitCode> {
    let ((sender, signals), offer) = (mpsc::channel(), Offer::default());
    let waker = sender.clone();
    table.session.set_waker(move || drop(waker.send(Signal::Wake)));
    // A terminal too simple for line editing is read like a pipe.
    let Ok((prompt, mut printer)) = Prompt::start(sender, offer.clone()) else { return obey_pipe(table) };
    let mut is_prompting = false;
    loop {
        table.watch_flag();
        let is_more = table.step(false);
        let output = table.take_output();
        if !output.is_empty() {
            if is_prompting { printer.print(output)? } else { write_out(&output)? }
        }
        offer.lock().into_iter().for_each(|mut offer| *offer = table.completions());
        if !std::mem::replace(&mut is_prompting, true) {
            prompt.show();
        }
        let patience = if is_more { Some(std::time::Duration::ZERO) } else { table.time_to_flag() };
        let signal = patience.map_or_else(|| Ok(signals.recv()?), |time| signals.recv_timeout(time));
        let line = match signal {
            Ok(Signal::Wake) | Err(RecvTimeoutError::Timeout) => continue,
            Ok(Signal::Line(line)) => line,
            Ok(Signal::Interrupt) if table.is_thinking_alone() => ":now".to_owned(),
            Ok(Signal::Interrupt | Signal::EndOfInput) | Err(RecvTimeoutError::Disconnected) => break,
        };
        is_prompting = false;
        if table.obey(&line).is_break() {
            break;
        }
    }
    table.close();
    write_out(&table.take_output())?;
    Ok(ExitCode::SUCCESS)
}
