//! The game on a screen that stays in place.

mod editor;
mod screen;

use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

use ratatui::crossterm::event::{self, Event, KeyCode, KeyEvent, KeyModifiers};

use self::editor::Editor;
use super::game::Table;

/// Short enough for the clocks' tenths, and for a move to seem prompt.
const FRAME: Duration = Duration::from_millis(40);
const MOST_MESSAGES: usize = 2000;

/// What the screen has besides the game.
#[derive(Default)]
struct Console {
    editor: Editor,
    messages: Vec<String>,
    /// How many lines the messages are scrolled back.
    scroll: usize,
}

pub fn converse(table: &mut Table) -> anyhow::Result<()> {
    // Being told to end must restore the terminal too.
    let is_ended = Arc::new(AtomicBool::new(false));
    for &signal in signal_hook::consts::TERM_SIGNALS {
        signal_hook::flag::register(signal, is_ended.clone())?;
    }
    let mut console = Console::default();
    let outcome = ratatui::try_init().and_then(|mut terminal| {
        while !is_ended.load(Relaxed) {
            let started = Instant::now();
            while started.elapsed() < FRAME && table.step(false) {}
            console.hear(&table.take_output());
            terminal.draw(|frame| screen::draw(frame, table, &mut console))?;
            if event::poll(FRAME.saturating_sub(started.elapsed()))?
                && let Event::Key(key) = event::read()?
                && key.is_press()
                && console.press(key, table).is_break()
            {
                break;
            }
        }
        Ok(())
    });
    ratatui::restore();
    table.is_live = false;
    Ok(outcome?)
}

impl Console {
    fn hear(&mut self, text: &str) {
        self.messages.extend(text.lines().map(str::to_owned));
        self.messages.drain(..self.messages.len().saturating_sub(MOST_MESSAGES));
    }

    fn press(&mut self, key: KeyEvent, table: &mut Table) -> ControlFlow<()> {
        let is_control = key.modifiers.contains(KeyModifiers::CONTROL);
        let is_blank = self.editor.text().is_empty();
        match key.code {
            KeyCode::Char('c') if is_control && table.is_thinking_alone() => return table.obey(":now"),
            KeyCode::Char('c') if is_control => return Break(()),
            KeyCode::Char('d') if is_control && is_blank => return Break(()),
            KeyCode::Left if is_blank => return table.obey(":back"),
            KeyCode::Right if is_blank => return table.obey(":forward"),
            KeyCode::Esc => return table.obey(":game"),
            KeyCode::PageUp => self.scroll += 5,
            KeyCode::PageDown => self.scroll = self.scroll.saturating_sub(5),
            KeyCode::Tab => {
                let choices = self.editor.complete(&table.completions());
                self.hear(&choices.join(" "));
            }
            KeyCode::Enter | KeyCode::Char('j') if is_control || key.code == KeyCode::Enter => {
                let line = self.editor.finish();
                self.scroll = 0;
                table.say(&format!("> {line}"));
                return table.obey(&line);
            }
            _ => self.editor.edit(key),
        }
        Continue(())
    }
}
