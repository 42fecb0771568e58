//! Reading games one after another.

use std::io::{self, Read, Seek, SeekFrom};
use std::str::FromStr;

use gambol_board::Letters;

use super::parser::{LOOKAHEAD, Parser, Progress, Record, Report, Stop, Wants};
use super::window::{Place, Window};
use super::{Filter, Game, GameView, Tags};
use crate::error::{Cause, Error};

const LONGEST_GAME: usize = 16 << 20;
const TOO_LONG: Cause = Cause::Limit("the game is longer than 16 MiB");

/// Streams the games of a PGN file, in memory that does not grow with the file.
///
/// Every move is checked, in variations too. A bad game yields one [`Error`], and the next game follows.
/// The reader has its own buffer. See the [module](super) for examples.
///
/// ```
/// for game in gambol_formats::pgn::Reader::new(&b"[White \"Tal\"] 1. e4 c5 1-0"[..]) {
///     let game = game?;
///     assert_eq!((game.tag("White"), game.main_line.moves().len()), (Some("Tal"), 2));
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Reader<R> {
    pub(super) window: Window<R>,
    record: Box<Record>,
    pub(super) letters: Letters,
    pub(super) filter: Option<Filter>,
    pub(super) games: u64,
}

impl<R: Read + Seek> Reader<R> {
    /// Reads on from a game's [`offset`](Tags::offset). Lines and games are counted from there.
    ///
    /// ```
    /// use gambol_formats::pgn::Reader;
    ///
    /// let mut reader = Reader::starting_at(std::io::Cursor::new("1. e4 *\n1. d4 d5 *"), 8)?;
    /// assert_eq!(reader.next_view().expect("a game")?.plies(), 2);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the input cannot seek.
    pub fn starting_at(mut input: R, offset: u64) -> io::Result<Self> {
        input.seek(SeekFrom::Start(offset))?;
        Ok(Self::of_window(Window::new(input, offset)))
    }
}

impl<R: Read> Reader<R> {
    /// A reader of games with English piece letters or figurines, in Unicode or an older encoding, which it guesses.
    pub fn new(input: R) -> Self {
        Self::of_window(Window::new(input, 0))
    }

    pub(super) fn of_window(window: Window<R>) -> Self {
        Self { window, record: Box::default(), letters: Letters::English, filter: None, games: 0 }
    }

    /// Reads another language's piece letters instead of the English ones.
    #[must_use]
    pub const fn with_letters(mut self, letters: Letters) -> Self {
        self.letters = letters;
        self
    }

    /// Gives only the games that match, and the errors. The moves of a game whose tags do not match are not checked.
    #[must_use]
    pub fn with_filter(self, filter: Filter) -> Self {
        Self { filter: Some(filter), ..self }
    }

    /// The next game, borrowed from the reader's buffer, or `None` at the end of the input.
    pub fn next_view(&mut self) -> Option<Result<GameView<'_>, Error>> {
        let place = loop {
            let place = match self.read_game(true)? {
                Ok(place) => place,
                Err(error) => return Some(Err(error)),
            };
            let is_wanted = |filter: &Filter| !self.record.is_skimmed && filter.matches_play(&self.view(place));
            if self.filter.as_ref().is_none_or(is_wanted) {
                break place;
            }
        };
        Some(Ok(self.view(place)))
    }

    /// The tags of the next game, whatever the filter. Its moves are passed over unchecked, which is much faster.
    pub fn next_tags(&mut self) -> Option<Result<Tags<'_>, Error>> {
        Some(self.read_game(false)?.map(|place| self.view(place).header()))
    }

    /// Passes over the next game, sound or not, and tells whether there was one.
    ///
    /// # Errors
    /// If the input cannot be read.
    pub fn skip_game(&mut self) -> Result<bool, Error> {
        match self.read_game(false) {
            Some(Err(error)) if error.kind() == crate::ErrorKind::Io => Err(error),
            game => Ok(game.is_some()),
        }
    }

    fn view(&self, place: Place) -> GameView<'_> {
        GameView { text: self.window.text(), record: &self.record, place }
    }

    fn read_game(&mut self, plays: bool) -> Option<Result<Place, Error>> {
        let report = loop {
            let report = self.parse(plays, None);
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
        let offset = self.window.offset();
        self.window.advance(report.end);
        Some(match fault {
            Some((_, cause)) => Err(Error::in_game(self.games, place, cause)),
            None => Ok(Place { number: self.games, line: place.0, offset }),
        })
    }

    fn parse(&mut self, plays: bool, skipping: Option<Progress>) -> Report {
        let (window, filter) = (&self.window, self.filter.as_ref());
        let matches = |text: &str, record: &Record| {
            plays && filter.is_none_or(|filter| filter.matches_tags(&Tags { text, record, place: Place::default() }))
        };
        let wants = Wants { letters: self.letters, moves_of: &matches };
        Parser::new(window.text(), window.at(), window.is_last(), wants, &mut self.record).run(skipping)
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
            report = self.parse(false, Some(report.progress));
        }
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Game, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        Some(self.next_view()?.map(|view| view.to_game()))
    }
}

impl FromStr for Game {
    type Err = Error;

    /// Reads a text that holds exactly one game.
    ///
    /// ```
    /// # use gambol_formats::pgn::Game;
    /// assert_eq!("1. e4 e5 *".parse::<Game>()?.main_line.moves().len(), 2);
    /// assert!("".parse::<Game>().is_err() && "1. e4 1-0 1. d4 0-1".parse::<Game>().is_err());
    /// # Ok::<(), gambol_formats::Error>(())
    /// ```
    fn from_str(text: &str) -> Result<Self, Error> {
        let mut reader = Reader::new(text.as_bytes());
        let game = reader.next().ok_or_else(|| Error::on_line(1, Cause::syntax("there is no game")))??;
        match reader.next_view().transpose()? {
            Some(second) => Err(Error::on_line(second.line(), Cause::syntax("a second game begins here"))),
            None => Ok(game),
        }
    }
}
