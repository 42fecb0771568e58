//! Where a brace comment ends, or where the next game starts if it never does.

use std::ops::Range;

use memchr::{memchr3_iter, memmem};

use super::{LOOKAHEAD, prose, tag};
use crate::pgn::GameResult;
use crate::text::{head, is_blank};

/// A comment still open after this much text may be taken for one that never closes.
const LONG_COMMENT: usize = 1 << 20;

pub enum Ending {
    /// The offset of the closing brace.
    Closed(usize),
    /// The offset of the next game, or of the end of the text.
    LeftOpen(usize),
}

pub fn ending(text: &str, open: usize, in_game: bool, is_last: bool) -> Ending {
    let game_without_tags = |from: usize, to: usize| find_game_without_tags(text, from, to, in_game);
    let mut searched = open;
    let mut depth = 0;
    for at in memchr3_iter(b'}', b'{', b'[', &text.as_bytes()[open + 1..]).map(|at| open + 1 + at) {
        match text.as_bytes()[at] {
            b'}' if depth > 0 && closes_again(&text[at + 1..]) => depth -= 1,
            b'}' => return Ending::Closed(at),
            b'{' => {
                if let Some(game) = game_without_tags(searched, at) {
                    return Ending::LeftOpen(game);
                }
                (searched, depth) = (at, depth + 1);
            }
            _ if could_start_game(text, at) => {
                return match close_of_quotation(&text[at..]) {
                    Some(length) => Ending::Closed(at + length),
                    None => Ending::LeftOpen(game_without_tags(searched, at).unwrap_or(at)),
                };
            }
            _ => {}
        }
    }
    let is_hopeless = is_last || text.len() - open > LONG_COMMENT;
    Ending::LeftOpen(is_hopeless.then(|| game_without_tags(searched, text.len())).flatten().unwrap_or(text.len()))
}

/// Comments do not nest by the standard, but programs put scores in braces within them. That shows by a closing brace
/// that nothing else accounts for.
fn closes_again(text: &str) -> bool {
    let text = head(text, LOOKAHEAD / 2);
    let mut depth = 0;
    let text = text.split_once("\n[").map_or(text, |(game, _)| game);
    text.lines().flat_map(|line| line.split(';').take(1)).flat_map(str::bytes).any(|byte| {
        depth += i32::from(byte == b'{') - i32::from(byte == b'}');
        depth < 0
    })
}

/// The last place in the range where a game starts whatever came before: a tag after a result and an empty line,
/// which no comment can be quoting.
pub fn last_boundary(text: &str, range: Range<usize>) -> Option<usize> {
    let tags = memmem::rfind_iter(text.as_bytes().get(range.clone())?, "\n[").map(|at| range.start + at + 1);
    tags.take(4096).find(|&at| {
        let before = text[range.start..at].trim_end();
        let line = before.rsplit('\n').next().unwrap_or_default();
        let ends_game = GameResult::from_text(line.rsplit(is_blank).next().unwrap_or_default()).is_some();
        let is_apart = text[range.start + before.len()..at].matches('\n').nth(1).is_some();
        ends_game
            && is_apart
            && !line.contains([';', '"'])
            && !line.starts_with('%')
            && tag::starts(&text[at..])
            && close_of_quotation(&text[at..]).is_none()
    })
}

fn could_start_game(text: &str, at: usize) -> bool {
    let starts_line = || text[..at].trim_end_matches(|c| c != '\n' && is_blank(c)).ends_with('\n');
    let rest = &text[at..];
    !rest.starts_with("[%") && (rest.starts_with("[Event \"") || starts_line() && tag::starts(rest))
}

/// A comment may quote tags. Then its closing brace comes soon, and is not accounted for by a later game.
fn close_of_quotation(text: &str) -> Option<usize> {
    let text = head(text, LOOKAHEAD / 2);
    let brace = text.find(['{', '}']).filter(|&at| text.as_bytes()[at] == b'}')?;
    let line_start = text[..brace].rfind('\n').map_or(0, |at| at + 1);
    let line = &text[line_start..];
    let in_tag = line.starts_with('[') && tag::read(line).is_some_and(|tag| line_start + tag.length > brace);
    let in_line_comment = line.starts_with(['%', ';']) || text[line_start..brace].contains(" ; ");
    (!in_tag && !in_line_comment).then_some(brace)
}

/// A line that starts a first move; inside a game, only after that game's result.
fn find_game_without_tags(text: &str, from: usize, to: usize, in_game: bool) -> Option<usize> {
    memmem::find_iter(&text.as_bytes()[from..to], "\n1.").map(|at| from + at + 1).find(|&at| {
        let last_word = text[from..at].trim_end().rsplit(is_blank).next().unwrap_or_default();
        (!in_game || GameResult::from_text(last_word).is_some()) && prose::is_movetext(&text[at..])
    })
}
