//! The line that is being typed, and the earlier ones.

use ratatui::crossterm::event::{Event, KeyCode, KeyEvent};
use tui_input::Input;
use tui_input::backend::crossterm::EventHandler;

use crate::play::words;

#[derive(Default)]
pub struct Editor {
    pub input: Input,
    history: Vec<String>,
    /// How many lines back the arrow keys have gone.
    recalled: usize,
}

impl Editor {
    pub fn text(&self) -> &str {
        self.input.value()
    }

    pub fn edit(&mut self, key: KeyEvent) {
        self.recalled = match key.code {
            KeyCode::Up => self.history.len().min(self.recalled + 1),
            KeyCode::Down => self.recalled.saturating_sub(1),
            _ => {
                self.input.handle_event(&Event::Key(key));
                return;
            }
        };
        self.input = self.history.get(self.history.len() - self.recalled).cloned().unwrap_or_default().into();
    }

    /// Completes the last word if only one fits, and otherwise gives those that do.
    pub fn complete(&mut self, offer: &[String]) -> Vec<String> {
        let (start, mut choices) = words::complete(self.text(), offer);
        if choices.len() == 1 {
            self.input = (self.text()[..start].to_owned() + &choices.remove(0)).into();
        }
        choices
    }

    pub fn finish(&mut self) -> String {
        let line = self.input.value_and_reset();
        self.history.extend((!line.is_empty()).then(|| line.clone()));
        self.recalled = 0;
        line
    }
}
