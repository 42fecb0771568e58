//! The unfinished game as text: one PGN game, with tags for its settings and its clocks.

use std::fmt::Write;
use std::time::Duration;

use anyhow::{Context, anyhow, ensure};
use gambol_board::{Color, Game};
use gambol_engine::Session;
use gambol_engine::options::Options;
use gambol_formats::pgn::{self, Extras};

use super::setup::Setup;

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
        Ok(Self { setup: Setup::from_tags(&saved)?, clocks: CLOCK_TAGS.map(time), has_notes, game })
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
        Setup::of(session, options).write_tags(&mut tags, session.options());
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
            let position = self.game.position();
            let number = position.move_number();
            let san = position.san(mv);
            let _ = match position.side_to_move() {
                Color::White => write!(self.movetext, "{number}. {san} "),
                Color::Black if self.movetext.is_empty() => write!(self.movetext, "{number}... {san} "),
                Color::Black => write!(self.movetext, "{san}{}", if number.is_multiple_of(4) { '\n' } else { ' ' }),
            };
            // The session has played it.
            let _ = self.game.play(mv);
        }
    }
}
