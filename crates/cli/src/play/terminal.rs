//! Line editing on a terminal, on a thread of its own so that the engine can speak meanwhile.

use std::sync::mpsc::{self, Sender};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;

use rustyline::completion::Completer;
use rustyline::error::ReadlineError;
use rustyline::history::FileHistory;
use rustyline::{CompletionType, Config, Editor, ExternalPrinter};

use crate::storage;

pub enum Signal {
    Line(String),
    Interrupt,
    EndOfInput,
    /// The session has something to say.
    Wake,
}

struct Completions(Offer);

impl Completer for Completions {
    type Candidate = String;

    fn complete(&self, line: &str, at: usize, _: &rustyline::Context<'_>) -> rustyline::Result<(usize, Vec<String>)> {
        let typed = &line[..at];
        let word = typed.rfind(' ').map_or(0, |space| space + 1);
        let matches =
            |start: &str| if typed.starts_with(':') { start.eq_ignore_ascii_case(typed) } else { start == typed };
        let offer = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let fitting = offer.iter().filter(|known| known.get(..at).is_some_and(matches) && !known[word..].contains(' '));
        Ok((word, fitting.map(|known| known[word..].to_owned()).collect()))
    }
}

impl rustyline::hint::Hinter for Completions {
    type Hint = String;
}
impl rustyline::highlight::Highlighter for Completions {}
impl rustyline::validate::Validator for Completions {}
impl rustyline::Helper for Completions {}

/// The lines that may be typed now.
pub type Offer = Arc<Mutex<Vec<String>>>;

/// The editor prompts only when told to, so that the program never ends with the terminal in raw mode.
pub struct Prompt(Sender<()>);

impl Prompt {
    pub fn start(signals: Sender<Signal>, offer: Offer) -> anyhow::Result<(Self, Box<dyn ExternalPrinter + Send>)> {
        let config = Config::builder().completion_type(CompletionType::List).auto_add_history(true).build();
        let mut editor = Editor::<Completions, FileHistory>::with_config(config)?;
        editor.set_helper(Some(Completions(offer)));
        let history = storage::data_file("history").unwrap_or_default();
        // A game needs no history.
        let _ = editor.load_history(&history);
        let printer = editor.create_external_printer()?;
        let (requests, inbox) = mpsc::channel();
        thread::Builder::new().name("input".into()).spawn(move || {
            for () in inbox {
                let signal = match editor.readline("> ") {
                    Ok(line) => Signal::Line(line),
                    Err(ReadlineError::Interrupted) => Signal::Interrupt,
                    Err(_) => Signal::EndOfInput,
                };
                let _ = editor.append_history(&history);
                let _ = signals.send(signal);
            }
        })?;
        Ok((Self(requests), Box::new(printer)))
    }

    pub fn show(&self) {
        let _ = self.0.send(());
    }
}
