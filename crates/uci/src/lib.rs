//! The Universal Chess Interface for a Gambol [`Session`]: lines in, lines out.
//!
//! ```
//! use gambol_engine::{Protocol, Session};
//! use gambol_uci::Uci;
//!
//! let mut uci = Uci::new(Session::new());
//! let mut lines = Vec::new();
//! let mut output = |line: &str| lines.push(line.to_owned());
//! for command in ["position fen 6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1", "go depth 3"] {
//!     assert!(uci.receive(command, &mut output).is_continue());
//! }
//! uci.wait(&mut output);
//! assert_eq!(lines.last().unwrap(), "bestmove a1a8");
//! ```

#![forbid(unsafe_code)]

mod read;
mod write;

use std::ops::ControlFlow;

use gambol_engine::board::Notation;
use gambol_engine::internal::excerpt;
use gambol_engine::{Event, MAX_LINE, Output, Protocol, Session};

const COMMANDS: [&str; 11] =
    ["uci", "debug", "isready", "setoption", "register", "ucinewgame", "position", "go", "stop", "ponderhit", "quit"];

/// A session that speaks UCI.
#[derive(Debug)]
pub struct Uci {
    session: Session,
}

impl Uci {
    /// Puts the protocol in front of a session.
    pub const fn new(session: Session) -> Self {
        Self { session }
    }

    fn execute(&mut self, command: &str, arguments: &str, output: Output<'_>) -> Result<(), String> {
        match command {
            "uci" => write::identity(self.session.options(), output),
            "isready" => {
                self.poll(output);
                output("readyok");
            }
            "setoption" => {
                let (name, value) = read::option(arguments)?;
                self.session.set_option(name, value).map_err(|error| error.to_string())?;
            }
            "ucinewgame" => {
                self.stop(output);
                self.session.new_game();
            }
            "position" => {
                let game = read::position(arguments)?;
                self.stop(output);
                self.session.set_game(game);
            }
            "go" => {
                self.stop(output);
                let (request, faults) = read::go(arguments, self.session.game().position());
                for fault in faults {
                    write::error(&format!("go: {fault}"), output);
                }
                self.session.ask(request);
            }
            "stop" => self.stop(output),
            "ponderhit" => self.session.ponder_hit(),
            _ => {}
        }
        Ok(())
    }

    /// Ends the search with its `bestmove`, of which every `go` gets exactly one.
    fn stop(&mut self, output: Output<'_>) {
        self.session.hurry();
        self.wait(output);
    }

    fn send(&self, event: &Event, output: Output<'_>) {
        let chess960 = self.session.options()["UCI_Chess960"].is_on();
        let notation = if chess960 { Notation::Chess960 } else { Notation::Coordinate };
        match event {
            Event::Thought(thought) => write::thought(thought, notation, output),
            Event::Answer(choice) => output(&write::best_move(choice.as_deref(), notation)),
            Event::Trouble(cause) => write::error(cause, output),
            _ => {}
        }
    }
}

impl Protocol for Uci {
    fn receive(&mut self, line: &str, output: Output<'_>) -> ControlFlow<()> {
        match read::command(line, &COMMANDS) {
            _ if line.len() > MAX_LINE => write::error(&format!("the line is over 1 MiB: {}", excerpt(line)), output),
            Some(("quit", _)) => {
                self.stop(output);
                return ControlFlow::Break(());
            }
            Some((command, arguments)) => {
                if let Err(cause) = self.execute(command, arguments, output) {
                    write::error(&format!("{command}: {cause}"), output);
                }
            }
            None if line.trim().is_empty() => {}
            None => write::error(&format!("unknown command: {}", excerpt(line)), output),
        }
        self.poll(output);
        ControlFlow::Continue(())
    }

    fn poll(&mut self, output: Output<'_>) {
        while let Some(event) = self.session.poll() {
            self.send(&event, output);
        }
    }

    fn wait(&mut self, output: Output<'_>) {
        while let Some(event) = self.session.wait() {
            self.send(&event, output);
        }
    }

    fn close(&mut self, output: Output<'_>) {
        self.wait(output);
        self.stop(output);
    }
}
