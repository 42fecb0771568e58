//! The binary as users run it, each test in a home folder of its own.

mod arena;
mod cecp;
mod collections;
mod configuration;
#[cfg(unix)]
mod faults;
mod limits;
mod networks;
#[cfg(target_os = "linux")]
mod page;
mod play;
mod samples;
mod saves;
#[cfg(target_os = "linux")]
mod screen;
mod searches;
mod settings;
mod tools;
mod uci;

use std::ffi::OsStr;
use std::fs;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

const GAMBOL: &str = env!("CARGO_BIN_EXE_gambol");
const MATE_IN_ONE: &str = "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1";

/// Only a program that will never answer takes this long.
const PATIENCE: Duration = Duration::from_mins(1);

struct Home(tempfile::TempDir);

struct Run {
    out: String,
    errors: String,
    status: Option<i32>,
}

impl Run {
    fn of(command: &mut Command, mut input: impl Read + Send + 'static) -> Self {
        let mut child = command.spawn().unwrap();
        let mut stdin = child.stdin.take().unwrap();
        // The program need not read all of it.
        std::thread::spawn(move || io::copy(&mut input, &mut stdin));
        let output = child.wait_with_output().unwrap();
        let [out, errors] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        assert!(!errors.contains("panicked"), "{errors}");
        Self { out, errors, status: output.status.code() }
    }

    #[track_caller]
    fn shows(&self, parts: &[&str]) -> &Self {
        let mut rest = &self.out[..];
        for part in parts {
            rest = rest.split_once(part).unwrap_or_else(|| panic!("no {part:?} in:\n{}{}", self.out, self.errors)).1;
        }
        self
    }
}

impl Home {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> &Self {
        fs::write(self.path(name), contents).unwrap();
        self
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// Arguments are split at spaces, and `~` stands for a space within one.
    fn command(&self, program: impl AsRef<OsStr>, arguments: &str) -> Command {
        let mut command = Command::new(program);
        command
            .args(arguments.split_whitespace().map(|argument| argument.replace('~', " ")))
            .current_dir(self.0.path());
        command.envs(["HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME"].map(|name| (name, self.0.path())));
        command.env_remove("CLICOLOR_FORCE").stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    fn run(&self, arguments: &str, input: &str) -> Run {
        Run::of(&mut self.command(GAMBOL, arguments), io::Cursor::new(input.to_owned()))
    }

    fn talk(&self, arguments: &str) -> Talk {
        let mut child = self.command(GAMBOL, arguments).spawn().unwrap();
        let (output, (sender, lines)) = (BufReader::new(child.stdout.take().unwrap()), mpsc::channel());
        std::thread::spawn(move || output.lines().map_while(Result::ok).try_for_each(|line| sender.send(line)));
        Talk { child, lines }
    }
}

/// A running program, which is killed when this is dropped.
struct Talk {
    child: Child,
    lines: Receiver<String>,
}

impl Talk {
    fn say(&self, lines: &str) {
        writeln!(self.child.stdin.as_ref().unwrap(), "{lines}").unwrap();
    }

    /// Sends lines, and gives all that comes back up to and with the first line that starts with `until`.
    #[track_caller]
    fn ask(&mut self, lines: &str, until: &str) -> Run {
        self.say(lines);

        let mut out = String::new();
        while !out.lines().next_back().is_some_and(|line| line.starts_with(until)) {
            out += &(self.lines.recv_timeout(PATIENCE).unwrap_or_else(|_| panic!("no {until:?} in:\n{out}")) + "\n");
        }
        Run { out, errors: String::new(), status: None }
    }
}

impl Drop for Talk {
    fn drop(&mut self) {
        let _ = (self.child.kill(), self.child.wait());
    }
}

/// Compiles only if what embedders keep can go to another thread.
const _: fn() = || {
    fn sendable<T: Send>(_: Option<T>) {}
    sendable::<(gambol_cecp::Cecp, gambol_uci::Uci, gambol_formats::book::Book, gambol_syzygy::Syzygy)>(None);
    sendable(gambol_formats::decompress(io::empty()).ok().map(gambol_formats::pgn::Reader::new));
};
