//! What a person can type.

use std::ops::ControlFlow;

use anyhow::{Context, anyhow, bail, ensure};
use gambol_board::{Game, Position};
use gambol_engine::text::numbered;
use gambol_engine::{Cause, Ending, MAX_LINE};
use gambol_files::{FileKind, Output};
use gambol_formats::epd::Record;

use super::game::Table;
use super::options::{self, ENGINE, Sides, Verbosity};
use super::view::View;
use super::words::{self, first_word, unabbreviated};

type Action = fn(&mut Table, &str) -> anyhow::Result<()>;

struct Command {
    name: &'static str,
    arguments: &'static str,
    purpose: &'static str,
    /// `:quit` has none.
    action: Option<Action>,
}

const fn command(name: &'static str, arguments: &'static str, purpose: &'static str, action: Action) -> Command {
    Command { name, arguments, purpose, action: Some(action) }
}

const COMMANDS: [Command; 19] = [
    command("draw", "", "claim, offer or accept a draw", Table::draw),
    command("help", "", "show this list; so does ?", Table::help),
    command("hint", "", "suggest a move", Table::hint),
    command("now", "", "make the engine move at once; so does Ctrl-C", Table::now),
    command("print", "[WHAT]", "show the board, fen, epd, pgn, moves, legal moves or configuration", Table::print),
    Command { name: "quit", arguments: "", purpose: "leave; the game is resumed next time", action: None },
    command("resign", "", "give up", Table::resign),
    command("restart", "", "begin a new game", |table, _| table.restart(&Game::default())),
    command("rollBack", "[N]", "take back N plies, or your last move", Table::roll_back),
    command("save", "[FILE]", "save now, or append the game to a PGN file", Table::save_as),
    command(
        "set",
        "[white|black] NAME VALUE",
        "set an option, as in :set searchDepth 4, or :set position FEN",
        Table::set,
    ),
    command("swap", "", "exchange sides with the engine", Table::swap),
    command("analyse", "", "show the score and the best line; again to hide them", Table::analyse),
    command("flip", "", "turn the board round", Table::flip),
    command("load", "FILE [N]", "look at a PGN file's first or Nth game; a move plays on from there", Table::load),
    command("back", "[N]", "look at an earlier position; so does the left arrow", Table::back),
    command("forward", "[N]", "look at a later position; so does the right arrow", Table::forward),
    command("game", "", "return to the game in play", Table::return_to_game),
    command("review", "", "find the game's mistakes, and say why they are", Table::review),
];

const PRINTABLE: [&str; 7] = ["board", "configuration", "epd", "fen", "legal", "moves", "pgn"];

impl Table {
    /// Acts on a line, and breaks if it says to quit.
    pub fn obey(&mut self, line: &str) -> ControlFlow<()> {
        if self.session.call_flag() {
            self.step(false);
        }
        let text = line.trim_matches(|c: char| c.is_whitespace() || c == '\u{feff}');
        let outcome = match text.strip_prefix(':').map(|command| first_word(command.trim())) {
            _ if line.len() > MAX_LINE => Err(anyhow!("the line is over 1 MiB")),
            None if text.is_empty() => Ok(()),
            None if text == "?" => self.help(""),
            None => self.play(text),
            Some((word, arguments)) => match find_command(word, arguments) {
                Ok(None) => return ControlFlow::Break(()),
                Ok(Some(action)) => action(self, arguments),
                Err(error) => Err(error),
            },
        };
        if let Err(error) = outcome {
            self.has_refused = true;
            self.say(&format!("{error:#}"));
        }
        ControlFlow::Continue(())
    }

    /// Every line that could be typed now, for completion.
    pub fn completions(&self) -> Vec<String> {
        let position = self.shown().position();
        let moves = position.legal_moves().into_iter().map(|mv| self.write(position, mv));
        let commands = COMMANDS.iter().map(|command| format!(":{}", command.name));
        let settings = self.option_keys().into_iter().map(|key| format!(":set {key}"));
        moves.chain(commands).chain(PRINTABLE.map(|what| format!(":print {what}"))).chain(settings).collect()
    }

    fn ensure_in_progress(&self) -> anyhow::Result<()> {
        ensure!(
            self.session.ending().is_none(),
            "the game is over; :restart begins a new one, and :rollBack goes back"
        );
        Ok(())
    }

    fn play(&mut self, text: &str) -> anyhow::Result<()> {
        if COMMANDS.iter().any(|command| command.name.eq_ignore_ascii_case(first_word(text).0)) {
            bail!("commands start with a colon, as in :{}", first_word(text).0);
        }
        if let Some(view) = &self.view {
            ensure!(
                View::is_loaded(view),
                "this is an earlier position; :game returns, and :rollBack takes moves back"
            );
            let mut game = self.shown().clone();
            game.play(game.position().parse_move_in(text, options::notation(&self.options))?)?;
            if self.engine_sides().single().is_some() {
                self.options.put(ENGINE, Sides::only(game.position().side_to_move()));
            }
            return self.restart(&game);
        }
        self.ensure_in_progress()?;
        ensure!(!self.is_at_cap(), "the game has reached its cap on plies");
        ensure!(self.person() == Some(self.mover()), "it is the engine's turn; :now makes it move");
        let position = self.session.game().position();
        self.session.play(position.parse_move_in(text, options::notation(&self.options))?)?;
        self.carry_on();
        Ok(())
    }

    #[expect(clippy::unnecessary_wraps, reason = "it is an action")]
    fn help(&mut self, _: &str) -> anyhow::Result<()> {
        let start = Position::start();
        let example = start.parse_move("Nf3").map(|mv| self.write(&start, mv)).unwrap_or_default();
        self.say(&format!(
            "Type a move, such as {example} or e2e4, or a command, which may be shortened. Tab completes."
        ));
        for Command { name, arguments, purpose, .. } in COMMANDS {
            self.say(&format!("  {:30} {purpose}", format!(":{name} {arguments}")));
        }
        Ok(())
    }

    fn hint(&mut self, _: &str) -> anyhow::Result<()> {
        ensure!(self.view.is_none(), "the board does not show the game in play; :analyse judges it, and :game returns");
        self.ensure_in_progress()?;
        self.session.hint();
        Ok(())
    }

    fn now(&mut self, _: &str) -> anyhow::Result<()> {
        ensure!(self.session.is_busy(), "the engine is not thinking about a move");
        self.session.hurry();
        Ok(())
    }

    fn resign(&mut self, _: &str) -> anyhow::Result<()> {
        self.ensure_in_progress()?;
        let loser = self.person().context("the engine plays both sides")?;
        let ending = Ending::new(Some(!loser), Cause::Resignation);
        self.session.end_game(ending.clone());
        self.announce(&ending);
        Ok(())
    }

    fn draw(&mut self, _: &str) -> anyhow::Result<()> {
        self.ensure_in_progress()?;
        if !self.session.ask_for_draw() {
            self.say("Gambol plays on.");
        }
        Ok(())
    }

    fn print(&mut self, what: &str) -> anyhow::Result<()> {
        let game = self.shown();
        let notation = options::notation(&self.options);
        let position = game.position();
        let text = match if what.is_empty() { "board" } else { unabbreviated(what, PRINTABLE)? } {
            "fen" => position.to_string(),
            "epd" => Record::new(position.clone()).to_string(),
            "pgn" => self.session.to_pgn().to_string(),
            "moves" => numbered(game.start(), game.moves(), notation) + "\n",
            "legal" => position.legal_moves().iter().map(|&mv| self.write(position, mv)).collect::<Vec<_>>().join(" "),
            "configuration" => self.configuration(),
            _ => {
                self.show_board(Verbosity::Silent);
                String::new()
            }
        };
        text.lines().for_each(|line| self.say(line));
        Ok(())
    }

    fn roll_back(&mut self, plies: &str) -> anyhow::Result<()> {
        let is_two_turns = self.person() == Some(self.mover()) && self.engine_sides() != Sides::Neither;
        let plies = words::plies("rollBack", plies, 1 + usize::from(is_two_turns))?;
        ensure!(self.session.undo(plies), "there are only {} plies to take back", self.session.game().moves().len());
        self.carry_on();
        Ok(())
    }

    fn save_as(&mut self, path: &str) -> anyhow::Result<()> {
        let name = if path.is_empty() {
            self.save().context("there is no unfinished game that could be saved")?
        } else {
            Output::new(path, FileKind::Games)?.append(&self.session.to_pgn().to_string())?;
            path.to_owned()
        };
        self.say(&format!("Saved in {name}."));
        Ok(())
    }

    #[expect(clippy::unnecessary_wraps, reason = "it is an action")]
    fn swap(&mut self, _: &str) -> anyhow::Result<()> {
        if let Some(side) = self.engine_sides().single() {
            self.options.put(ENGINE, Sides::only(!side));
        }
        self.session.swap_options();
        self.carry_on();
        Ok(())
    }
}

fn find_command(word: &str, arguments: &str) -> anyhow::Result<Option<Action>> {
    let name = unabbreviated(word, COMMANDS.map(|command| command.name))?;
    let command = COMMANDS.into_iter().find(|command| command.name == name).context("no such command")?;
    ensure!(arguments.is_empty() || !command.arguments.is_empty(), ":{name} takes no argument");
    Ok(command.action)
}
