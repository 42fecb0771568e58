//! How an engine's program is started.

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use super::Process;
use crate::Fault;

/// The language that an engine speaks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Protocol {
    /// The Universal Chess Interface.
    Uci,
    /// XBoard's Chess Engine Communication Protocol, version 1 or 2.
    Cecp,
}

/// One of an engine's standard streams.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stream {
    /// What it is told.
    Input,
    /// What it says.
    Output,
    /// Its standard error.
    Error,
}

pub(super) type Log = Arc<dyn Fn(Stream, &str) + Send + Sync>;

/// How to start a [`Process`].
///
/// ```no_run
/// use gambol_arena::{Launch, Protocol};
///
/// let engine = Launch::new(Protocol::Cecp, "fairymax").log(|stream, line| eprintln!("{stream:?}: {line}")).start()?;
/// # Ok::<(), gambol_arena::Fault>(())
/// ```
#[derive(Clone)]
#[must_use]
pub struct Launch {
    pub(super) protocol: Protocol,
    pub(super) command: String,
    pub(super) folder: Option<PathBuf>,
    pub(super) start_time: Duration,
    pub(super) is_lenient: bool,
    pub(super) log: Option<Log>,
}

impl Launch {
    /// `command` is a file's name, or a program and its arguments. Quotes keep a word with spaces together, and
    /// the backslashes of a Windows path stay.
    pub fn new(protocol: Protocol, command: &str) -> Self {
        Self {
            protocol,
            command: command.to_owned(),
            folder: None,
            start_time: Duration::from_secs(10),
            is_lenient: false,
            log: None,
        }
    }

    /// The engine's working folder. The program itself is still looked for from the present one.
    pub fn folder(self, folder: impl Into<PathBuf>) -> Self {
        Self { folder: Some(folder.into()), ..self }
    }

    /// How long it may take to introduce itself: ten seconds unless this is called. CECP's `done=0` gives it an hour.
    pub fn start_time(self, start_time: Duration) -> Self {
        Self { start_time, ..self }
    }

    /// Whether it may go on after it has seemed to complain of an option, or has overrun a limit of nodes or depth.
    pub fn lenient(self, is_lenient: bool) -> Self {
        Self { is_lenient, ..self }
    }

    /// Shows `log` every line of the three streams, from several threads.
    pub fn log(self, log: impl Fn(Stream, &str) + Send + Sync + 'static) -> Self {
        Self { log: Some(Arc::new(log)), ..self }
    }

    /// The program and its arguments; none if a quote is left open.
    pub fn words(&self) -> Vec<String> {
        if Path::new(&self.command).is_file() {
            return vec![self.command.clone()];
        }
        split(&self.command).unwrap_or_default()
    }

    /// Starts the program and reads what it declares.
    ///
    /// # Errors
    /// [`Fault::Setup`], if it cannot be started or does not speak the protocol.
    pub fn start(&self) -> Result<Process, Fault> {
        Process::start(self.clone())
    }
}

impl fmt::Debug for Launch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Launch")
            .field("protocol", &self.protocol)
            .field("command", &self.command)
            .finish_non_exhaustive()
    }
}

/// Unlike a shell, this takes a backslash for an escape only before a space or a quote, and never on Windows.
fn split(command: &str) -> Option<Vec<String>> {
    let mut words = Vec::new();
    let mut word: Option<String> = None;
    let mut open_quote = None;
    let mut characters = command.chars().peekable();
    while let Some(character) = characters.next() {
        match character {
            '\\' if !cfg!(windows) && open_quote != Some('\'') => {
                let escaped = characters.next_if(|next| matches!(next, ' ' | '"' | '\''));
                word.get_or_insert_default().push(escaped.unwrap_or('\\'));
            }
            _ if open_quote == Some(character) => open_quote = None,
            '"' | '\'' if open_quote.is_none() => {
                open_quote = Some(character);
                word.get_or_insert_default();
            }
            _ if character.is_whitespace() && open_quote.is_none() => words.extend(word.take()),
            _ => word.get_or_insert_default().push(character),
        }
    }
    words.extend(word);
    open_quote.is_none().then_some(words)
}

#[test]
fn a_windows_path_keeps_its_backslashes() {
    assert_eq!(split(r"C:\engines\new.exe  -x \\host\nets").unwrap(), [r"C:\engines\new.exe", "-x", r"\\host\nets"]);
    assert_eq!(split(r#""C:\My Engines\a.exe" --name='a b' """#).unwrap(), [r"C:\My Engines\a.exe", "--name=a b", ""]);
    assert_eq!(split("engine 'open"), None);
    #[cfg(unix)]
    assert_eq!(split(r"./my\ engine").unwrap(), ["./my engine"]);
}
