//! The game as lines that scroll. The line editor has a thread of its own, so that the engine can speak meanwhile.

use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;
use std::time::Duration;

use rustyline::completion::Completer;
use rustyline::error::ReadlineError;
use rustyline::history::FileHistory;
use rustyline::{CompletionType, Config, Editor, ExternalPrinter};

use super::game::Table;
use super::{obey_pipe, words, write_out};
use crate::settings;

pub fn converse(table: &mut Table) -> anyhow::Result<()> {
    let (sender, signals) = mpsc::channel();
    let offer = Offer::default();
    let waker = sender.clone();
    table.session.set_waker(move || drop(waker.send(Signal::Wake)));
    // A terminal too simple for line editing is read like a pipe.
    let Ok((prompt, mut printer)) = Prompt::start(sender, offer.clone()) else { return obey_pipe(table) };
    let mut is_prompting = false;
    loop {
        let is_more = table.step(false);
        let output = table.take_output();
        if !output.is_empty() {
            if is_prompting { printer.print(output)? } else { write_out(&output)? }
        }
        *offer.lock().unwrap_or_else(PoisonError::into_inner) = table.completions();
        if !is_prompting {
            is_prompting = true;
            prompt.show();
        }
        let patience = if is_more { Some(Duration::ZERO) } else { patience(table) };
        let line = match patience.map_or_else(|| Ok(signals.recv()?), |time| signals.recv_timeout(time)) {
            Ok(Signal::Wake) | Err(RecvTimeoutError::Timeout) => continue,
            Ok(Signal::Line(line)) => line,
            Ok(Signal::Interrupt) if table.is_thinking_alone() => ":now".to_owned(),
            Ok(Signal::Interrupt | Signal::EndOfInput) | Err(RecvTimeoutError::Disconnected) => return Ok(()),
        };
        is_prompting = false;
        if table.obey(&line).is_break() {
            return Ok(());
        }
    }
}

/// How long to wait for a signal. A review that ends and a flag that falls send none.
fn patience(table: &Table) -> Option<Duration> {
    let review = table.analyst.is_reviewing().then_some(Duration::from_millis(100));
    let flag = if table.is_at_cap() { None } else { table.session.time_to_flag() };
    review.into_iter().chain(flag).min()
}

enum Signal {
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
        Ok(words::complete(&line[..at], &self.0.lock().unwrap_or_else(PoisonError::into_inner)))
    }
}

impl rustyline::hint::Hinter for Completions {
    type Hint = String;
}
impl rustyline::highlight::Highlighter for Completions {}
impl rustyline::validate::Validator for Completions {}
impl rustyline::Helper for Completions {}

/// The lines that may be typed now.
type Offer = Arc<Mutex<Vec<String>>>;

/// The editor prompts only when told to, so that the program never ends with the terminal in raw mode.
struct Prompt(Sender<()>);

impl Prompt {
    fn start(signals: Sender<Signal>, offer: Offer) -> anyhow::Result<(Self, Box<dyn ExternalPrinter + Send>)> {
        let config = Config::builder().completion_type(CompletionType::List).auto_add_history(true).build();
        let mut editor = Editor::<Completions, FileHistory>::with_config(config)?;
        editor.set_helper(Some(Completions(offer)));
        let history = settings::files().data_file("history").unwrap_or_default();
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

    fn show(&self) {
        let _ = self.0.send(());
    }
}
