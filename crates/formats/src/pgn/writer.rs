//! PGN's export format.

use std::fmt::{self, Write};

use gambol_board::{Color, Letters, Move, Notation, Position};

use super::{Game, Line};
use crate::text::{is_blank, on_one_line, words};

const LINE_WIDTH: usize = 79;
/// A comment up to this long stays on one line, where scripts find an engine's `{+0.35/12 0.123s}`.
const SHORT_COMMENT: usize = 40;

impl fmt::Display for Game {
    /// A line of moves is written up to its first illegal move, if one has been put in the tree, and a comment says so.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write(f, Letters::English)
    }
}

impl Game {
    /// The game as it displays, with another language's piece letters.
    pub fn in_letters(&self, letters: Letters) -> impl fmt::Display {
        fmt::from_fn(move |f| self.write(f, letters))
    }

    fn write(&self, f: &mut fmt::Formatter<'_>, letters: Letters) -> fmt::Result {
        for (name, value) in self.tags() {
            if value.contains(['\\', '"']) {
                writeln!(f, "[{name} \"{}\"]", value.replace('\\', "\\\\").replace('"', "\\\""))?;
            } else {
                writeln!(f, "[{name} \"{value}\"]")?;
            }
        }
        let mut movetext = Movetext { notation: Notation::San(letters), ..Movetext::default() };
        movetext.line(&self.main_line, self.start().clone());
        movetext.comments(&self.main_line.afterword);
        movetext.word(self.result().as_str());
        movetext.place_word();
        write!(f, "\n{}\n\n", movetext.text)
    }
}

/// Adds a [remark](super::Entry::Remark) to a text, for a place between games. It becomes lines that start with `;`,
/// because other programs take braces there for a game.
pub fn write_remark(remark: &str, text: &mut String) {
    for line in remark.lines().map(on_one_line) {
        let line = line.trim_matches(is_blank);
        if !line.is_empty() {
            let _ = writeln!(text, "; {line}");
        }
    }
}

/// Text filled into lines. The latest word is held back, as a parenthesis may yet be joined to it.
#[derive(Default)]
struct Movetext {
    notation: Notation,
    text: String,
    column: usize,
    word: String,
    joins_next: bool,
}

impl Movetext {
    fn line(&mut self, line: &Line, mut position: Position) {
        self.comments(&line.introduction);
        let mut needs_number = true;
        for node in &line.nodes {
            let passed =
                (node.mv == Move::NULL).then(|| position.clone()).and_then(|mut next| next.pass().ok().map(|()| next));
            if passed.is_none() && !position.is_legal(node.mv) {
                return self.comment(&format!("{} is illegal here", node.mv));
            }
            self.numbered_move(&position, node.mv, needs_number);
            node.glyphs.iter().for_each(|glyph| self.word(&glyph.to_string()));
            self.comments(&node.comments);
            for variation in &node.variations {
                self.word("(");
                self.joins_next = true;
                self.line(variation, position.clone());
                self.joins_next = true;
                self.word(")");
                self.comments(&variation.afterword);
            }
            needs_number = !node.comments.is_empty() || !node.variations.is_empty();
            match passed {
                Some(next) => position = next,
                None => position.play_unchecked(node.mv),
            }
        }
    }

    /// A number stays on the line of its move.
    fn numbered_move(&mut self, position: &Position, mv: Move, needs_number: bool) {
        self.word("");
        let is_white = position.side_to_move() == Color::White;
        if is_white || needs_number {
            let _ = write!(self.word, "{}", position.move_number());
            self.word.push_str(if is_white { ". " } else { "... " });
        }
        self.word.push_str(&position.write_move(mv, self.notation));
    }

    fn comments(&mut self, comments: &[String]) {
        for comment in comments {
            self.comment(comment);
        }
    }

    fn comment(&mut self, comment: &str) {
        let comment = &on_one_line(comment);
        if comment.contains('}') || comment.contains("[Event") {
            // Braces cannot hold the first, and would seem left open with the second.
            self.word(&words(comment).fold(";".to_owned(), |line, word| line + " " + word));
            self.place_word();
            self.text.push('\n');
            self.column = 0;
            return;
        }
        let is_short = words(comment).map(|word| word.len() + 1).sum::<usize>() <= SHORT_COMMENT;
        let mut words = words(comment);
        let Some(first) = words.next() else { return };
        self.word(&format!("{{{first}"));
        let mut has_command = first.contains("[%");
        for word in words {
            // At the start of a line these would look like an escape, a tag or a new game.
            let could_mislead = word.starts_with(['%', '[']) || word.starts_with("1.");
            let ends_command = word.ends_with(']') && has_command && !self.word.ends_with(']');
            if is_short || ends_command || could_mislead && !(word.starts_with("[%") && self.word.ends_with(']')) {
                self.word.extend([" ", word]);
            } else {
                self.word(word);
                has_command = false;
            }
            has_command |= word.contains("[%");
        }
        self.word.push('}');
    }

    fn word(&mut self, word: &str) {
        if !std::mem::take(&mut self.joins_next) {
            self.place_word();
        }
        self.word.push_str(word);
    }

    fn place_word(&mut self) {
        let width = if self.word.is_ascii() { self.word.len() } else { self.word.chars().count() };
        if self.column > 0 && width > 0 {
            let fits = self.column + 1 + width <= LINE_WIDTH;
            self.text.push(if fits { ' ' } else { '\n' });
            self.column = if fits { self.column + 1 } else { 0 };
        }
        self.column += width;
        self.text.push_str(&self.word);
        self.word.clear();
    }
}
