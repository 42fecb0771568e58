//! Moves, their numbers, variations and the result.

use std::ops::ControlFlow::{Break, Continue};

use gambol_board::internal::excerpt;

use super::{Item, Parser, Span, Step, Stop};
use crate::error::Cause;
use crate::pgn::{GameResult, Glyph};
use crate::text::{head, is_blank};

impl Parser<'_> {
    /// Takes any one token of the movetext.
    pub(super) fn movetext(&mut self, first: char) -> Step {
        if let Some((result, length)) = self.forfeit(first).or_else(|| GameResult::at_start_of(self.rest())) {
            return self.result(result, length);
        }
        match first {
            '(' | ')' => self.parenthesis(first),
            '.' | '…' | ',' | '}' => self.take(self.at + first.len_utf8()),
            '$' => self.numeric_glyph(),
            '0'..='9' => self.move_number(),
            _ => self.word(),
        }
    }

    /// A game's last word is a forfeit, and no move or glyph, if it repeats the `Result` tag or is all that there is.
    fn forfeit(&self, first: char) -> Option<(GameResult, usize)> {
        if first.is_alphabetic() || self.progress.depth > 0 {
            return None;
        }
        let text = head(self.rest(), 256);
        let length = text.find(['\n', '{', '[']).unwrap_or(text.len());
        let word = text[..length].trim_end();
        let after = text[length..].trim_start_matches(is_blank);
        let is_odd = word.len() <= 12 && !matches!(word, "1-0" | "0-1" | "1/2-1/2") && !word.contains('.');
        let result = is_odd.then(|| GameResult::of_forfeit(word))??;
        let tagged = self.record.tag(self.text, "Result").map(|tag| tag.value.of(self.text).trim());
        let after = after
            .strip_prefix('{')
            .and_then(|comment| comment.split_once('}'))
            .map_or(after, |(_, rest)| rest.trim_start());
        let is_last =
            after.is_empty() || after.starts_with('[') || after.starts_with("1.") && !after.starts_with("1..");
        (is_last && (tagged == Some(word) || self.awaits_first_number && self.record.plies == 0))
            .then_some((result, word.len()))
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
        self.closing_comment();
        if self.wants.salvages {
            self.comments_below_result();
        }
        Break(Stop::EndOfGame)
    }

    /// A comment on the line of the result, as in `1-0 {Black lost on time}`, belongs to the game.
    fn closing_comment(&mut self) {
        let rest = head(self.rest(), 1024);
        let Some(comment) = rest.trim_start_matches([' ', '\t']).strip_prefix('{') else { return };
        if let Some(length) = comment.find(['}', '{', '\n', '"'])
            && comment[length..].starts_with('}')
        {
            let start = self.at + rest.len() - comment.len();
            self.note(Item::Comment(Span::new(start..start + length)));
            self.at = start + length + 1;
        }
    }

    fn parenthesis(&mut self, parenthesis: char) -> Step {
        let start = self.at;
        self.take(start + 1)?;
        if self.wants.salvages {
            if self.is_stray(parenthesis) {
                return Continue(());
            }
            self.recover(parenthesis);
        }
        let depth = self.progress.depth;
        self.progress.depth = if parenthesis == '(' { depth + 1 } else { depth.saturating_sub(1) };
        if depth == 0 {
            self.variation_start = start;
        }
        if self.is_playing() {
            let done = if parenthesis == '(' { self.record.open_variation() } else { self.record.close_variation() };
            done.unwrap_or_else(|cause| self.fail(start, cause));
        }
        Continue(())
    }

    fn numeric_glyph(&mut self) -> Step {
        let start = self.at;
        let digits = leading_digits(&self.rest()[1..]);
        self.take(start + 1 + digits.len())?;
        match digits.parse() {
            Ok(number) => self.note(Item::Glyph(Glyph(number))),
            Err(_) => self.fail(start, Cause::syntax(format!("`${}` is not a glyph from $0 to $255", excerpt(digits)))),
        }
        Continue(())
    }

    /// People miscount, so numbers are passed over, but for the few that show text to be missing or misplaced.
    fn move_number(&mut self) -> Step {
        let start = self.at;
        let digits = leading_digits(self.rest());
        let after = head(&self.rest()[digits.len()..], 16).trim_start_matches(' ');
        let is_expected = digits.parse() == Ok(self.record.position.move_number());
        let next = head(&self.rest()[digits.len()..], 16).trim_start_matches(is_blank);
        let precedes_move = digits.len() < 4
            && (next.starts_with(|c: char| c.is_alphabetic() || c > '\u{2100}') || next.starts_with("0-0"));
        if !after.starts_with(['.', '…']) && !is_expected && !precedes_move {
            return self.word();
        }
        let has_moves = self.record.plies >= 2 || !self.is_playing() && !self.awaits_first_number;
        if digits == "1" && has_moves && !after.starts_with("..") && self.begins_game_without_tags() {
            return Break(Stop::EndOfGame);
        }
        self.take(start + digits.len())?;
        if std::mem::take(&mut self.awaits_first_number)
            && !is_expected
            && digits != "0"
            && self.record.plies < 2
            && self.is_playing()
        {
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
