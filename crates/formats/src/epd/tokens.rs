//! The words, strings and semicolons of a line.

use std::borrow::Cow;

use crate::text::{is_blank, is_quote, unescape};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Token<'a> {
    Word(&'a str),
    Quoted(Cow<'a, str>),
    Semicolon,
}

pub fn split(mut line: &str) -> Vec<Token<'_>> {
    let mut tokens = Vec::with_capacity(16);
    loop {
        line = line.trim_start_matches(is_blank);
        let Some(first) = line.chars().next() else { return tokens };
        let rest = &line[first.len_utf8()..];
        let (token, after) = if first == ';' {
            (Token::Semicolon, rest)
        } else if is_quote(first) || matches!(first, '\'' | '‘') {
            let standard = if first == '"' { standard_string(rest) } else { None };
            let (text, after) = standard.unwrap_or_else(|| string(rest, is_quote(first)));
            (Token::Quoted(unescape(text)), after)
        } else {
            let (word, after) =
                line.split_at(line.find(|c| is_blank(c) || is_quote(c) || c == ';').unwrap_or(line.len()));
            (Token::Word(word), after)
        };
        tokens.push(token);
        line = after;
    }
}

fn ends_word(after: &str) -> bool {
    after.chars().next().is_none_or(|next| is_blank(next) || matches!(next, ';' | ','))
}

/// A string as the standard has it, inside which curly quotes are only text.
fn standard_string(text: &str) -> Option<(&str, &str)> {
    let mut escaped = false;
    let at = text.find(|c| {
        let closes = c == '"' && !escaped;
        escaped = c == '\\' && !escaped;
        closes
    })?;
    Some((&text[..at], &text[at + 1..])).filter(|(_, after)| ends_word(after))
}

/// Any other string ends at a quote that ends a word. One that is never closed ends at the next semicolon.
fn string(text: &str, is_double: bool) -> (&str, &str) {
    let closes = |c| if is_double { is_quote(c) } else { matches!(c, '\'' | '’') };
    let mut escaped = false;
    let mut escaped_close = None;
    for (at, c) in text.char_indices() {
        let after = &text[at + c.len_utf8()..];
        if closes(c) && ends_word(after) {
            if !escaped {
                return (&text[..at], after);
            }
            escaped_close = Some((&text[..at], after));
        }
        escaped = c == '\\' && !escaped;
    }
    escaped_close.unwrap_or_else(|| text.split_at(text.find(';').unwrap_or(text.len())))
}
