//! Moves, their numbers, variations and the result.

use std::ops::ControlFlow::{Break, Continue};

use gambol_board::internal::excerpt;

use super::{Item, Parser, Span, Step, Stop};
use crate::error::Cause;
use crate::pgn::{GameResult, Glyph};
use crate::text::{head, is_blank};

/// The bytes of ordinary moves.
const IS_PLAIN: [bool; 256] = {
    let (mut table, mut byte) = ([false; 256], 0_u8);
    while byte < 128 {
        table[byte as usize] = byte.is_ascii_alphanumeric() || matches!(byte, b'+' | b'#' | b'=' | b'-');
        byte += 1;
    }
    table
};

impl Parser<'_> {
    /// Plays moves and passes their numbers for as long as they are plainly written, as nearly all are.
    #[inline(never)]
    pub(super) fn plain_moves(&mut self) {
        let bytes = &self.text.as_bytes()[..self.safe_end];
        let mut at = self.at;
        while let Some(&first) = bytes.get(at) {
            let mut end = at + 1;
            if first >= b'A' {
                while bytes.get(end).is_some_and(|&byte| IS_PLAIN[usize::from(byte)]) {
                    end += 1;
                }
                if !matches!(bytes.get(end), Some(b' ' | b'\n')) {
                    break;
                }
                let Ok(mv) = self.record.position.parse_move_in(&bytes[at..end], self.notation) else { break };
                self.record.play(mv);
                end += 1;
            } else if matches!(first, b'1'..=b'9') {
                while bytes.get(end).is_some_and(u8::is_ascii_digit) {
                    end += 1;
                }
                // A first move's number tells where games start.
                if bytes.get(end) != Some(&b'.') || self.awaits_first_number || bytes[at..end] == *b"1" {
                    break;
                }
                end += 1;
            } else if !matches!(first, b' ' | b'\n' | b'.') {
                break;
            }
            at = end;
        }
        self.at = at;
    }

    /// Takes any one token of the movetext.
    pub(super) fn movetext(&mut self, first: char) -> Step {
        if let Some((result, length)) = GameResult::at_start_of(self.rest()) {
            return self.result(result, length);
        }
        match first {
            '(' | ')' => self.parenthesis(first),
            '.' | '…' => self.take(self.at + first.len_utf8()),
            '$' => self.numeric_glyph(),
            '1'..='9' => self.move_number(),
            _ => self.word(),
        }
    }

    fn result(&mut self, result: GameResult, length: usize) -> Step {
        let start = self.at;
        self.take(start + length)?;
        let next = head(self.rest(), 1024).trim_start_matches(is_blank);
        if self.progress.depth > 0 && next.starts_with([')', '{', '$']) {
            // It ends a game quoted in a variation.
            self.note(Item::Comment(Span::new(start..self.at)));
            return Continue(());
        }
        self.record.result = result;
        Break(Stop::EndOfGame)
    }

    fn parenthesis(&mut self, parenthesis: char) -> Step {
        let start = self.at;
        self.take(start + 1)?;
        let depth = self.progress.depth;
        self.progress.depth = if parenthesis == '(' { depth + 1 } else { depth.saturating_sub(1) };
        if depth == 0 {
            self.variation_start = start;
        }
        if self.fault.is_none() {
            let done = if parenthesis == '(' { self.record.open_variation() } else { self.record.close_variation() };
            done.unwrap_or_else(|cause| self.fail(start, cause));
        }
        Continue(())
    }

    fn numeric_glyph(&mut self) -> Step {
        let (start, digits) = (self.at, leading_digits(&self.rest()[1..]));
        self.take(start + 1 + digits.len())?;
        match digits.parse() {
            Ok(number) => self.note(Item::Glyph(Glyph(number))),
            Err(_) => self.fail(start, Cause::syntax(format!("`${}` is not a glyph from $0 to $255", excerpt(digits)))),
        }
        Continue(())
    }

    /// People miscount, so numbers are passed over, but for the few that show text to be missing or misplaced.
    fn move_number(&mut self) -> Step {
        let (start, digits) = (self.at, leading_digits(self.rest()));
        let after = head(&self.rest()[digits.len()..], 16).trim_start_matches(' ');
        let is_expected = digits.parse() == Ok(self.record.position.move_number());
        if !after.starts_with(['.', '…']) && !is_expected {
            return self.word();
        }
        let has_moves = self.record.plies >= 2 || self.fault.is_some() && !self.awaits_first_number;
        if digits == "1" && has_moves && !after.starts_with("..") && self.begins_game_without_tags() {
            return Break(Stop::EndOfGame);
        }
        self.take(start + digits.len())?;
        if std::mem::take(&mut self.awaits_first_number) && !is_expected && self.record.plies < 2 {
            let number = excerpt(digits);
            self.fail(start, Cause::syntax(format!("the game starts at move {number} but has no FEN tag")));
        }
        Continue(())
    }

    fn begins_game_without_tags(&self) -> bool {
        let follows_tag = self.text[..self.at].trim_end().ends_with(']');
        self.progress.depth == 0 && self.begin != Some(self.at) && self.follows_empty_line() && !follows_tag
    }
}

fn leading_digits(text: &str) -> &str {
    &text[..text.bytes().take_while(u8::is_ascii_digit).count()]
}
