#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]

mod board;
mod commands;
mod console;
mod features;
mod refusal;
mod suite;
mod time;
mod write;

use std::collections::VecDeque;
use std::ops::ControlFlow;

use gambol_engine::{Color, Event, MAX_LINE, Output, Protocol, Role, Session};

use crate::board::Editor;
use crate::refusal::{Refusal, harmless};
use crate::suite::Suite;
use crate::time::Readings;

/// A session that speaks CECP, the protocol of `XBoard` and `WinBoard`.
#[derive(Debug)]
pub struct Cecp {
    session: Session,
    shows_thinking: bool,
    is_chess960: bool,
    /// The last position was refused, so there is none to play in.
    is_position_refused: bool,
    editor: Option<Editor>,
    /// The role to return to on `resume`.
    paused: Option<Role>,
    readings: Readings,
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
        session.hold_switches();
        Self {
            session,
            shows_thinking: false,
            is_chess960: false,
            is_position_refused: false,
            editor: None,
            paused: None,
            readings: Readings::default(),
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
        if self.is_about_to_think() {
            for remark in self.session.take_remarks() {
                output(&harmless(&format!("telluser {remark}")));
            }
        }
    }

    /// By then the interface has sent its options, and the opponent's name.
    fn is_about_to_think(&self) -> bool {
        let mover = self.session.game().position().side_to_move();
        [Role::Player(mover), Role::Analyst].contains(&self.session.role())
    }

    /// Without one, the session's is a stale one that must not be searched.
    fn has_position(&self) -> bool {
        self.suite.is_some() || !self.is_position_refused && self.editor.is_none()
    }

    fn send_events(&mut self, next: fn(&mut Session) -> Option<Event>, output: Output<'_>) {
        loop {
            if self.has_position()
                && let Some(event) = next(&mut self.session)
            {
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
