//! Reviewed games as JSON, as a picture of their scores, and as a web page.
//!
//! ```
//! use gambol_analysis::{report::Report, review::Review};
//! use gambol_engine::Request;
//!
//! let game: gambol_formats::pgn::Game = "[White \"Anna\"] 1. f3 e5 2. g4 Qh4# 0-1".parse()?;
//! let review = Review::of(&game.replay()?, &mut gambol::session(), &Request::to_depth(5), || {})?;
//! let mut report = Report::default();
//! report.add(&game, review);
//! assert_eq!(report.to_json()["players"][0]["name"], "Anna");
//! assert!(report.to_html().contains("It allows mate"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod game;
mod graph;
mod players;

use gambol_formats::pgn::Game;
use serde_json::{Value, json};

use crate::review::{Review, without_own_notes};
use crate::svg;

/// Games with their reviews. See the [module](self) for an example.
#[derive(Clone, Debug, Default)]
pub struct Report {
    games: Vec<(Game, Review)>,
}

impl Report {
    /// Adds a game with its review. The notes of earlier reviews are left out.
    ///
    /// # Panics
    /// If the review is of other moves.
    pub fn add(&mut self, game: &Game, review: Review) {
        let reviewed = review.moves().iter().map(|verdict| verdict.mv);
        assert!(game.main_line.moves().eq(reviewed), "the review is of another game");
        self.games.push((without_own_notes(game), review));
    }

    /// Whether it has no game.
    pub const fn is_empty(&self) -> bool {
        self.games.is_empty()
    }

    /// All that the page shows: `games`, each with its moves and lines, and a summary of each of the `players`.
    pub fn to_json(&self) -> Value {
        let games: Value = self.games.iter().map(|(game, review)| game::to_json(game, review)).collect();
        json!({"games": games, "players": players::to_json(&self.games)})
    }

    /// Each game's scores as a graph, one under another.
    pub fn to_svg(&self) -> String {
        graph::draw(&self.games)
    }

    /// One page that needs no other file. The games are data in it, which its script shows as text alone.
    pub fn to_html(&self) -> String {
        // No text of a game can then close the element that holds it.
        let data = self.to_json().to_string().replace('<', "\\u003c");
        include_str!("page.html")
            .replace("/* style */", include_str!("page.css"))
            .replace("<!-- pieces -->", svg::PIECES)
            .replace("/* script */", concat!(include_str!("board.js"), include_str!("page.js")))
            .replace("/* data */", &data)
    }
}
