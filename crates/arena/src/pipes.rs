//! Lines to and from another program.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use gambol_engine::MAX_LINE;

use crate::Fault;

/// How long a program has to end by itself.
const FAREWELL: Duration = Duration::from_millis(200);

/// The program is ended when this is dropped.
#[derive(Debug)]
pub struct Pipes {
    child: Child,
    lines: Receiver<String>,
}

impl Pipes {
    /// `command` is a file's name, or words as a shell would split them.
    pub fn open(command: &str) -> Result<Self, Fault> {
        let failed = |cause: &dyn std::fmt::Display| Fault::Setup(format!("cannot start `{command}`: {cause}"));
        let words = if std::path::Path::new(command).is_file() {
            Some(vec![command.to_owned()])
        } else {
            shlex::split(command)
        };
        let words = words.filter(|words| !words.is_empty()).ok_or_else(|| failed(&"it is no command"))?;
        let mut program = Command::new(&words[0]);
        program.args(&words[1..]).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
        let (sender, lines) = mpsc::sync_channel(1024);
        let mut pipes = Self { child: program.spawn().map_err(|error| failed(&error))?, lines };
        let mut output = BufReader::new(pipes.child.stdout.take().ok_or(Fault::Crash)?);
        let read = move || {
            let mut line = Vec::new();
            while output.by_ref().take(MAX_LINE as u64).read_until(b'\n', &mut line).is_ok_and(|length| length > 0)
                && sender.send(String::from_utf8_lossy(&line).trim().to_owned()).is_ok()
            {
                line.clear();
            }
        };
        thread::Builder::new().spawn(read).map_err(|error| failed(&error))?;
        Ok(pipes)
    }

    pub fn send(&mut self, lines: &str) -> Result<(), Fault> {
        let input = self.child.stdin.as_mut().ok_or(Fault::Crash)?;
        input.write_all(format!("{lines}\n").as_bytes()).map_err(|_| Fault::Crash)
    }

    /// Shows `look` each line until it finds something.
    pub fn find<T>(&self, patience: Duration, mut look: impl FnMut(&str) -> Option<T>) -> Result<T, Fault> {
        let started = Instant::now();
        loop {
            match self.lines.recv_timeout(patience.checked_sub(started.elapsed()).ok_or(Fault::Hang)?) {
                Ok(line) if let Some(found) = look(&line) => return Ok(found),
                Ok(_) => {}
                Err(RecvTimeoutError::Timeout) => return Err(Fault::Hang),
                Err(RecvTimeoutError::Disconnected) => return Err(Fault::Crash),
            }
        }
    }
}

impl Drop for Pipes {
    fn drop(&mut self) {
        let _ = (self.send("quit"), self.find(FAREWELL, |_| None::<()>), self.child.kill(), self.child.wait());
    }
}
