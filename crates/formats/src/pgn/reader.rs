//! Reading games one after another.

use std::io::Read;

use gambol_board::Letters;

use super::parser::{LOOKAHEAD, Parser, Progress, Record, Report, Stop};
use super::window::Window;
use super::{Game, GameView};
use crate::error::{Cause, Error};

const LONGEST_GAME: usize = 16 << 20;
const TOO_LONG: Cause = Cause::Limit("the game is longer than 16 MiB");

/// Streams the games of a PGN file, in memory that does not grow with the file.
///
/// Every move is checked, in variations too. A bad game yields one [`Error`], and the next game follows.
/// The reader has its own buffer. See the [module](super) for examples.
#[derive(Debug)]
pub struct Reader<R> {
    window: Window<R>,
    record: Box<Record>,
    letters: Letters,
    games: u64,
}

impl<R: Read> Reader<R> {
    /// A reader of UTF-8, UTF-16, UTF-32 or Windows-1252 text with English piece letters or figurines.
    pub fn new(input: R) -> Self {
        Self { window: Window::new(input), record: Box::default(), letters: Letters::English, games: 0 }
    }

    /// Reads another language's piece letters instead of the English ones.
    #[must_use]
    pub const fn with_letters(mut self, letters: Letters) -> Self {
        self.letters = letters;
        self
    }

    /// The next game, borrowed from the reader's buffer, or `None` at the end of the input.
    pub fn next_view(&mut self) -> Option<Result<GameView<'_>, Error>> {
        let report = loop {
            let report = self.parse(None);
            if report.stop != Stop::Starved {
                break report;
            }
            self.window.advance(report.begin.unwrap_or(report.end));
            if self.is_overfull() && report.begin.is_some() {
                self.games += 1;
                return Some(Err(self.skip_long_game(report)));
            }
            self.refill();
        };
        if report.stop == Stop::EndOfInput
            && let Some(error) = self.window.take_error()
        {
            return Some(Err(Error::in_game(self.games + 1, self.window.advance(report.end), error.into())));
        }
        let Some(begin) = report.begin else {
            self.window.advance(report.end);
            return None;
        };
        self.games += 1;
        let fault = report.fault.or_else(|| (report.end - begin > LONGEST_GAME).then_some((begin, TOO_LONG)));
        let place = self.window.advance(fault.as_ref().map_or(begin, |&(at, _)| at));
        self.window.advance(report.end);
        Some(match fault {
            Some((_, cause)) => Err(Error::in_game(self.games, place, cause)),
            None => Ok(GameView { text: self.window.text(), record: &self.record, number: self.games, line: place.0 }),
        })
    }

    fn parse(&mut self, skipping: Option<Progress>) -> Report {
        let window = &self.window;
        Parser::new(window.text(), window.at(), window.is_last(), self.letters, &mut self.record).run(skipping)
    }

    const fn is_overfull(&self) -> bool {
        self.window.unread() > LONGEST_GAME + 2 * LOOKAHEAD
    }

    fn refill(&mut self) {
        if self.is_overfull() {
            self.window.shorten_token();
        }
        self.window.refill();
    }

    /// Finds the end of a game that does not fit in memory, forgetting its text on the way.
    #[cold]
    fn skip_long_game(&mut self, mut report: Report) -> Error {
        let (at, cause) = report.fault.take().unwrap_or((self.window.at(), TOO_LONG));
        let error = Error::in_game(self.games, self.window.advance(at), cause);
        loop {
            self.window.advance(report.end);
            if report.stop != Stop::Starved {
                return error;
            }
            self.refill();
            report = self.parse(Some(report.progress));
        }
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Game, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        Some(self.next_view()?.map(|view| view.to_game()))
    }
}
