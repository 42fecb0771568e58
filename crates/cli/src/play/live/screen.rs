//! Laying the live screen out. In a small window the prompt has the first claim, and then the board.

use std::fmt::Write;

use gambol_board::{Color, Game, Move, Piece};
use gambol_engine::text::printable;
use ratatui::Frame;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::style::{self, Style, Stylize};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, Borders, Paragraph, Wrap};

use super::Console;
use crate::play::board::{Board, Cell};
use crate::play::game::Table;
use crate::play::options::BOARD_SIZE;

const LEAST_MESSAGE_LINES: u16 = 4;
const LEAST_PANEL_WIDTH: u16 = 26;

/// The width and height of a board whose squares are so many lines high.
const fn extent(size: u16) -> (u16, u16) {
    (3 + 8 * (2 * size + 1), 8 * size + 1)
}

pub fn draw(frame: &mut Frame, table: &Table, console: &mut Console) {
    let [body, prompt] = Layout::vertical([Fill(1), Length(1)]).areas(frame.area());
    let fits = |&size: &u16| {
        extent(size).0 + LEAST_PANEL_WIDTH <= body.width && extent(size).1 + LEAST_MESSAGE_LINES <= body.height
    };
    let size = (1..=table.options.get(BOARD_SIZE)).rfind(fits).unwrap_or(1);
    let mut notes = Vec::new();
    notes.extend(table.hidden_clocks());
    if table.view.is_some() {
        notes.push(table.caption());
    }
    notes.extend(table.analyst.opinion().map(str::to_owned));
    let [top, notes_area, messages] =
        Layout::vertical([Length(extent(size).1), Length(notes.len() as u16), Fill(1)]).areas(body);
    let [left, panel] = Layout::horizontal([Length(extent(size).0), Fill(1)]).spacing(2).areas(top);

    let board = table.board();
    let lines = board.lines(size.into()).into_iter().map(|cells| cells.into_iter().map(span).collect::<Line>());
    frame.render_widget(Paragraph::new(lines.collect::<Vec<_>>()), left);
    draw_panel(frame, panel, table, &board);
    frame.render_widget(Paragraph::new(notes.join("\n")).bold(), notes_area);
    draw_messages(frame, messages, console);

    let input = &console.editor.input;
    let hidden = input.visual_scroll(prompt.width.saturating_sub(3).into());
    frame.render_widget(Paragraph::new(format!("> {}", printable(input.value()))).scroll((0, hidden as u16)), prompt);
    frame.set_cursor_position(((2 + input.visual_cursor()).saturating_sub(hidden) as u16, prompt.y));
}

fn span((text, colors): Cell) -> Span<'static> {
    let paint = |[ground, ink]: [u8; 2]| Style::new().bg(style::Color::Indexed(ground)).fg(style::Color::Indexed(ink));
    Span::styled(text, colors.map(paint).unwrap_or_default())
}

/// Each player with their clock and captures, and the moves between them.
fn draw_panel(frame: &mut Frame, area: Rect, table: &Table, board: &Board) {
    let [top, middle, bottom] = Layout::vertical([Length(2), Fill(1), Length(2)]).areas(area);
    for (side, area) in [(!board.viewer, top), (board.viewer, bottom)] {
        let mut player = board.player(side);
        if table.engine_sides().contains(side)
            && let Some(rating) = board.session.and_then(|session| session.rating(side))
        {
            let _ = write!(player, "  (about {rating})");
        }
        let captures: String = captured(board.game, !side).into_iter().map(|piece| board.symbol(piece)).collect();
        frame.render_widget(Paragraph::new(vec![player.bold().into(), Line::from(captures)]), area);
    }
    let (rows, current) = move_rows(table);
    let first = (current + 1).saturating_sub(middle.height.into());
    frame.render_widget(Paragraph::new(rows.into_iter().skip(first).collect::<Vec<_>>()), middle);
}

/// The pieces that a side has lost, the greatest first.
fn captured(game: &Game, side: Color) -> Vec<Piece> {
    let captures = game.replay().filter(|(position, mv)| position.side_to_move() != side && *mv != Move::NULL);
    let mut lost: Vec<_> = captures.filter_map(|(position, mv)| position.captured_kind(mv)).collect();
    lost.sort_by_key(|kind| std::cmp::Reverse(kind.index()));
    lost.into_iter().map(|kind| Piece::new(side, kind)).collect()
}

/// A row for each move of the game, and the number of the row that the board is at.
fn move_rows(table: &Table) -> (Vec<Line<'static>>, usize) {
    let game = table.whole();
    let verdicts = table.analyst.verdicts(game);
    let mut rows = Vec::<Line>::new();
    let mut current = 0;
    rows.extend(table.view.as_ref().and_then(|view| view.title.as_deref()).map(|title| Line::from(printable(title))));
    for (ply, (position, mv)) in game.replay().enumerate() {
        if position.side_to_move() == Color::White || ply == 0 {
            let gap = if position.side_to_move() == Color::White { "" } else { "...       " };
            rows.push(Line::from(format!("{:3}. {gap}", position.move_number())));
        }
        let mark = verdicts.get(ply).and_then(|verdict| verdict.mistake).map_or("", |mistake| mistake.symbol());
        let text = table.write(&position, mv) + mark;
        let is_current = ply + 1 == table.shown().moves().len();
        let padding = " ".repeat(10_usize.saturating_sub(text.chars().count()).max(1));
        if let Some(row) = rows.last_mut() {
            row.spans.extend([if is_current { text.reversed() } else { text.into() }, padding.into()]);
        }
        if is_current {
            current = rows.len() - 1;
        }
    }
    (rows, current)
}

fn draw_messages(frame: &mut Frame, area: Rect, console: &mut Console) {
    let frame_line = Block::new().borders(Borders::TOP).border_style(Style::new().dim());
    let inner = frame_line.inner(area);
    let recent = &console.messages[console.messages.len().saturating_sub(usize::from(inner.height) + console.scroll)..];
    let text = Paragraph::new(recent.join("\n")).wrap(Wrap { trim: false });
    let above = text.line_count(inner.width).saturating_sub(inner.height.into());
    console.scroll = console.scroll.min(above);
    let is_cut = above > console.scroll || recent.len() < console.messages.len();
    frame.render_widget(frame_line.title(if is_cut { "Page Up shows more " } else { "" }), area);
    frame.render_widget(text.scroll(((above - console.scroll) as u16, 0)), inner);
}
