//! Reading what is sound of a game, for callers that find the text themselves.

use gambol_board::Letters;

use super::GameView;
use super::parser::{Parser, Record, Stop, Wants};
use super::window::Place;
use crate::error::Error;

/// Reads the first game of a text as far as it makes sense, where a [`Reader`](super::Reader) would give only an error.
///
/// A bad move ends its own line, and no other, and a bad tag is left out. A stray parenthesis is passed over. Comments before a game without
/// tags belong to it. One salvager should serve many games, since it keeps its memory.
///
/// ```
/// let mut salvager = gambol_formats::pgn::Salvager::default();
/// let salvage = salvager.first_game("1. e4 (1. Ke2) e5 2. Ke3 d5 *\n1. d4 *");
/// assert_eq!(salvage.game.plies(), 2);
/// assert_eq!(salvage.faults.iter().map(|fault| fault.column()).collect::<Vec<_>>(), [Some(11), Some(22)]);
/// assert_eq!(salvage.rest, "\n1. d4 *");
/// ```
#[derive(Debug, Default)]
pub struct Salvager {
    text: String,
    record: Box<Record>,
}

/// What a [`Salvager`] has found.
#[derive(Debug)]
#[non_exhaustive]
pub struct Salvage<'a> {
    /// Whether the text has a game at all. If not, `game` holds only the comments with which it ends.
    pub has_game: bool,
    /// The tags, and the movetext up to each line's first fault. Variations may be left open.
    pub game: GameView<'a>,
    /// With lines counted from its start.
    pub faults: Vec<Error>,
    /// Whether a result or another game ends it. If not, more text might go on with it.
    pub is_complete: bool,
    /// The text after it.
    pub rest: &'a str,
}

impl Salvager {
    /// Reads the tags and the moves. The text must be shorter than 4 GiB.
    pub fn first_game(&mut self, text: &str) -> Salvage<'_> {
        self.read(text, true)
    }

    /// Reads the tags, and passes over the moves unchecked.
    pub fn first_tags(&mut self, text: &str) -> Salvage<'_> {
        self.read(text, false)
    }

    fn read(&mut self, text: &str, plays: bool) -> Salvage<'_> {
        // The parser looks back to tell whether a line starts.
        self.text.clear();
        self.text.extend(["\n", &text[..text.floor_char_boundary(u32::MAX as usize - 1)]]);
        let text = self.text.as_str();
        let wants = Wants { letters: Letters::English, remarks: false, salvages: true, moves_of: &|_, _| plays };
        let report = Parser::new(text, 1, true, wants, &mut self.record).run(None);
        let placed = |(at, cause)| {
            let before: &str = &text[..at];
            let column = before.chars().rev().take_while(|&c| c != '\n').count() + 1;
            Error::in_game(1, (before.matches('\n').count() as u64, column as u64), cause)
        };
        Salvage {
            has_game: report.begin.is_some(),
            game: GameView { text, record: &self.record, place: Place { number: 1, line: 1, offset: 0 } },
            faults: report.lesser_faults.into_iter().chain(report.fault).map(placed).collect(),
            is_complete: report.stop == Stop::EndOfGame,
            rest: &text[report.end..],
        }
    }
}
