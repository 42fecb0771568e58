//! `:set` and `:print configuration`.

use anyhow::{anyhow, bail, ensure};
use gambol_board::{Color, Game};
use gambol_engine::options::{Audience, Definition, Options, Value};
use gambol_formats::epd::Record;
use gambol_host::Configuration;

use super::game::Table;
use super::options::{self, CLOCK, RESUME, SAVE_FILE, SCREEN};
use super::words::{first_word, unabbreviated};

const POSITION_KEYS: [&str; 3] = ["position", "fen", "epd"];
/// An abbreviation means one of these only if it fits no other key, so that old habits keep their meaning.
const YIELDING_KEYS: [&str; 6] =
    ["network-file", "screen", "syzygy-probe-limit", "uci-elo", "uci-limit-strength", "uci-show-wdl"];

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
        let key = unabbreviated(name, keys.clone().filter(|key| !YIELDING_KEYS.contains(key)));
        key.or_else(|_| unabbreviated(name, keys)).map(str::to_owned).map_err(|error| {
            let unknown = self.all_options().definition(name).err();
            unknown.filter(|_| !error.to_string().contains("could be")).map_or(error, Into::into)
        })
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
            return self.restart(Game::new(record.position().clone()));
        }
        match (self.options.definition(&key).map(Definition::name), side) {
            (Err(_), None) => self.session.set_option(&key, value)?,
            (Err(_), Some(side)) => self.session.set_option_for(side, &key, value)?,
            (Ok(_), Some(_)) => bail!("`{key}` is the same for both sides"),
            (Ok(RESUME | SAVE_FILE | SCREEN), _) => bail!("`{key}` can be set only before the program starts"),
            (Ok(name), _) => {
                if name == CLOCK {
                    self.session.set_pace(options::pace(value)?);
                }
                self.options.set(&key, value)?;
            }
        }
        self.assign_role();
        self.save();
        self.say(&format!("{key} is now {}", if value.is_empty() { "empty" } else { value }));
        if key == "level" || key.starts_with("uci-") {
            self.tell_ratings();
        }
        Ok(())
    }
}
