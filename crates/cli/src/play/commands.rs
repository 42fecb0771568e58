//! What a person can type.

use std::ops::ControlFlow;

use anyhow::{Context, anyhow, bail, ensure};
use gambol_board::{Color, Position};
use gambol_engine::internal::{excerpt, numbered};
use gambol_engine::options::{Audience, Definition, Options};
use gambol_engine::{Cause, Clock, Ending, MAX_LINE};
use gambol_formats::epd::Record;

use super::game::Table;
use super::options::{self, CLOCK, ENGINE, RESUME, SAVE_FILE, Verbosity};
use crate::settings;

type Action = fn(&mut Table, &str) -> anyhow::Result<()>;

/// Each command's name, arguments, purpose and action. `:quit` has none.
const COMMANDS: [(&str, &str, &str, Option<Action>); 12] = [
    ("draw", "", "claim, offer or accept a draw", Some(Table::draw)),
    ("help", "", "show this list; so does ?", Some(Table::help)),
    ("hint", "", "suggest a move", Some(Table::hint)),
    ("now", "", "make the engine move at once; so does Ctrl-C", Some(Table::now)),
    ("print", "[WHAT]", "show the board, fen, epd, pgn, moves, legal moves or configuration", Some(Table::print)),
    ("quit", "", "leave; the game is resumed next time", None),
    ("resign", "", "give up", Some(Table::resign)),
    ("restart", "", "begin a new game", Some(|table, _| table.restart(Position::start()))),
    ("rollBack", "[N]", "take back N plies, or your last move", Some(Table::roll_back)),
    ("save", "[FILE]", "save now, or append the game to a PGN file", Some(Table::save_as)),
    (
        "set",
        "[white|black] NAME VALUE",
        "set an option, as in :set searchDepth 4, or :set position FEN",
        Some(Table::set),
    ),
    ("swap", "", "exchange sides with the engine", Some(Table::swap)),
];

const PRINTABLE: [&str; 7] = ["board", "configuration", "epd", "fen", "legal", "moves", "pgn"];

/// The one of `names` that a word is, or else the only one that it begins.
fn unabbreviated<'a>(word: &str, names: impl IntoIterator<Item = &'a str> + Clone) -> anyhow::Result<&'a str> {
    let plain = |text: &str| text.to_lowercase().replace(['-', '_', ' '], "");
    let fitting: Vec<_> = names.clone().into_iter().filter(|name| plain(name).starts_with(&plain(word))).collect();
    match (fitting.iter().find(|name| plain(name) == plain(word)), &fitting[..]) {
        (Some(name), _) | (None, [name]) => Ok(name),
        (None, []) => bail!("`{}` is none of {}", excerpt(word), names.into_iter().collect::<Vec<_>>().join(", ")),
        (None, _) => bail!("`{}` could be {}", excerpt(word), fitting.join(" or ")),
    }
}

fn first_word(text: &str) -> (&str, &str) {
    text.split_once(char::is_whitespace).map_or((text, ""), |(word, rest)| (word, rest.trim()))
}

fn for_people(options: &Options) -> impl Iterator<Item = (&Definition, &gambol_engine::options::Value)> {
    options.iter().filter(|(definition, _)| definition.is_for(Audience::User))
}

impl Table {
    /// Acts on a line, and breaks if it says to quit.
    pub fn obey(&mut self, line: &str) -> ControlFlow<()> {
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
        let position = self.session.game().position();
        let moves = position.legal_moves().into_iter().map(|mv| self.write(position, mv));
        let commands = COMMANDS.iter().map(|command| format!(":{}", command.0));
        let settings = self.option_keys().into_iter().map(|key| format!(":set {key}"));
        moves.chain(commands).chain(PRINTABLE.map(|what| format!(":print {what}"))).chain(settings).collect()
    }

    fn option_keys(&self) -> Vec<String> {
        let options = for_people(&self.shared).chain(self.options.iter());
        options.map(|(definition, _)| definition.key()).chain(["position", "fen", "epd"].map(str::to_owned)).collect()
    }

    fn ensure_in_progress(&self) -> anyhow::Result<()> {
        ensure!(
            self.session.ending().is_none(),
            "the game is over; :restart begins a new one, and :rollBack goes back"
        );
        Ok(())
    }

    fn play(&mut self, text: &str) -> anyhow::Result<()> {
        if COMMANDS.iter().any(|command| command.0.eq_ignore_ascii_case(first_word(text).0)) {
            bail!("commands start with a colon, as in :{}", first_word(text).0);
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
        for (name, arguments, purpose, _) in COMMANDS {
            self.say(&format!("  {:30} {purpose}", format!(":{name} {arguments}")));
        }
        Ok(())
    }

    fn hint(&mut self, _: &str) -> anyhow::Result<()> {
        self.ensure_in_progress().map(|()| self.session.hint())
    }

    fn now(&mut self, _: &str) -> anyhow::Result<()> {
        ensure!(self.session.is_busy(), "the engine is not thinking about a move");
        self.session.hurry();
        Ok(())
    }

    fn resign(&mut self, _: &str) -> anyhow::Result<()> {
        self.ensure_in_progress()?;
        let loser = self.person().context("the engine plays both sides")?;
        self.end(&Ending::new(Some(!loser), Cause::Resignation));
        Ok(())
    }

    fn draw(&mut self, _: &str) -> anyhow::Result<()> {
        self.ensure_in_progress()?;
        let is_agreed = options::engine_sides(&self.options) == [false; 2] || self.session.accepts_draw();
        match Ending::claimable(self.session.game()).or(is_agreed.then(|| Ending::new(None, Cause::Agreement))) {
            Some(ending) => self.end(&ending),
            None => self.say("Gambol plays on."),
        }
        Ok(())
    }

    fn print(&mut self, what: &str) -> anyhow::Result<()> {
        let (game, notation) = (self.session.game(), options::notation(&self.options));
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

    /// The present settings, as a configuration file.
    fn configuration(&self) -> String {
        let lines = |options| {
            for_people(options).map(|(definition, value)| settings::line(definition, value)).collect::<Vec<_>>()
        };
        let own = |side: usize| {
            let is_own = |key: &str| self.by_side[side].iter().rev().find(|(own, _)| own == key);
            let line =
                |option: &Definition| Some(settings::line(option, &option.parse(&is_own(&option.key())?.1).ok()?));
            for_people(&self.shared).filter_map(|(option, _)| line(option)).collect::<Vec<_>>()
        };
        let sections = [
            ("", lines(&self.shared)),
            ("\n[play]\n", lines(&self.options)),
            ("\n[white]\n", own(0)),
            ("\n[black]\n", own(1)),
        ];
        sections.map(|(heading, lines)| heading.to_owned() + &lines.join("\n")).join("\n")
    }

    fn roll_back(&mut self, plies: &str) -> anyhow::Result<()> {
        let is_two_turns = self.person() == Some(self.mover()) && options::engine_sides(&self.options) != [false; 2];
        let plies = match plies {
            "" => 1 + usize::from(is_two_turns),
            text => text.parse().map_err(|_| anyhow!(":rollBack takes a number of plies, not `{}`", excerpt(text)))?,
        };
        ensure!(self.session.undo(plies), "there are only {} plies to take back", self.session.game().moves().len());
        self.carry_on();
        Ok(())
    }

    fn save_as(&mut self, path: &str) -> anyhow::Result<()> {
        let name = if path.is_empty() {
            self.save().context("there is no unfinished game that could be saved")?
        } else {
            self.session.to_pgn().append_to(path).with_context(|| excerpt(path))?;
            path.to_owned()
        };
        self.say(&format!("Saved in {name}."));
        Ok(())
    }

    fn swap(&mut self, _: &str) -> anyhow::Result<()> {
        match options::engine_sides(&self.options) {
            [true, false] => drop(self.options.set(ENGINE, "black")?),
            [false, true] => drop(self.options.set(ENGINE, "white")?),
            _ => {}
        }
        self.by_side.reverse();
        self.carry_on();
        Ok(())
    }

    fn set(&mut self, arguments: &str) -> anyhow::Result<()> {
        let (word, rest) = first_word(arguments);
        let side = Color::ALL.into_iter().find(|side| side.to_string().eq_ignore_ascii_case(word));
        let (name, value) = if side.is_some() { first_word(rest) } else { (word, rest) };
        ensure!(!name.is_empty(), ":set takes a name and a value; :print configuration lists the names");
        let keys = self.option_keys();
        let key = unabbreviated(name, keys.iter().map(String::as_str)).map_err(|error| {
            let all: Options =
                for_people(&self.shared).chain(self.options.iter()).map(|(option, _)| option.clone()).collect();
            all.definition(name).err().filter(|_| !error.to_string().contains("could be")).map_or(error, Into::into)
        })?;
        if matches!(key, "position" | "fen" | "epd") {
            return self
                .restart(value.parse::<Record>().map_err(|error| anyhow!("{}", error.reason()))?.position().clone());
        } else if let Ok(definition) = self.shared.definition(key) {
            let value = definition.parse(value)?.to_string();
            if let Some(side) = side {
                self.by_side[side.index()].push((key.to_owned(), value));
            } else {
                self.shared.set(key, &value)?;
                self.by_side.iter_mut().for_each(|own| own.retain(|(known, _)| known != key));
            }
        } else {
            ensure!(side.is_none(), "`{key}` is the same for both sides");
            self.set_own_option(key, value)?;
        }
        self.assign_role();
        self.save();
        self.say(&format!("{key} is now {}", if value.is_empty() { "empty" } else { value }));
        Ok(())
    }

    fn set_own_option(&mut self, key: &str, value: &str) -> anyhow::Result<()> {
        match self.options.definition(key)?.name() {
            RESUME | SAVE_FILE => bail!("`{key}` can be set only before the program starts"),
            CLOCK => *self.session.clock_mut() = Clock::new(options::pace(value)?),
            _ => {}
        }
        Ok(self.options.set(key, value).map(drop)?)
    }
}

fn find_command(word: &str, arguments: &str) -> anyhow::Result<Option<Action>> {
    let name = unabbreviated(word, COMMANDS.map(|command| command.0))?;
    let (_, takes, _, action) = COMMANDS.into_iter().find(|command| command.0 == name).context("no such command")?;
    ensure!(arguments.is_empty() || !takes.is_empty(), ":{name} takes no argument");
    Ok(action)
}
