//! The game as PGN, and the opening book.

use std::time::{Duration, SystemTime};

use gambol_board::{Color, Position};
use gambol_formats::book::BookMove;
use gambol_formats::pgn;

use super::Session;
use crate::options::{GAMES_FILE, OPPONENT, SAVE_GAMES};
use crate::referee::HAS_SYSTEM_TIME;
use crate::{Cause, Event, Pace, Storage};

impl Session {
    /// The game so far, with the players, the date in UTC, the time control and any result.
    pub fn to_pgn(&self) -> pgn::Game {
        let mut game = self.pgn_tags();
        game.main_line = self.game().moves().collect();
        if let Some(ending) = self.ending() {
            match game.main_line.nodes.last_mut() {
                Some(last) => last.comments.push(ending.to_string()),
                None => game.main_line.introduction.push(ending.to_string()),
            }
        }
        game
    }

    /// As [`to_pgn`](Self::to_pgn) without the moves, in a time that does not grow with the game.
    pub fn pgn_tags(&self) -> pgn::Game {
        let mut game = pgn::Game::new(self.game().start().clone());
        let opponent = self.settings.current().get(OPPONENT);
        let opponent = if opponent.is_empty() { "?" } else { &opponent };
        for (side, tag) in Color::ALL.into_iter().zip(["White", "Black"]) {
            let is_engine = self.player.has_moved_for[side.index()] || self.role().side(side) == Some(side);
            game.set_tag(tag, if is_engine { &self.name } else { opponent });
        }
        game.set_tag("Date", &today());
        game.set_tag("TimeControl", &time_control(self.clock().pace()));
        game.set_result(self.game().outcome().map(Into::into).unwrap_or_default());
        if let Some(ending) = self.ending() {
            game.set_result(ending.result());
            game.set_tag("Termination", if ending.cause == Cause::Time { "time forfeit" } else { "normal" });
        }
        game
    }

    /// Whether the game has ended and belongs in the file of games, but could not be written there.
    pub fn has_unsaved_game(&self) -> bool {
        self.ending().is_some()
            && self.settings.current().get(SAVE_GAMES)
            && self.game().moves().len() > 0
            && !self.is_saved
    }

    /// Appends the finished game to the file of games, unless it is there already.
    pub(super) fn save_game(&mut self) {
        if !self.has_unsaved_game() {
            return;
        }
        let path = self.settings.current().get(GAMES_FILE);
        let path = if path.is_empty() { None } else { Some(path.as_str()) };
        match self.storage.save_game(path, &self.to_pgn()) {
            Ok(()) => self.is_saved = true,
            Err(error) => self.events.push_back(Event::Trouble(format!("the game could not be saved: {error}"))),
        }
    }

    /// What the book has in a position, whether or not the engine plays from it.
    pub fn book_moves(&mut self, position: &Position) -> Vec<BookMove> {
        self.settle_options();
        self.policy.book.as_ref().map(|book| book.probe(position)).unwrap_or_default()
    }

    /// The session's way to files.
    pub fn storage(&self) -> &dyn Storage {
        &*self.storage
    }
}

/// As PGN's `Date` tag has it.
fn today() -> String {
    if !HAS_SYSTEM_TIME {
        return "????.??.??".to_owned();
    }
    let now = humantime::format_rfc3339_seconds(SystemTime::now().max(SystemTime::UNIX_EPOCH)).to_string();
    now.split('T').next().unwrap_or_default().replace('-', ".")
}

/// As PGN's `TimeControl` tag has it.
fn time_control(pace: Pace) -> String {
    let seconds = |time: Duration| time.as_secs_f64();
    match pace {
        Pace::Free => "-".to_owned(),
        Pace::PerMove(time) => format!("1/{}", seconds(time)),
        Pace::Periods { moves, base, increment } => {
            let period = if moves > 0 { format!("{moves}/") } else { String::new() };
            let bonus = if increment.is_zero() { String::new() } else { format!("+{}", seconds(increment)) };
            format!("{period}{}{bonus}", seconds(base))
        }
    }
}
