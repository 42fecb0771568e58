//! The game as PGN, and the opening book.

use std::time::{Duration, SystemTime};

use gambol_board::{Color, Position};
use gambol_formats::book::{BookMove, Builder};
use gambol_formats::pgn;

use super::{Role, Session};
use crate::options::registry::{BOOK_FILE, GAMES_FILE, OPPONENT, SAVE_GAMES};
use crate::{Cause, Event, NAME, Pace, Storage, StorageError};

impl Session {
    /// The game so far, with the players, the date in UTC, the time control and any result.
    pub fn to_pgn(&self) -> pgn::Game {
        let mut game = pgn::Game::from(&self.game);
        let opponent = Some(self.options[OPPONENT].text()).filter(|name| !name.is_empty()).unwrap_or("?");
        for (side, tag) in Color::ALL.into_iter().zip(["White", "Black"]) {
            let is_engine = self.has_moved_for[side.index()] || self.role == Role::Player(side);
            game.set_tag(tag, if is_engine { NAME } else { opponent });
        }
        let now = humantime::format_rfc3339_seconds(SystemTime::now().max(SystemTime::UNIX_EPOCH)).to_string();
        game.set_tag("Date", &now.split('T').next().unwrap_or_default().replace('-', "."));
        game.set_tag("TimeControl", &time_control(self.clock.pace()));
        if let Some(ending) = &self.ending {
            game.set_result(ending.result());
            game.set_tag("Termination", if ending.cause == Cause::Time { "time forfeit" } else { "normal" });
            let comments = game.main_line.nodes.last_mut().map(|node| &mut node.comments);
            comments.unwrap_or(&mut game.main_line.introduction).push(ending.to_string());
        }
        game
    }

    /// Whether the game as it stands has been appended to the file of games.
    #[doc(hidden)]
    pub const fn is_saved(&self) -> bool {
        self.is_saved
    }

    /// Appends the finished game to the file of games, unless it is there already.
    pub(super) fn save_game(&mut self) {
        if self.options[SAVE_GAMES].is_on()
            && self.game.moves().len() > 0
            && !std::mem::replace(&mut self.is_saved, true)
        {
            let path = Some(self.options[GAMES_FILE].text()).filter(|path| !path.is_empty());
            if let Err(error) = self.storage.save_game(path, &self.to_pgn()) {
                self.is_saved = false;
                self.events.push_back(Event::Trouble(format!("the game could not be saved: {error}")));
            }
        }
    }

    /// What the book has in a position, whether or not the engine plays from it.
    pub fn book_moves(&mut self, position: &Position) -> Vec<BookMove> {
        self.settle_options();
        self.book.as_ref().map(|book| book.probe(position)).unwrap_or_default()
    }

    /// Makes a book from a PGN file and takes it as the engine's. Gives the games used and the games that were broken.
    ///
    /// # Errors
    /// If a file cannot be read or written, or there is no game with a result. No book is written then.
    #[doc(hidden)]
    pub fn create_book(&mut self, games: &str, book: &str) -> Result<(u64, u64), StorageError> {
        let (mut reader, mut builder) = (pgn::Reader::new(self.storage.open(games)?), Builder::new());
        let (mut used, mut broken) = (0, 0);
        while let Some(game) = reader.next_view() {
            match game {
                Ok(game) => used += u64::from(builder.add(&game)),
                Err(error) if error.kind() == gambol_formats::ErrorKind::Io => return Err(error.into()),
                Err(_) => broken += 1,
            }
        }
        if used == 0 {
            return Err("there is no sound game with a result".into());
        }
        self.storage.save_book(book, &builder)?;
        self.set_option(BOOK_FILE, book)?;
        Ok((used, broken))
    }

    /// The session's way to files.
    #[doc(hidden)]
    pub fn storage(&self) -> &dyn Storage {
        &*self.storage
    }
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
