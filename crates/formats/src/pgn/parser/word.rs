//! The words of the movetext that are not plainly written moves: symbols, passes, and moves with marks attached.

use std::ops::ControlFlow::Continue;

use gambol_board::{Letters, MoveError, Notation};

use super::{Item, Parser, Step};
use crate::error::Cause;
use crate::pgn::{GameResult, Glyph};
use crate::text::{head, is_blank, is_dash, spaced_promotion};

/// No move is longer, in bytes, however it is decorated.
const LONGEST_MOVE: usize = 32;

impl Parser<'_> {
    pub(super) fn word(&mut self) -> Step {
        let start = self.at;
        let rest = self.rest();
        let promotes = |&length: &usize| self.record.position.parse_move_in(&rest[..length], self.notation).is_ok();
        let word = &rest[..spaced_promotion(rest).filter(promotes).unwrap_or_else(|| word_length(rest))];
        self.take(start + word.len())?;
        if self.is_playing() {
            match self.understand(word) {
                Ok(length) => self.at = start + length,
                Err(cause) => self.fail(start, cause),
            }
        }
        Continue(())
    }

    /// Records the word, or the move with which it starts, and returns the length used.
    fn understand(&mut self, word: &str) -> Result<usize, Cause> {
        let error = match self.record.position.parse_move_in(word, self.notation) {
            Ok(mv) => {
                self.record.play(mv);
                return Ok(word.len());
            }
            Err(error) => error,
        };
        if let Some(glyph) = Glyph::from_symbol(word)
            && !self.could_be_detached_piece_letter(word)
        {
            self.note(Item::Glyph(glyph));
        } else if is_pass(word) {
            self.record.pass()?;
        } else if !matches!(word, "+" | "++" | "#" | "†" | "‡" | "ep" | "e.p" | "e.p." | "mate")
            && !is_punctuation(word)
        {
            return self.move_with_attachment(word).ok_or_else(|| self.cause(word, error));
        }
        Ok(word.len())
    }

    /// Names a language if the word starts with a letter that is no piece's in English.
    #[cold]
    fn cause(&self, word: &str, error: MoveError) -> Cause {
        let is_foreign = self.wants.letters == Letters::English && !word.starts_with(['K', 'Q', 'R', 'B', 'N']);
        let reads = |&letters: &Letters| self.record.position.parse_move_in(word, Notation::San(letters)).is_ok();
        match Letters::ALL.iter().copied().find(reads) {
            Some(letters) if is_foreign => Cause::ForeignMove(error, letters),
            _ => Cause::Move(error),
        }
    }

    /// `N` marks a novelty, but `N f3` must not become a pawn's move.
    fn could_be_detached_piece_letter(&self, word: &str) -> bool {
        let next = head(self.rest(), 64).trim_start_matches(is_blank);
        word.len() == 1 && word.starts_with(char::is_alphabetic) && next.starts_with(char::is_lowercase)
    }

    /// Plays the move in `Nf3+-` or `Qh7#1-0`.
    fn move_with_attachment(&mut self, word: &str) -> Option<usize> {
        head(word, LONGEST_MOVE).char_indices().rev().find_map(|(length, first)| {
            let (text, attachment) = word.split_at(length);
            let is_symbol = !first.is_ascii_alphabetic() && Glyph::from_symbol(attachment).is_some();
            let is_known = is_symbol || is_punctuation(attachment) || GameResult::from_text(attachment).is_some();
            let mv = is_known.then(|| self.record.position.parse_move_in(text, self.notation).ok())??;
            self.record.play(mv);
            Some(length)
        })
    }
}

fn word_length(text: &str) -> usize {
    let is_judgement = |c| matches!(c, '!' | '?' | '‼' | '⁇' | '⁈' | '⁉');
    if text.starts_with(is_judgement) {
        return text.find(|c| !is_judgement(c)).unwrap_or(text.len());
    }
    let ends_word =
        |c| is_blank(c) || is_judgement(c) || matches!(c, '{' | '}' | '(' | ')' | '[' | ';' | ',' | '$' | '*');
    let length = text.char_indices().skip(1).find(|&(_, c)| ends_word(c)).map_or(text.len(), |(at, _)| at);
    // A promotion may be written `e8(Q)`.
    if matches!(text.as_bytes()[length..], [b'(', b'A'..=b'Z', b')', ..]) { length + 3 } else { length }
}

/// Marks that have strayed from the prose around a game.
fn is_punctuation(word: &str) -> bool {
    word.chars().all(|c| ".…:\"'“”„‘’".contains(c))
}

fn is_pass(word: &str) -> bool {
    matches!(word, "Z0" | "0000" | "@@@@" | "null") || word.chars().all(is_dash) && word.chars().count() == 2
}
