//! The syntax of one tag. Each function takes text that starts with `[`.

use std::ops::Range;

use memchr::memchr3_iter;

use crate::text::{head, is_blank, is_quote};

pub struct Parts {
    pub name: Range<usize>,
    pub value: Range<usize>,
    pub length: usize,
    /// How much text had to be looked at to find the end.
    pub examined: usize,
}

#[inline]
fn skip_spaces(text: &str, at: usize) -> usize {
    text.len() - text[at..].trim_start_matches(|c| c != '\n' && is_blank(c)).len()
}

#[inline]
pub fn name(text: &str) -> Range<usize> {
    // Nearly every game begins so.
    if text.starts_with("[Event ") {
        return 1..6;
    }
    let text = head(text, 256);
    let start = skip_spaces(text, 1);
    let is_part = |c: char| c.is_alphanumeric() || matches!(c, '_' | '-' | '+' | '#' | '=' | ':' | '.');
    start..text[start..].find(|c| !is_part(c)).map_or(text.len(), |length| start + length)
}

/// The name, and where the value starts.
#[inline]
fn opening(text: &str) -> Option<(Range<usize>, usize)> {
    let name = name(text);
    let text = head(text, 512);
    let rest = &text[skip_spaces(text, name.end)..];
    let value = rest.strip_prefix('\n').map_or(rest, str::trim_start).strip_prefix(is_quote)?;
    (!name.is_empty()).then_some((name, text.len() - value.len()))
}

/// Whether this is meant as a tag, well formed or not.
pub fn starts(text: &str) -> bool {
    text.starts_with('[') && (opening(text).is_some() || matches!(&text[name(text)], "Event" | "FEN" | "Variant"))
}

#[inline]
pub fn read(text: &str) -> Option<Parts> {
    let (name, start) = opening(text)?;
    let parts = |end, length, examined| Parts { name, value: start..end, length, examined };
    let stop = memchr3_iter(b'"', b'\\', b'\n', &text.as_bytes()[start..]).next().map(|length| start + length)?;
    if text[stop..].starts_with("\"]") {
        return Some(parts(stop, stop + 2, stop + 2));
    }
    irregular_end(text, start)
        .or_else(|| end_on_next_line(text, start))
        .map(|(end, length, examined)| parts(end, length, examined))
}

/// As [`irregular_end`], for a tag that a mailer or an editor has wrapped.
#[cold]
fn end_on_next_line(text: &str, start: usize) -> Option<(usize, usize, usize)> {
    let rest = head(&text[start..], 1024);
    let (value, after) = rest.split_once('"')?;
    let tag = &rest[..rest.len() - after.trim_start().strip_prefix(']')?.len()];
    let is_wrapped = tag.matches('\n').count() == 1 && !tag.contains("\n[");
    is_wrapped.then_some((start + value.len(), start + tag.len(), start + tag.len()))
}

/// The ends of the value and of the tag, and how far the search went, when the value holds quotes or backslashes.
///
/// Those may be escaped, or not: the first `"]` by the standard's rules wins, and failing that the line's last.
#[cold]
fn irregular_end(text: &str, start: usize) -> Option<(usize, usize, usize)> {
    let mut escaped = false;
    let mut has_bare_quote = false;
    let mut last = None;
    let mut examined = text.len();
    for (at, c) in text[start..].char_indices().map(|(at, c)| (start + at, c)) {
        if c == '\n' || c == '[' && text[at..].starts_with("[Event \"") && !text[at + 8..].starts_with(']') {
            examined = at;
            break;
        }
        if is_quote(c) {
            let bracket = skip_spaces(text, at + c.len_utf8());
            let is_standard = c == '"' && !escaped;
            if text[bracket..].starts_with(']') {
                if is_standard && !has_bare_quote || starts(&text[skip_spaces(text, bracket + 1)..]) {
                    return Some((at, bracket + 1, bracket + 1));
                }
                last = Some((at, bracket + 1));
            }
            has_bare_quote |= is_standard;
        }
        escaped = c == '\\' && !escaped;
    }
    last.map(|(end, length)| (end, length, examined))
}
