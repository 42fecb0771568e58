//! `:set` and `:print configuration`.

use anyhow::{anyhow, ensure};
use gambol_board::{Color, Game};
use gambol_engine::options::{Audience, Definition, Options, Value};
use gambol_formats::epd::Record;
use gambol_host::Configuration;

use super::game::Table;
use super::options::{self, CLOCK, RESUME, SAVE_FILE, SCREEN};
use super::words::{self, first_word, unabbreviated};

const POSITION_KEYS: [&str; 3] = ["position", "fen", "epd"];
/// An abbreviation means one of these only if it fits no other key, so that old habits keep their meaning.
const YIELDING_KEYS: [&str; 5] = ["network-file", "screen", "syzygy-probe-limit", "uci-elo", "uci-limit-strength"];

impl Table {
    fn all_options(&self) -> Options {
        let engine = self.session.options().only_for(Audience::User);
        engine.iter().chain(self.options.iter()).map(|(option, _)| option.clone()).collect()
    }

    pub fn option_keys(&self) -> Vec<String> {
        self.all_options().iter().map(|(option, _)| option.key()).chain(POSITION_KEYS.map(str::to_owned)).collect()
    }

    fn find_key(&self, name: &str) -> anyhow::Result<String> {
        let keys = self.option_keys();
        let keys = keys.iter().map(String::as_str);
        let mut fitting = words::fitting(name, keys.clone().filter(|key| !YIELDING_KEYS.contains(key)));
        if fitting.len() != 1 {
            fitting = words::fitting(name, keys);
        }
        if fitting.is_empty() {
            // This error names the nearest key.
            self.all_options().definition(name)?;
        }
        unabbreviated(name, fitting).map(str::to_owned)
    }

    /// The present settings, as a configuration file.
    pub fn configuration(&self) -> String {
        fn section<'a>(heading: &str, options: impl Iterator<Item = (&'a Definition, &'a Value)>) -> String {
            let lines = options.filter(|(option, _)| option.is_for(Audience::User));
            heading.to_owned()
                + &lines.map(|(option, value)| Configuration::line(option, value)).collect::<Vec<_>>().join("\n")
        }
        let sections = [
            section("", self.session.options().iter()),
            section("\n[play]\n", self.options.iter()),
            section("\n[white]\n", self.session.options_for(Color::White)),
            section("\n[black]\n", self.session.options_for(Color::Black)),
        ];
        sections.join("\n")
    }

    pub fn set(&mut self, arguments: &str) -> anyhow::Result<()> {
        let (word, rest) = first_word(arguments);
        let side = Color::ALL.into_iter().find(|side| side.to_string().eq_ignore_ascii_case(word));
        let (name, value) = if side.is_some() { first_word(rest) } else { (word, rest) };
        ensure!(!name.is_empty(), ":set takes a name and a value; :print configuration lists the names");
        let key = self.find_key(name)?;
        if POSITION_KEYS.contains(&&*key) {
            let record: Record = value.parse().map_err(|error: gambol_formats::Error| anyhow!("{}", error.reason()))?;
            return self.restart(&Game::new(record.position().clone()));
        }
        let ratings = Color::ALL.map(|side| self.session.rating(side));
        if self.options.definition(&key).is_ok() {
            ensure!(side.is_none(), "`{key}` is the same for both sides");
            self.set_game_option(&key, value)?;
        } else {
            self.session.set_options(side, &[(&key, value)])?;
            // A file that cannot be used is refused now, unless the engine is thinking about a move.
            self.session.apply_options()?;
        }
        self.assign_role();
        self.save();
        self.say(&format!("{key} is now {}", if value.is_empty() { "empty" } else { value }));
        if ratings != Color::ALL.map(|side| self.session.rating(side)) {
            self.tell_ratings();
        }
        self.tell_remarks();
        if let Some(side) = side {
            self.remark_on_side(side);
        }
        Ok(())
    }

    fn set_game_option(&mut self, key: &str, value: &str) -> anyhow::Result<()> {
        let name = self.options.definition(key)?.name();
        let is_fixed = [RESUME.name(), SAVE_FILE.name(), SCREEN.name()].contains(&name);
        ensure!(!is_fixed, "`{key}` can be set only before the program starts");
        if name == CLOCK.name() {
            self.session.set_pace(options::pace(value)?);
        }
        Ok(self.options.set(key, value)?)
    }
}
