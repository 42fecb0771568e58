//! Lines to and from another program.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::path;
use std::process::{Child, Command, Stdio};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SendError, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

use gambol_engine::MAX_LINE;
use gambol_engine::text::excerpt;

use super::guard::Guard;
use super::{Launch, MOMENT, Stream};
use crate::Fault;

/// How long a program has to end by itself.
const FAREWELL: Duration = Duration::from_millis(500);
/// A program that says more than this unheard has to wait.
const BACKLOG: usize = 1024;
/// The most lines of thinking that are held back.
const BATCH: usize = 64;

/// A line from the program.
#[derive(Debug)]
pub struct Heard {
    pub text: String,
    pub stream: Stream,
    /// When it arrived. Clocks go by this, so that the engine is not charged for the time it takes to get to it.
    pub at: Instant,
}

/// A running program, which is ended when this is dropped.
#[derive(Debug)]
pub struct Pipes {
    child: Child,
    launch: Launch,
    /// `None` marks the end of the output.
    lines: Receiver<Option<Heard>>,
    /// A line that came after the deadline of the last call.
    held: Option<Heard>,
    has_ended: bool,
    is_batching: Arc<AtomicBool>,
    /// The last line that was received.
    last_words: String,
    _guard: Guard,
}

impl Pipes {
    pub fn open(launch: &Launch) -> io::Result<Self> {
        let (mut child, guard) = Guard::spawn(&mut command(launch)?)?;
        let output = child.stdout.take().ok_or(io::ErrorKind::BrokenPipe)?;
        let errors = child.stderr.take().ok_or(io::ErrorKind::BrokenPipe)?;
        let (sender, lines) = mpsc::sync_channel(BACKLOG);
        let pipes = Self {
            child,
            launch: launch.clone(),
            lines,
            held: None,
            has_ended: false,
            is_batching: Arc::default(),
            last_words: String::new(),
            _guard: guard,
        };

        let error_sender = sender.clone();
        let error_lines = read_lines(errors, Stream::Error, launch);
        thread::Builder::new().spawn(move || {
            for line in error_lines {
                // Chatter must not hold the engine up, and the log has it all.
                let _ = error_sender.try_send(Some(line));
            }
        })?;
        let output_lines = read_lines(output, Stream::Output, launch);
        let is_batching = Arc::clone(&pipes.is_batching);
        thread::Builder::new().spawn(move || forward(output_lines, &sender, &is_batching))?;
        Ok(pipes)
    }

    /// Whether UCI's lines of thinking may wait for the next other line. Waking a thread costs more than reading one.
    pub fn set_batching(&self, is_batching: bool) {
        self.is_batching.store(is_batching, Ordering::Relaxed);
    }

    /// Sends one or more lines at once. If the program has ended, the next [`receive`](Self::receive) says so, after
    /// its last words.
    pub fn send(&mut self, lines: &str) {
        if let Some(log) = &self.launch.log {
            lines.lines().for_each(|line| log(Stream::Input, line));
        }
        if let Some(input) = &mut self.child.stdin {
            let _ = input.write_all(format!("{lines}\n").as_bytes());
        }
    }

    /// The next line, if it arrives by the deadline.
    pub fn receive(&mut self, deadline: Instant) -> Result<Option<Heard>, Fault> {
        if self.held.is_none() && !self.has_ended {
            match self.lines.recv_timeout(deadline.saturating_duration_since(Instant::now())) {
                Ok(Some(line)) => self.held = Some(line),
                Ok(None) | Err(RecvTimeoutError::Disconnected) => self.has_ended = true,
                Err(RecvTimeoutError::Timeout) => {}
            }
        }
        if self.has_ended {
            return Err(Fault::Crash);
        }
        let line = self.held.take_if(|line| line.at <= deadline);
        if let Some(line) = &line {
            self.last_words.clone_from(&line.text);
        }
        Ok(line)
    }

    /// A fault in words, with the last thing that the program said, which often tells why.
    pub fn explain(&mut self, fault: &Fault) -> String {
        let deadline = Instant::now() + MOMENT;
        // Standard error may lag behind the end of the output.
        while self.has_ended
            && let Some(left) = deadline.checked_duration_since(Instant::now())
            && let Ok(Some(line)) = self.lines.recv_timeout(left)
        {
            self.last_words = line.text;
        }
        if self.last_words.is_empty() || matches!(fault, Fault::Setup(_)) {
            return fault.to_string();
        }
        format!("{fault}, after saying `{}`", excerpt(&self.last_words))
    }

    /// The next line, which must arrive by the deadline.
    pub fn expect(&mut self, deadline: Instant) -> Result<Heard, Fault> {
        self.receive(deadline)?.ok_or(Fault::Hang)
    }
}

impl Drop for Pipes {
    fn drop(&mut self) {
        self.send("quit");
        self.child.stdin = None;
        let deadline = Instant::now() + FAREWELL;
        while self.expect(deadline).is_ok() {}
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// Passes on the lines in their order, and then the mark of their end.
fn forward(
    lines: impl Iterator<Item = Heard>,
    sender: &SyncSender<Option<Heard>>,
    is_batching: &AtomicBool,
) -> Result<(), SendError<Option<Heard>>> {
    let mut batch = Vec::new();
    for line in lines {
        let may_wait = is_batching.load(Ordering::Relaxed) && line.text.starts_with("info depth ");
        batch.push(line);
        if !may_wait || batch.len() == BATCH {
            batch.drain(..).try_for_each(|line| sender.send(Some(line)))?;
        }
    }
    batch.into_iter().map(Some).chain([None]).try_for_each(|line| sender.send(line))
}

fn command(launch: &Launch) -> io::Result<Command> {
    let words = launch.words();
    let (program, arguments) =
        words.split_first().ok_or_else(|| io::Error::other("it is empty, or has an open quote"))?;
    // Systems differ on whether a relative path starts from the new working folder.
    let mut command = if program.contains(path::is_separator) {
        Command::new(path::absolute(program)?)
    } else {
        Command::new(program)
    };
    if let Some(folder) = &launch.folder {
        if !folder.is_dir() {
            return Err(io::Error::other(format!("{} is no folder", folder.display())));
        }
        command.current_dir(folder);
    }
    command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    Ok(command)
}

fn read_lines<R: Read>(source: R, stream: Stream, launch: &Launch) -> impl Iterator<Item = Heard> + use<R> {
    let log = launch.log.clone();
    let mut source = BufReader::new(source);
    let mut bytes = Vec::new();
    std::iter::from_fn(move || {
        bytes.clear();
        if source.by_ref().take(MAX_LINE as u64).read_until(b'\n', &mut bytes).ok()? == 0 {
            return None;
        }
        let line = Heard { at: Instant::now(), text: String::from_utf8_lossy(&bytes).trim().to_owned(), stream };
        if let Some(log) = &log {
            log(stream, &line.text);
        }
        Some(line)
    })
}
