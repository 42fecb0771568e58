//! The part of the input that is in memory.

use std::io::{self, Read};

use memchr::memrchr;

use super::parser::LOOKAHEAD;
use crate::text::{Decoder, Offsets};

/// Where a game starts.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Place {
    pub number: u64,
    pub line: u64,
    pub offset: u64,
}

/// Decoded text from just before the game being read, and the place in the file of one offset in it.
#[derive(Debug)]
pub(super) struct Window<R> {
    pub decoder: Decoder<R>,
    text: String,
    /// Where the unread text starts. A character is kept before it, to tell whether a line starts here.
    at: usize,
    line: u64,
    column: u64,
    /// The bytes of text that have been dropped.
    dropped: u64,
}

impl<R: Read> Window<R> {
    pub fn new(input: R, offset: u64) -> Self {
        let decoder = Decoder::starting_at(input, offset);
        Self { decoder, text: "\n".to_owned(), at: 1, line: 1, column: 1, dropped: 0 }
    }

    /// Where the unread text starts in the file.
    pub fn offset(&self) -> u64 {
        self.decoder.offsets.in_file(self.dropped + self.at as u64 - 1)
    }

    /// Reads on until it holds so many bytes that are unread, or all that there are.
    pub fn fill(&mut self, bytes: usize) {
        self.text.reserve(bytes.saturating_sub(self.unread()));
        while self.unread() < bytes && !self.is_last() {
            self.decoder.read_into(&mut self.text);
        }
    }

    /// Hands over the text before a line's start, as a whole input of its own.
    pub fn split_off(&mut self, at: usize) -> Window<io::Empty> {
        let Self { at: start, line, column, dropped, .. } = *self;
        let mut decoder = Decoder::new(io::empty());
        decoder.read_into(&mut String::new());
        decoder.offsets = Offsets::clone(&self.decoder.offsets);
        self.advance(at);
        let mut rest = String::with_capacity(self.text.capacity());
        rest.push_str(&self.text[at - 1..]);
        let mut text = std::mem::replace(&mut self.text, rest);
        text.truncate(at);
        self.at = 1;
        self.dropped = dropped + at as u64 - 1;
        self.decoder.offsets.forget_before(self.dropped);
        Window { decoder, text, at: start, line, column, dropped }
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub const fn at(&self) -> usize {
        self.at
    }

    pub const fn unread(&self) -> usize {
        self.text.len() - self.at
    }

    /// Whether the window reaches the end of the input.
    pub const fn is_last(&self) -> bool {
        self.decoder.is_finished()
    }

    pub const fn take_error(&mut self) -> Option<io::Error> {
        self.decoder.take_error()
    }

    /// Moves on to an offset, and returns its line and column.
    pub fn advance(&mut self, to: usize) -> (u64, u64) {
        let mut passed = &self.text[self.at..to];
        if let Some(last) = memrchr(b'\n', passed.as_bytes()) {
            self.line += bytecount::count(passed.as_bytes(), b'\n') as u64;
            self.column = 1;
            passed = &passed[last + 1..];
        }
        self.column += bytecount::num_chars(passed.as_bytes()) as u64;
        self.at = to;
        (self.line, self.column)
    }

    /// Drops what has been read, and doubles the rest, so that reading it again costs linear time in all.
    pub fn refill(&mut self) {
        let kept = self.text.floor_char_boundary(self.at - 1);
        self.text.drain(..kept);
        self.at -= kept;
        self.dropped += kept as u64;
        self.decoder.offsets.forget_before(self.dropped);
        let wanted = 2 * self.text.len();
        while self.text.len() < wanted && !self.is_last() {
            self.decoder.read_into(&mut self.text);
        }
    }

    /// Cuts the middle out of the one huge token that the unread text holds. Its ends tell what it is and where it stops.
    pub fn shorten_token(&mut self) {
        let from = self.text.floor_char_boundary(self.at + 64);
        let to = self.text.floor_char_boundary(self.text.len() - 2 * LOOKAHEAD);
        self.line += bytecount::count(&self.text.as_bytes()[from..to], b'\n') as u64;
        self.text.replace_range(from..to, "");
        self.dropped += (to - from) as u64;
    }
}
