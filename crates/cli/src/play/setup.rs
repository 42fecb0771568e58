//! A game's settings: from the configuration, the flags or a save's tags.

use gambol_board::Color;
use gambol_engine::Session;
use gambol_engine::options::{
    Audience, Definition, HASH, Kind, MOVE_OVERHEAD, Options, PONDER, SAVE_GAMES, SYZYGY_PATH, THREADS, Value,
};
use gambol_formats::pgn;
use gambol_host::Choices;

use super::options::{self, CLOCK, ENGINE, GameFlags, LANGUAGE, NOTATION};

/// The game's own options that are kept, each with its tag.
const KEPT: [(&str, &str); 4] = [
    (ENGINE.name(), "GambolEngine"),
    (CLOCK.name(), "GambolClock"),
    (NOTATION.name(), "GambolNotation"),
    (LANGUAGE.name(), "GambolLanguage"),
];
/// The engine's options that go with the machine, and not with a game.
const NOT_KEPT: [&str; 6] =
    [HASH.name(), THREADS.name(), PONDER.name(), MOVE_OVERHEAD.name(), SYZYGY_PATH.name(), SAVE_GAMES.name()];
/// Marks a save that has a tag for each of the engine's options that is not at its default.
const SETTINGS_TAG: &str = "GambolSettings";
const SHARED_PREFIX: &str = "Gambol_";
const SIDE_PREFIXES: [&str; 2] = ["GambolWhite_", "GambolBlack_"];

/// Options by name, for the engine, for the game, and for each side.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Setup {
    pub engine: Choices,
    pub game: Choices,
    pub by_side: [Choices; 2],
}

impl Setup {
    /// What belongs to a game, of all that is set now.
    pub fn of(session: &Session, options: &Options) -> Self {
        Self {
            engine: session.options().iter().filter(|(option, _)| is_kept(option)).map(choice).collect(),
            game: KEPT.map(|(name, _)| (name.to_owned(), options[name].to_string())).into(),
            by_side: Color::ALL.map(|side| session.options_for(side).map(choice).collect()),
        }
    }

    /// It overrules what has been set before.
    pub fn apply(&self, session: &mut Session, options: &mut Options) -> anyhow::Result<()> {
        for (name, value) in &self.game {
            options.set(name, value)?;
        }
        options::pace(&options.get(CLOCK))?;
        session.set_options(None, &self.engine)?;
        for side in Color::ALL {
            session.set_options(Some(side), &self.by_side[side.index()])?;
        }
        Ok(())
    }

    pub fn from_tags(game: &pgn::Game) -> anyhow::Result<Self> {
        let mut setup = Self::default();
        if game.tag(SETTINGS_TAG).is_some() {
            // The defaults count too, so that the configuration does not change a game under way.
            let mut engine = gambol::options();
            for (key, value) in tagged(game, SHARED_PREFIX) {
                engine.set(&key, &value)?;
            }
            setup.engine = engine.iter().filter(|(option, _)| is_kept(option)).map(choice).collect();
        }
        for (name, tag) in KEPT {
            setup.game.extend(game.tag(tag).map(|value| (name.to_owned(), value.to_owned())));
        }
        setup.by_side = SIDE_PREFIXES.map(|prefix| tagged(game, prefix));
        // A save with a bad value is damaged.
        setup.apply(&mut gambol::session(), &mut GameFlags::options())?;
        Ok(setup)
    }

    pub fn write_tags(&self, game: &mut pgn::Game, engine: &Options) {
        for ((_, value), (_, tag)) in self.game.iter().zip(KEPT) {
            game.set_tag(tag, value);
        }
        game.set_tag(SETTINGS_TAG, "1");
        let mut write = |prefix: &str, key: &str, value: &str| {
            game.set_tag(&format!("{prefix}{}", key.replace('-', "_")), value);
        };
        for (key, value) in &self.engine {
            if engine.definition(key).is_ok_and(|option| option.default_value().to_string() != *value) {
                write(SHARED_PREFIX, key, value);
            }
        }
        for (prefix, own) in SIDE_PREFIXES.into_iter().zip(&self.by_side) {
            for (key, value) in own {
                write(prefix, key, value);
            }
        }
    }
}

fn is_kept(option: &Definition) -> bool {
    option.is_for(Audience::User) && *option.kind() != Kind::Button && !NOT_KEPT.contains(&option.name())
}

fn choice((option, value): (&Definition, &Value)) -> (String, String) {
    // A game may be resumed in another folder.
    if *option.kind() == Kind::File
        && let Ok(path) = std::path::absolute(value.text())
    {
        return (option.key(), path.display().to_string());
    }
    (option.key(), value.to_string())
}

/// The options whose tags begin so.
fn tagged(game: &pgn::Game, prefix: &str) -> Choices {
    let choice = |(tag, value): (&str, &str)| Some((tag.strip_prefix(prefix)?.replace('_', "-"), value.to_owned()));
    game.tags().filter_map(choice).collect()
}
