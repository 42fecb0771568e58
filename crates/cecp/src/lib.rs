#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]

mod board;
mod commands;
mod console;
mod features;
mod refusal;
mod time;
mod write;

use std::collections::VecDeque;
use std::ops::ControlFlow;
use std::time::Duration;

use gambol_engine::{Color, MAX_LINE, Output, Protocol, Role, Session};

use crate::board::Editor;
use crate::console::Suite;
use crate::refusal::Refusal;

/// A session that speaks CECP, the protocol of `XBoard` and `WinBoard`.
#[derive(Debug)]
pub struct Cecp {
    session: Session,
    /// Whether to show thinking.
    post: bool,
    chess960: bool,
    /// The last position was refused, so there is none to play in.
    no_position: bool,
    editor: Option<Editor>,
    /// The role to return to on `resume`.
    paused: Option<Role>,
    /// What `time` and `otim` said. Whose clocks they are is certain only when the engine starts to play.
    readings: [Option<Duration>; 2],
    /// The answers to `ping` that wait for a move.
    pongs: Vec<String>,
    suite: Option<Suite>,
    /// The commands that wait for a suite to end.
    postponed: VecDeque<String>,
}

impl Cecp {
    /// Puts the protocol in front of a session, which then plays Black.
    pub fn new(mut session: Session) -> Self {
        session.set_role(Role::Player(Color::Black));
        session.new_game();
        // An interface forfeits a declared draw that it cannot verify, but only ignores such an offer.
        session.set_arbiter(true);
        Self {
            session,
            post: false,
            chess960: false,
            no_position: false,
            editor: None,
            paused: None,
            readings: [None; 2],
            pongs: Vec::new(),
            suite: None,
            postponed: VecDeque::new(),
        }
    }

    fn obey(&mut self, line: &str, output: Output<'_>) {
        let text = line.trim();
        let (command, arguments) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
        if let Err(refusal) = self.execute(command, arguments.trim(), output) {
            output(&refusal.line(text));
        }
    }

    fn send_events(&mut self, next: fn(&mut Session) -> Option<gambol_engine::Event>, output: Output<'_>) {
        loop {
            // Without a position, the session's is a stale one that must not be searched.
            let has_position = self.suite.is_some() || !self.no_position && self.editor.is_none();
            if has_position && let Some(event) = next(&mut self.session) {
                if !self.follow_suite(&event, output) {
                    self.send(&event, output);
                }
            } else if self.suite.is_none()
                && let Some(line) = self.postponed.pop_front()
            {
                self.obey(&line, output);
            } else {
                break;
            }
        }
        if !self.session.is_busy() {
            for pong in self.pongs.drain(..) {
                output(&pong);
            }
        }
    }
}

impl Protocol for Cecp {
    fn receive(&mut self, line: &str, output: Output<'_>) -> ControlFlow<()> {
        match line.split_whitespace().next() {
            _ if line.len() > MAX_LINE => output(&Refusal::error("the line is over 1 MiB").line(line)),
            Some("quit") => return ControlFlow::Break(()),
            // Reading the files that options name can take a while, and must not delay the features.
            None | Some("xboard") => return ControlFlow::Continue(()),
            Some(command) if self.suite.is_some() && command != "?" => self.postponed.push_back(line.to_owned()),
            Some(_) => self.obey(line, output),
        }
        self.poll(output);
        ControlFlow::Continue(())
    }

    fn poll(&mut self, output: Output<'_>) {
        self.send_events(Session::poll, output);
    }

    fn wait(&mut self, output: Output<'_>) {
        self.send_events(Session::wait, output);
    }
}
