//! Reading games one after another.

use std::cell::Cell;
use std::io::{self, Read, Seek, SeekFrom};
use std::str::FromStr;
use std::sync::Arc;

use gambol_board::Letters;

use super::entry::Selection;
use super::parser::{LOOKAHEAD, Parser, Progress, Record, Report, Stop, Wants};
use super::window::{Place, Window};
use super::{Doubt, Entry, Game, GameView, Tags};
use crate::Encoding;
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
    pub(super) selection: Option<Arc<dyn Selection>>,
    /// About the last game, if its tags ruled it out.
    doubt: Option<Doubt>,
    pub(super) games: u64,
}

/// How closely the input is read.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Reading {
    Tags,
    Games,
    GamesAndRemarks,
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
        Self { window, record: Box::default(), letters: Letters::English, selection: None, doubt: None, games: 0 }
    }

    /// Reads another language's piece letters instead of the English ones.
    #[must_use]
    pub const fn with_letters(mut self, letters: Letters) -> Self {
        self.letters = letters;
        self
    }

    /// Tells `hear` of each older encoding that it has to guess, the first time.
    #[must_use]
    pub fn on_guess(mut self, hear: impl FnMut(Encoding) + Send + Sync + 'static) -> Self {
        self.window.decoder.listener.hear = Some(Box::new(hear));
        self
    }

    /// The next game, borrowed from the reader's buffer, or `None` at the end of the input.
    pub fn next_view(&mut self) -> Option<Result<GameView<'_>, Error>> {
        loop {
            match self.select(Reading::Games)? {
                Entry::Game(place) => return Some(Ok(self.view(place))),
                Entry::Fault(error) => return Some(Err(error)),
                Entry::LeftOut(_) | Entry::Remark(_) => {}
            }
        }
    }

    /// As [`next_view`](Self::next_view), but it also tells of the games that the filter leaves out, and of the text
    /// between the games.
    ///
    /// ```
    /// use gambol_formats::pgn::{Entry, Reader};
    ///
    /// let mut reader = Reader::new(&b"{Foreword}\n1. e4 *"[..]);
    /// assert!(matches!(reader.next_entry(), Some(Entry::Remark(text)) if text == "Foreword"));
    /// assert!(matches!(reader.next_entry(), Some(Entry::Game(_))));
    /// ```
    pub fn next_entry(&mut self) -> Option<Entry<GameView<'_>>> {
        Some(self.select(Reading::GamesAndRemarks)?.map(|place| self.view(place)))
    }

    /// The tags of the next game, whatever the filter. Its moves are passed over unchecked, which is much faster.
    pub fn next_tags(&mut self) -> Option<Result<Tags<'_>, Error>> {
        match self.read(Reading::Tags)? {
            Entry::Game(place) => Some(Ok(self.view(place).header())),
            Entry::Fault(error) => Some(Err(error)),
            Entry::LeftOut(_) | Entry::Remark(_) => unreachable!("neither is asked for"),
        }
    }

    /// Passes over the next game, sound or not, and tells whether there was one.
    ///
    /// # Errors
    /// If the input cannot be read.
    pub fn skip_game(&mut self) -> Result<bool, Error> {
        match self.next_tags() {
            Some(Err(error)) if error.kind() == crate::ErrorKind::Io => Err(error),
            game => Ok(game.is_some()),
        }
    }

    fn select(&mut self, reading: Reading) -> Option<Entry<Place>> {
        let entry = self.read(reading)?;
        let (&Entry::Game(place), Some(selection)) = (&entry, &self.selection) else { return Some(entry) };
        let verdict =
            if self.record.is_skimmed { Err(self.doubt.take()) } else { selection.by_moves(&self.view(place)) };
        Some(verdict.map_or_else(Entry::LeftOut, |()| entry))
    }

    fn view(&self, place: Place) -> GameView<'_> {
        GameView { text: self.window.text(), record: &self.record, place }
    }

    fn read(&mut self, reading: Reading) -> Option<Entry<Place>> {
        let report = loop {
            let report = self.parse(reading, None);
            if report.stop != Stop::Starved {
                break report;
            }
            self.window.advance(report.begin.unwrap_or(report.end));
            if self.is_overfull() && report.begin.is_some() {
                self.games += 1;
                return Some(Entry::Fault(self.skip_long_game(report)));
            }
            self.refill();
        };
        if let Stop::Remark(start, end) = report.stop {
            self.window.advance(report.end);
            return Some(Entry::Remark(self.window.text()[start..end].to_owned()));
        }
        if report.stop == Stop::EndOfInput
            && let Some(error) = self.window.take_error()
        {
            return Some(Entry::Fault(Error::in_game(self.games + 1, self.window.advance(report.end), error.into())));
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
            Some((_, cause)) => Entry::Fault(Error::in_game(self.games, place, cause)),
            None => Entry::Game(Place { number: self.games, line: place.0, offset }),
        })
    }

    fn parse(&mut self, reading: Reading, skipping: Option<Progress>) -> Report {
        let doubt = Cell::new(None);
        let is_wanted = |text: &str, record: &Record| match &self.selection {
            _ if reading == Reading::Tags => false,
            None => true,
            Some(selection) => {
                let verdict = selection.by_tags(&Tags { text, record, place: Place::default() });
                verdict.map_err(|found| doubt.set(found)).is_ok()
            }
        };
        let remarks = reading == Reading::GamesAndRemarks;
        let wants = Wants { letters: self.letters, remarks, salvages: false, moves_of: &is_wanted };
        let window = &self.window;
        let report = Parser::new(window.text(), window.at(), window.is_last(), wants, &mut self.record).run(skipping);
        self.doubt = doubt.take();
        report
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
            report = self.parse(Reading::Tags, Some(report.progress));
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
