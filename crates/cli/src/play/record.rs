//! The unfinished game as text: one PGN game, with tags for its settings and its clocks.

use std::fmt::Write;
use std::time::Duration;

use anyhow::{Context, anyhow, ensure};
use gambol_board::{Color, Game};
use gambol_engine::Session;
use gambol_engine::options::{Audience, Definition, Kind, Options, Value};
use gambol_formats::pgn::{self, Extras};
use gambol_host::Choices;

use super::options::{self, CLOCK, ENGINE, GameFlags, LANGUAGE, NOTATION};

/// The game's own options that are kept, each with its tag.
const KEPT: [(&str, &str); 4] =
    [(ENGINE, "GambolEngine"), (CLOCK, "GambolClock"), (NOTATION, "GambolNotation"), (LANGUAGE, "GambolLanguage")];
/// The engine's options that go with the machine, and not with a game.
const NOT_KEPT: [&str; 6] = ["Hash", "Threads", "Ponder", "Move Overhead", "SyzygyPath", "SaveGames"];
/// Marks a save that has a tag for each of the engine's options that is not at its default.
const SETTINGS_TAG: &str = "GambolSettings";
const SHARED_PREFIX: &str = "Gambol_";
const SIDE_PREFIXES: [&str; 2] = ["GambolWhite_", "GambolBlack_"];
const CLOCK_TAGS: [&str; 2] = ["WhiteSeconds", "BlackSeconds"];
const OTHER_TAGS: [&str; 13] = [
    "Event",
    "Site",
    "Date",
    "Round",
    "White",
    "Black",
    "Result",
    "SetUp",
    "FEN",
    "Variant",
    "TimeControl",
    "Termination",
    "PlyCount",
];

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
        let choice = |(option, value): (&Definition, &Value)| {
            // A game may be resumed in another folder.
            let path = std::path::absolute(value.text()).ok().filter(|_| *option.kind() == Kind::File);
            (option.key(), path.map_or_else(|| value.to_string(), |path| path.display().to_string()))
        };
        Self {
            engine: session.options().iter().filter(|(option, _)| is_kept(option)).map(choice).collect(),
            game: KEPT.map(|(name, _)| (name.to_owned(), options[name].to_string())).into(),
            by_side: Color::ALL.map(|side| session.options_for(side).map(choice).collect()),
        }
    }

    pub fn followed_by(mut self, later: &Self) -> Self {
        self.engine.extend_from_slice(&later.engine);
        self.game.extend_from_slice(&later.game);
        self.by_side.iter_mut().zip(&later.by_side).for_each(|(own, later)| own.extend_from_slice(later));
        self
    }

    pub fn apply(&self, session: &mut Session, options: &mut Options) -> anyhow::Result<()> {
        self.game.iter().try_for_each(|(name, value)| options.set(name, value).map(drop))?;
        self.engine.iter().try_for_each(|(name, value)| session.set_option(name, value))?;
        for (side, choices) in Color::ALL.into_iter().zip(&self.by_side) {
            choices.iter().try_for_each(|(name, value)| session.set_option_for(side, name, value))?;
        }
        options::pace(options[CLOCK].text()).map(drop)
    }

    fn read(game: &pgn::Game) -> anyhow::Result<Self> {
        let with_prefix = |prefix| {
            let choice =
                move |(tag, value): (&str, &str)| Some((tag.strip_prefix(prefix)?.replace('_', "-"), value.to_owned()));
            game.tags().filter_map(choice)
        };
        let mut engine = Options::new();
        with_prefix(SHARED_PREFIX).try_for_each(|(key, value)| engine.set(&key, &value).map(drop))?;
        let engine = engine.iter().filter(|(option, _)| is_kept(option) && game.tag(SETTINGS_TAG).is_some());
        let setup = Self {
            engine: engine.map(|(option, value)| (option.key(), value.to_string())).collect(),
            game: KEPT.iter().filter_map(|&(name, tag)| Some((name.to_owned(), game.tag(tag)?.to_owned()))).collect(),
            by_side: SIDE_PREFIXES.map(|prefix| with_prefix(prefix).collect()),
        };
        setup.apply(&mut Session::new(), &mut GameFlags::options()).map(|()| setup)
    }

    fn write(&self, game: &mut pgn::Game, session: &Session) {
        self.game.iter().zip(KEPT).for_each(|((_, value), (_, tag))| game.set_tag(tag, value));
        game.set_tag(SETTINGS_TAG, "1");
        let is_default = |key, value| {
            session.options().definition(key).is_ok_and(|option| option.default_value().to_string() == value)
        };
        let shared = self
            .engine
            .iter()
            .filter(|(key, value)| !is_default(key, value.as_str()))
            .map(|choice| (SHARED_PREFIX, choice));
        let own = SIDE_PREFIXES
            .into_iter()
            .zip(&self.by_side)
            .flat_map(|(prefix, own)| own.iter().map(move |choice| (prefix, choice)));
        for (prefix, (key, value)) in shared.chain(own) {
            game.set_tag(&format!("{prefix}{}", key.replace('-', "_")), value);
        }
    }
}

fn is_kept(option: &Definition) -> bool {
    option.is_for(Audience::User) && *option.kind() != Kind::Button && !NOT_KEPT.contains(&option.name())
}

/// A game that was saved.
pub struct Saved {
    pub game: Game,
    pub setup: Setup,
    pub clocks: [Option<Duration>; 2],
    /// Whether someone has added what saving it again would lose.
    pub has_notes: bool,
}

impl Saved {
    pub fn parse(file: &[u8]) -> anyhow::Result<Self> {
        let mut games = pgn::Reader::new(file);
        let saved = games.next().context("it holds no game")?.map_err(|error| anyhow!("line {error}"))?;
        let game = saved.replay()?;
        ensure!(saved.tag("PlyCount") == Some(&game.moves().len().to_string()), "it does not hold all its moves");
        let time = |tag| Duration::try_from_secs_f64(saved.tag(tag)?.parse().ok()?).ok();
        let mut bare = saved.clone();
        bare.strip(Extras::COMMENTS | Extras::VARIATIONS | Extras::GLYPHS);
        let is_ours = |(tag, value): (&str, &str)| match tag {
            "Event" | "Site" | "Round" => value == "?",
            _ => tag.starts_with("Gambol") || OTHER_TAGS.contains(&tag) || CLOCK_TAGS.contains(&tag),
        };
        let has_notes = bare != saved || !saved.tags().all(is_ours) || games.next().is_some();
        Ok(Self { setup: Setup::read(&saved)?, clocks: CLOCK_TAGS.map(time), has_notes, game })
    }
}

/// Writes saves. It remembers the moves' text, so that a long game is not written out anew for each move.
#[derive(Default)]
pub struct Scribe {
    game: Game,
    movetext: String,
}

impl Scribe {
    pub fn text(&mut self, session: &Session, options: &Options) -> String {
        let mut tags = session.pgn_tags();
        tags.set_tag("PlyCount", &session.game().moves().len().to_string());
        Setup::of(session, options).write(&mut tags, session);
        for (side, tag) in Color::ALL.into_iter().zip(CLOCK_TAGS) {
            if let Some(time) = session.clock().remaining(side) {
                tags.set_tag(tag, &format!("{:.3}", time.as_secs_f64()));
            }
        }
        self.follow(session.game());
        let header = tags.to_string();
        format!("{}\n\n{}{}\n\n", header.split("\n\n").next().unwrap_or_default(), self.movetext, tags.result())
    }

    fn follow(&mut self, game: &Game) {
        let known = self.game.moves().len();
        if self.game.start() != game.start() || !self.game.moves().eq(game.moves().take(known)) {
            *self = Self { game: Game::new(game.start().clone()), movetext: String::new() };
        }
        let written = self.game.moves().len();
        for mv in game.moves().skip(written) {
            let (position, is_first) = (self.game.position(), self.movetext.is_empty());
            let (number, san) = (position.move_number(), position.san(mv));
            let _ = match position.side_to_move() {
                Color::White => write!(self.movetext, "{number}. {san} "),
                Color::Black if is_first => write!(self.movetext, "{number}... {san} "),
                Color::Black => write!(self.movetext, "{san}{}", if number.is_multiple_of(4) { '\n' } else { ' ' }),
            };
            // The session has played it.
            let _ = self.game.play(mv);
        }
    }
}
