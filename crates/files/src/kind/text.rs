//! The kinds of text.

use std::io;

use gambol_board::Position;
use gambol_formats::pgn::looks_like_pgn;
use gambol_formats::read_text;

use super::FileKind;

pub(super) fn kind_of(start: &[u8], is_named_pgn: bool) -> io::Result<Option<FileKind>> {
    let text = read_text(start)?;
    let mut lines = text.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with(['#', ';']));
    let first = lines.next().unwrap_or_default();
    let is_prose = !text.trim().is_empty() && !text.contains(|c| matches!(c, '\0'..='\u{8}'));

    Ok(if let Some(kind) = FileKind::marked(first.as_bytes()).or_else(|| markup(&text)) {
        Some(kind)
    } else if is_saved_game(&text) {
        Some(FileKind::SavedGame)
    } else if is_log_line(first) {
        Some(FileKind::Log)
    } else if starts_with_position(first) {
        Some(if lines.next().is_some_and(is_book_move) { FileKind::Book } else { FileKind::Positions })
    } else if looks_like_pgn(start) || (is_named_pgn && is_prose) {
        Some(FileKind::Games)
    } else {
        None
    })
}

/// By the first element, after any XML declaration and comments.
fn markup(text: &str) -> Option<FileKind> {
    let mut rest = text.trim_start();
    while rest.starts_with("<?") || rest.starts_with("<!--") {
        let end = if rest.starts_with("<?") { "?>" } else { "-->" };
        rest = rest.split_once(end)?.1.trim_start();
    }
    let starts = |word: &str| rest.get(..word.len()).is_some_and(|start| start.eq_ignore_ascii_case(word));
    if starts("<svg") || starts("<!DOCTYPE svg") {
        Some(FileKind::Picture)
    } else if starts("<html") || starts("<!DOCTYPE html") {
        Some(FileKind::Page)
    } else {
        None
    }
}

fn is_saved_game(text: &str) -> bool {
    let count = |tag| text.lines().filter(|line| line.starts_with(tag)).count();
    count("[GambolEngine ") == 1 && count("[Event ") == 1
}

/// The process, the seconds, and the direction of the line.
fn is_log_line(line: &str) -> bool {
    let words: Vec<_> = line.split(' ').take(3).collect();
    matches!(words[..], [process, seconds, "<" | ">"] if process.parse::<u32>().is_ok() && seconds.parse::<f64>().is_ok())
}

fn starts_with_position(line: &str) -> bool {
    line.split_whitespace().take(2).collect::<Vec<_>>().join(" ").parse::<Position>().is_ok()
}

/// A move and its five counts.
fn is_book_move(line: &str) -> bool {
    let counts: Vec<_> = line.split_whitespace().skip(1).collect();
    counts.len() == 5 && counts.iter().all(|count| count.parse::<u32>().is_ok())
}
