//! Drawing the board.

use std::fmt::Write;
use std::time::Duration;

use gambol_board::{Color, Move, Piece, Square, SquareSet};
use gambol_engine::Session;
use gambol_engine::options::Options;

use super::options::{BOARD_SIZE, CHECK_COLOR, LAST_MOVE_COLOR, PIECE_COLORS, SQUARE_COLORS, STYLE};

pub struct Board<'a> {
    pub session: &'a Session,
    pub options: &'a Options,
    /// The side at the bottom.
    pub viewer: Color,
    /// Whether the output takes colours.
    pub has_color: bool,
}

impl Board<'_> {
    pub fn draw(&self) -> String {
        let size = self.options[BOARD_SIZE].number() as usize;
        let turned = |line: u8| if self.viewer == Color::White { line } else { 7 - line };
        let mut text = String::new();
        for row in (0..8).rev() {
            for is_middle in (0..size).map(|line| line == size / 2) {
                let _ = write!(text, "\n{:^3}", if is_middle { (turned(row) + 1).to_string() } else { String::new() });
                let squares = (0..8).filter_map(|column| Square::new(turned(column), turned(row)));
                text.extend(squares.map(|square| self.cell(square, is_middle, size)));
                if is_middle && (row == 0 || row == 7) {
                    text.push_str(&self.player(if row == 0 { self.viewer } else { !self.viewer }));
                }
            }
        }
        let files = (0..8).map(|column| format!("{:^1$}", char::from(b'a' + turned(column)), 2 * size + 1));
        text + "\n   " + files.collect::<String>().trim_end() + "\n"
    }

    /// One line of a square. Without colours, brackets mark the last move and exclamation marks a check.
    fn cell(&self, square: Square, shows_piece: bool, size: usize) -> String {
        let (game, style) = (self.session.game(), self.options[STYLE].text());
        let (position, last) = (game.position(), game.moves().next_back().filter(|&mv| mv != Move::NULL));
        let is_moved = last.is_some_and(|mv| [mv.from(), mv.landing()].contains(&square));
        let is_checked = position.is_check() && square == position.king(position.side_to_move());
        let (piece, width) = (position.piece_at(square).filter(|_| shows_piece), 2 * size + 1);
        if style == "plain" || style == "auto" && !self.has_color {
            let letter = piece.map_or('.', Piece::letter);
            let marked = match (shows_piece, is_checked, is_moved) {
                (false, ..) => String::new(),
                (_, true, _) => format!("!{letter}!"),
                (_, _, true) => format!("[{letter}]"),
                _ => letter.to_string(),
            };
            return format!("{marked:^width$}");
        }
        let ground = match (is_checked, is_moved) {
            (true, _) => CHECK_COLOR,
            (_, true) => LAST_MOVE_COLOR,
            _ => SQUARE_COLORS[usize::from(SquareSet::DARK.contains(square))],
        };
        // The filled figurines take the ink's colour for both sides.
        let symbol = |piece: Piece| {
            if style == "letters" { piece.letter() } else { Piece::new(Color::Black, piece.kind).figurine() }
        };
        let (ground, ink) =
            (&self.options[ground], &self.options[PIECE_COLORS[piece.map_or(0, |piece| piece.color.index())]]);
        format!("\x1b[48;5;{ground};38;5;{ink}m{:^width$}\x1b[0m", piece.map_or(' ', symbol))
    }

    fn player(&self, side: Color) -> String {
        let position = self.session.game().position();
        let clock = self.session.clock().remaining(side).map(|time| format!("  {}", reading(time))).unwrap_or_default();
        let state = match (position.side_to_move() == side && self.session.ending().is_none(), position.is_check()) {
            (true, true) => "  to move, in check",
            (true, false) => "  to move",
            (false, _) => "",
        };
        format!("   {side}{clock}{state}")
    }
}

fn reading(time: Duration) -> String {
    match time.as_secs() {
        seconds @ ..20 => format!("0:{seconds:02}.{}", time.subsec_millis() / 100),
        seconds @ ..3600 => format!("{}:{:02}", seconds / 60, seconds % 60),
        seconds => format!("{}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60),
    }
}
