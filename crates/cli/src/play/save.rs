//! The unfinished game on disk: one PGN game, with tags for the engine's side and the clocks.

use std::path::PathBuf;
use std::time::Duration;
use std::{fs, io};

use anyhow::{Context, anyhow, ensure};
use gambol_board::{Color, Game};
use gambol_engine::Session;
use gambol_engine::options::Options;
use gambol_formats::pgn;

use super::options::{self, CLOCK, ENGINE, SAVE_FILE};
use crate::settings::Choices;
use crate::{input, storage};

/// The options that belong to a game, each with its tag.
const KEPT: [(&str, &str); 2] = [(ENGINE, "GambolEngine"), (CLOCK, "GambolClock")];
const CLOCK_TAGS: [&str; 2] = ["WhiteSeconds", "BlackSeconds"];

pub struct Saved {
    pub game: Game,
    pub choices: Choices,
    pub clocks: [Option<Duration>; 2],
}

pub struct SaveFile(pub PathBuf);

impl SaveFile {
    pub fn of(options: &Options) -> anyhow::Result<Self> {
        match options[SAVE_FILE].text() {
            "" => storage::data_file("current.pgn").map(Self),
            path => Ok(Self(path.into())),
        }
    }

    pub fn write(&self, session: &Session, options: &Options) -> anyhow::Result<()> {
        let mut game = session.to_pgn();
        game.set_tag("PlyCount", &session.game().moves().len().to_string());
        for (name, tag) in KEPT {
            game.set_tag(tag, options[name].text());
        }
        for (side, tag) in Color::ALL.into_iter().zip(CLOCK_TAGS) {
            if let Some(time) = session.clock().remaining(side) {
                game.set_tag(tag, &format!("{:.3}", time.as_secs_f64()));
            }
        }
        gambol_formats::replace_file(&self.0, game.to_string()).with_context(|| self.name())
    }

    pub fn remove(&self) -> anyhow::Result<()> {
        match fs::remove_file(&self.0) {
            Err(error) if error.kind() != io::ErrorKind::NotFound => Err(error).context(self.name()),
            _ => Ok(()),
        }
    }

    /// The game, if there is one; an error means that the file is not what [`write`](Self::write) left.
    pub fn read(&self) -> anyhow::Result<Option<Saved>> {
        if !self.0.exists() {
            return Ok(None);
        }
        let mut games = pgn::Reader::new(fs::File::open(&self.0)?);
        let saved = games.next().context("it holds no game")?.map_err(|error| anyhow!("line {error}"))?;
        ensure!(games.next().is_none(), "it holds more than one game");
        let game = saved.replay()?;
        ensure!(saved.tag("PlyCount") == Some(&game.moves().len().to_string()), "it does not hold all its moves");
        let choices =
            KEPT.iter().filter_map(|&(name, tag)| Some((name.to_owned(), saved.tag(tag)?.to_owned()))).collect();
        super::options_with(&choices)?;
        options::pace(saved.tag(KEPT[1].1).unwrap_or_default())?;
        let time = |tag| Duration::try_from_secs_f64(saved.tag(tag)?.parse().ok()?).ok();
        Ok(Some(Saved { game, choices, clocks: CLOCK_TAGS.map(time) }))
    }

    /// Moves the file to a name that is not taken, such as `current.damaged-1.pgn`, and gives that.
    pub fn set_aside(&self, label: &str) -> anyhow::Result<String> {
        ensure!(self.0.is_file(), "{} is not a file", self.name());
        let mut names = (1_u32..).map(|number| self.0.with_extension(format!("{label}-{number}.pgn")));
        let free = names.find(|name| !name.exists()).unwrap_or_default();
        fs::rename(&self.0, &free).with_context(|| format!("cannot set {} aside", self.name()))?;
        Ok(input::name(&free))
    }

    pub fn name(&self) -> String {
        input::name(&self.0)
    }
}
