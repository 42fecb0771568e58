//! Parsing one game out of the text in memory.
//!
//! No token is ever split: a parser that comes near the end of its text stops as [`Stop::Starved`], and the reader
//! runs a new one on more text. After a fault it plays no more moves, and only looks for the end of the game.

mod comment;
mod header;
mod movetext;
mod prose;
mod quick;
mod record;
mod salvage;
mod tag;
mod word;

use std::ops::ControlFlow::{self, Break, Continue};

use gambol_board::{Letters, Notation};
use memchr::memchr;

pub(super) use comment::last_boundary;
pub(super) use record::{Item, Record};

use crate::error::Cause;
use crate::text::is_blank;
use comment::Ending;
use record::Span;

/// No decision depends on text further than this beyond the end of a token.
pub(super) const LOOKAHEAD: usize = 8 * 1024;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Phase {
    #[default]
    BetweenGames,
    Tags,
    Moves,
}

/// All that is needed to find the end of a game from its middle.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Progress {
    phase: Phase,
    depth: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Stop {
    EndOfGame,
    EndOfInput,
    /// At the end of a remark outside the games, whose text starts and ends here.
    Remark(usize, usize),
    Starved,
}

#[derive(Debug)]
pub(super) struct Report {
    pub stop: Stop,
    /// Where the game starts, if one does.
    pub begin: Option<usize>,
    /// The start of the first token not taken.
    pub end: usize,
    pub fault: Option<(usize, Cause)>,
    /// The faults that cost only a tag, or the rest of a variation.
    pub lesser_faults: Vec<(usize, Cause)>,
    pub progress: Progress,
}

type Step = ControlFlow<Stop>;

/// What the reader asks of the parser.
#[derive(Clone, Copy)]
pub(super) struct Wants<'a> {
    pub letters: Letters,
    /// Whether to stop at each remark outside the games.
    pub remarks: bool,
    /// Whether to keep what is sound of a faulty game, and to take a text for a game wherever it can be one.
    pub salvages: bool,
    /// Whether to play the moves of a game with these tags, or only to skim them for its end.
    pub moves_of: &'a dyn Fn(&str, &Record) -> bool,
}

pub(super) struct Parser<'a> {
    wants: Wants<'a>,
    text: &'a str,
    at: usize,
    is_last: bool,
    /// A token that ends beyond this might read differently with more text.
    safe_end: usize,
    notation: Notation,
    record: &'a mut Record,
    progress: Progress,
    begin: Option<usize>,
    fault: Option<(usize, Cause)>,
    /// How many variations were open at the fault.
    fault_depth: usize,
    lesser_faults: Vec<(usize, Cause)>,
    /// Where the outermost open variation starts.
    variation_start: usize,
    awaits_first_number: bool,
}

impl<'a> Parser<'a> {
    pub fn new(text: &'a str, at: usize, is_last: bool, wants: Wants<'a>, record: &'a mut Record) -> Self {
        record.clear();
        Self {
            text,
            at,
            is_last,
            safe_end: if is_last { text.len() } else { text.len().saturating_sub(LOOKAHEAD) },
            wants,
            notation: Notation::San(wants.letters),
            record,
            progress: Progress::default(),
            begin: None,
            fault: None,
            fault_depth: 0,
            lesser_faults: Vec::new(),
            variation_start: at,
            awaits_first_number: false,
        }
    }

    /// Reads the next game, or goes on `skipping` one that is known to be bad.
    pub fn run(mut self, skipping: Option<Progress>) -> Report {
        if let Some(progress) = skipping {
            self.progress = progress;
            self.begin = Some(self.at);
            self.fail(self.at, Cause::Limit("skipped"));
        }
        let stop = loop {
            if let Break(stop) = self.step() {
                break stop;
            }
        };
        if stop != Stop::Starved {
            self.finish();
        }
        let Self { begin, fault, lesser_faults, progress, .. } = self;
        Report { stop, begin, end: self.at, fault, lesser_faults, progress }
    }

    #[inline]
    fn step(&mut self) -> Step {
        match self.progress.phase {
            Phase::Moves if self.is_playing() => self.plain_moves(),
            Phase::Moves => self.skim(),
            _ => {}
        }
        let Some(first) = self.rest().chars().next() else {
            return Break(if self.is_last { Stop::EndOfInput } else { Stop::Starved });
        };
        self.afford(self.at)?;
        match first {
            _ if is_blank(first) => self.take(self.at + first.len_utf8()),
            '[' if self.progress.phase == Phase::Tags || tag::starts(self.rest()) => self.tag(),
            '{' => self.brace_comment(),
            ';' => self.line_comment(),
            '%' if self.text[..self.at].trim_end_matches('\u{feff}').ends_with('\n') => {
                self.remark(self.at, self.line_end(), self.line_end())
            }
            _ => match self.progress.phase {
                Phase::BetweenGames => self.prose(),
                Phase::Tags => self.after_tags(),
                Phase::Moves => self.movetext(first),
            },
        }
    }

    fn finish(&mut self) {
        if self.progress.phase == Phase::Tags {
            self.begin_moves();
        }
        if self.progress.depth > 0 {
            self.fail(self.variation_start, Cause::syntax("the variation is never closed"));
        }
    }

    fn brace_comment(&mut self) -> Step {
        let open = self.at;
        let in_game = self.begin.is_some();
        match comment::ending(self.text, open, in_game, self.is_last) {
            Ending::Closed(close) => {
                self.remark(open + 1, close, close + 1)?;
                self.note(Item::Comment(Span::new(open + 1..close)));
                Continue(())
            }
            Ending::LeftOpen(next_game) => {
                self.remark(open + 1, next_game, next_game)?;
                if !in_game {
                    return Continue(());
                }
                if self.wants.salvages {
                    self.note(Item::Comment(Span::new(open + 1..next_game)));
                }
                self.fail(open, Cause::syntax("the comment is never closed"));
                Break(if next_game == self.text.len() { Stop::EndOfInput } else { Stop::EndOfGame })
            }
        }
    }

    fn line_comment(&mut self) -> Step {
        let start = self.at + 1;
        let end = self.line_end();
        self.remark(start, end, end)?;
        if !self.wants.salvages || self.begin.is_some() {
            self.note(Item::Comment(Span::new(start..self.at)));
        }
        Continue(())
    }

    fn prose(&mut self) -> Step {
        if prose::is_movetext(self.rest()) || self.wants.salvages && self.is_scrap_of_movetext() {
            self.begin = Some(self.at);
            self.begin_moves();
            return Continue(());
        }
        self.record.items.clear();
        let end = self.at + prose::length(self.rest());
        self.remark(self.at, end, end)
    }

    /// Takes a token that holds text for people from `start` to `end`. Outside a game the reader may want to see it.
    fn remark(&mut self, start: usize, end: usize, token_end: usize) -> Step {
        self.take(token_end)?;
        if self.wants.remarks && self.begin.is_none() { Break(Stop::Remark(start, end)) } else { Continue(()) }
    }

    #[inline]
    fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    fn line_end(&self) -> usize {
        memchr(b'\n', self.rest().as_bytes()).map_or(self.text.len(), |length| self.at + length)
    }

    fn follows_empty_line(&self) -> bool {
        self.text[..self.at].chars().rev().take_while(|&c| is_blank(c)).filter(|&c| c == '\n').nth(1).is_some()
    }

    #[inline]
    const fn afford(&self, end: usize) -> Step {
        if end > self.safe_end { Break(Stop::Starved) } else { Continue(()) }
    }

    /// Moves past the token that ends here, unless more text is needed to be sure of it.
    #[inline]
    fn take(&mut self, end: usize) -> Step {
        self.afford(end)?;
        self.at = end;
        Continue(())
    }

    #[inline]
    const fn is_playing(&self) -> bool {
        self.fault.is_none() && !self.record.is_skimmed
    }

    fn note(&mut self, item: Item) {
        if (self.begin.is_some() || self.wants.salvages) && self.is_playing() {
            self.record.items.push(item);
        }
    }

    /// Only the first fault of a game is reported: the rest follow from it.
    #[cold]
    fn fail(&mut self, at: usize, cause: Cause) {
        if self.fault.is_none() {
            self.fault = Some((at, cause));
            self.fault_depth = self.progress.depth;
        }
    }
}
