//! Drawing the board.

use std::fmt::Write;
use std::time::Duration;

use gambol_board::{Color, Game, Move, Piece, Square, SquareSet};
use gambol_engine::Session;
use gambol_engine::options::Options;

use super::options::{
    BLACK_PIECES, BOARD_SIZE, CHECK_SQUARE, DARK_SQUARES, LAST_MOVE_SQUARES, LIGHT_SQUARES, STYLE, Style, WHITE_PIECES,
};

pub struct Board<'a> {
    pub game: &'a Game,
    /// The session, if this is the game that it plays.
    pub session: Option<&'a Session>,
    pub options: &'a Options,
    /// The side at the bottom.
    pub viewer: Color,
    /// Whether the output takes colours.
    pub has_color: bool,
}

/// A stretch of a line, with its ground and ink among the terminal's 256 colours.
pub type Cell = (String, Option<[u8; 2]>);

impl Board<'_> {
    /// As text, with each player beside their first rank.
    pub fn draw(&self) -> String {
        let size = usize::from(self.options.get(BOARD_SIZE));
        let mut text = "\n".to_owned();
        for (number, line) in self.lines(size).into_iter().enumerate() {
            for (cell, colors) in line {
                let _ = match colors {
                    Some([ground, ink]) => write!(text, "\x1b[48;5;{ground};38;5;{ink}m{cell}\x1b[0m"),
                    None => text.write_str(&cell),
                };
            }
            if number == size / 2 {
                let _ = write!(text, "   {}", self.player(!self.viewer));
            } else if number == 7 * size + size / 2 {
                let _ = write!(text, "   {}", self.player(self.viewer));
            }
            text.push('\n');
        }
        text
    }

    /// The ranks with their numbers, each `size` lines high, and then the files' letters.
    pub fn lines(&self, size: usize) -> Vec<Vec<Cell>> {
        let turned = |line: u8| if self.viewer == Color::White { line } else { 7 - line };
        let mut lines = Vec::new();
        for rank in (0..8).rev().map(turned) {
            for is_middle in (0..size).map(|line| line == size / 2) {
                let number = format!("{:^3}", if is_middle { (rank + 1).to_string() } else { String::new() });
                let squares = (0..8).filter_map(|column| Square::new(turned(column), rank));
                let mut line = vec![(number, None)];
                line.extend(squares.map(|square| self.cell(square, is_middle, size)));
                lines.push(line);
            }
        }
        let files = (0..8).map(|column| format!("{:^1$}", char::from(b'a' + turned(column)), 2 * size + 1));
        lines.push(vec![("   ".to_owned() + files.collect::<String>().trim_end(), None)]);
        lines
    }

    /// One line of a square. Without colours, brackets mark the last move and exclamation marks a check.
    fn cell(&self, square: Square, shows_piece: bool, size: usize) -> Cell {
        let position = self.game.position();
        let last = self.game.moves().next_back().filter(|&mv| mv != Move::NULL);
        let is_moved = last.is_some_and(|mv| [mv.from(), mv.landing()].contains(&square));
        let is_checked = position.is_check() && square == position.king(position.side_to_move());
        let piece = if shows_piece { position.piece_at(square) } else { None };
        let width = 2 * size + 1;
        if self.is_plain() {
            let letter = piece.map_or('.', Piece::letter);
            let marked = match (shows_piece, is_checked, is_moved) {
                (false, ..) => String::new(),
                (_, true, _) => format!("!{letter}!"),
                (_, _, true) => format!("[{letter}]"),
                _ => letter.to_string(),
            };
            return (format!("{marked:^width$}"), None);
        }
        let ground = match (is_checked, is_moved) {
            (true, _) => CHECK_SQUARE,
            (_, true) => LAST_MOVE_SQUARES,
            _ if SquareSet::DARK.contains(square) => DARK_SQUARES,
            _ => LIGHT_SQUARES,
        };
        let ink = if piece.is_some_and(|piece| piece.color == Color::Black) { BLACK_PIECES } else { WHITE_PIECES };
        let colors = [ground, ink].map(|key| self.options.get(key));
        (format!("{:^width$}", piece.map_or(' ', |piece| self.symbol(piece))), Some(colors))
    }

    fn is_plain(&self) -> bool {
        let style = self.options.get(STYLE);
        style == Style::Plain || style == Style::Auto && !self.has_color
    }

    /// The filled figurines take the ink's colour for both sides.
    pub fn symbol(&self, piece: Piece) -> char {
        let has_letters = self.is_plain() || self.options.get(STYLE) == Style::Letters;
        if has_letters { piece.letter() } else { Piece::new(Color::Black, piece.kind).figurine() }
    }

    /// A side with its clock, and whether it is to move.
    pub fn player(&self, side: Color) -> String {
        let position = self.game.position();
        let is_over = self.session.is_some_and(|session| session.ending().is_some());
        let clock = self.session.and_then(|session| session.clock().remaining(side));
        let state = match (position.side_to_move() == side && !is_over, position.is_check()) {
            (true, true) => "  to move, in check",
            (true, false) => "  to move",
            (false, _) => "",
        };
        format!("{side}{}{state}", clock.map(|time| format!("  {}", reading(time))).unwrap_or_default())
    }
}

pub fn reading(time: Duration) -> String {
    match time.as_secs() {
        seconds @ ..20 => format!("0:{seconds:02}.{}", time.subsec_millis() / 100),
        seconds @ ..3600 => format!("{}:{:02}", seconds / 60, seconds % 60),
        seconds => format!("{}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60),
    }
}
