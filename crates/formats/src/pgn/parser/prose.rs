//! Telling titles and remarks from the moves of a game that has no tags.

use memchr::memchr3_iter;

use super::tag;
use crate::pgn::GameResult;
use crate::text::{head, is_blank, is_dash, words};

/// The length of the prose at the start of the text: up to the end of the line, a comment or a tag.
pub fn length(text: &str) -> usize {
    let mut marks = memchr3_iter(b'\n', b'{', b'[', text.as_bytes());
    let ends_prose = |rest: &str| match rest.strip_prefix('[') {
        Some(name) => name.starts_with(|c: char| c.is_ascii_uppercase()) && tag::starts(rest),
        None => true,
    };
    marks.find(|&at| at > 0 && ends_prose(&text[at..])).unwrap_or(text.len())
}

/// Whether the text starts with a line that has no move or result, and that a tag follows.
pub fn precedes_tag(text: &str) -> bool {
    let text = head(text, 1024);
    let (line, rest) = text.split_at(length(text));
    let mut census = Census::default();
    census.add(line);
    census.moves == 0 && !census.has_result && tag::starts(rest.trim_start_matches(is_blank))
}

/// Whether the text starts with moves, sound or not, rather than with prose that mentions some.
pub fn is_movetext(text: &str) -> bool {
    let text = head(text, 1024);
    let (text, is_cut) = text.find(['{', ';', '[']).map_or((text, false), |at| (&text[..at], true));
    let first = words(text).next().unwrap_or_default();
    let number = first.trim_start_matches(|c: char| c.is_ascii_digit());
    let is_numbered = number.len() < first.len() && (number.is_empty() || number.starts_with(['.', '…']));
    let mut census = Census::default();
    for line in text.lines() {
        census.add(line);
        let evidence = census.moves + usize::from(census.has_result);
        if !is_numbered && !is_move_like(first) {
            // Moves behind a label: to pass them over would lose a game in silence.
            return census.has_result && census.moves > census.others + 1;
        }
        if census.others > 0 || evidence >= 2 || census.moves == 1 && is_numbered {
            return census.moves > 0 && evidence > census.others;
        }
    }
    is_cut && census.moves > 0
}

#[derive(Default)]
struct Census {
    moves: usize,
    others: usize,
    has_result: bool,
}

impl Census {
    fn add(&mut self, line: &str) {
        for word in words(line).flat_map(|word| word.split(['(', ')'])) {
            if GameResult::from_text(word).is_some() {
                self.has_result = true;
                return;
            } else if is_move_like(word) {
                self.moves += 1;
            } else if word.chars().any(char::is_alphabetic) {
                self.others += 1;
            }
        }
    }
}

/// Whether a word has the shape of a move in some notation or language.
fn is_move_like(word: &str) -> bool {
    let word = word.trim_start_matches(|c: char| c.is_ascii_digit() || matches!(c, '.' | '…'));
    let is_castling = word.contains(is_dash) && word.chars().all(|c| is_dash(c) || "Oo0+#!?".contains(c));
    let names_square = word.as_bytes().windows(2).any(|pair| matches!(pair, [b'a'..=b'h', b'1'..=b'8']));
    let is_descriptive = matches!(word.as_bytes(), [b'A'..=b'Z', b'-', .., b'A'..=b'Z', b'1'..=b'8']);
    let letters = word.chars().filter(char::is_ascii_alphabetic).count();
    is_castling && word.contains(['O', 'o']) || is_descriptive || names_square && letters <= 4 && word.len() <= 12
}
