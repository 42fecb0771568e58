//! Telling PGN from other text.

use gambol_board::Position;

use crate::text::{Lines, is_blank, is_quote, words};

/// Whether the start of a file has a line that begins with a tag or with a game's first move.
///
/// ```
/// use gambol_formats::pgn::looks_like_pgn;
///
/// assert!(looks_like_pgn(b"From the club's bulletin:\n1.e4 c5"));
/// assert!(!looks_like_pgn(b"1. Book the hall"));
/// ```
pub fn looks_like_pgn(start: &[u8]) -> bool {
    let mut lines = Lines::new(start);
    while let Some(line) = lines.next() {
        let line = line.map_or("", |(_, line)| line.trim_start_matches(is_blank));
        if starts_with_tag(line) || starts_with_first_move(line) {
            return true;
        }
    }
    false
}

fn starts_with_tag(line: &str) -> bool {
    let Some((name, _)) = line.strip_prefix('[').and_then(|tag| tag.split_once(is_quote)) else { return false };
    let name = name.trim_matches(is_blank);
    !name.is_empty() && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
}

fn starts_with_first_move(line: &str) -> bool {
    let first = line.strip_prefix("1.").and_then(|moves| words(moves).next());
    first.is_some_and(|word| Position::start().parse_move(word).is_ok())
}
