#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]

mod console;
mod read;
mod write;

use std::ops::ControlFlow;
use std::time::Duration;

use gambol_engine::board::Notation;
use gambol_engine::text::excerpt;
use gambol_engine::{Event, MAX_LINE, Output, Protocol, Session};

const COMMANDS: [&str; 11] =
    ["uci", "debug", "isready", "setoption", "register", "ucinewgame", "position", "go", "stop", "ponderhit", "quit"];

/// These count only as a line's first word.
const CONSOLE_COMMANDS: [&str; 4] = ["d", "eval", "bench", "genfens"];
/// What is left to a search for a mate when the input ends, since there may be no mate.
const LAST_MATE_TIME: Duration = Duration::from_secs(3);

/// A session that speaks UCI.
#[derive(Debug)]
pub struct Uci {
    session: Session,
    /// The last position was refused, so the session's is not the interface's.
    no_position: bool,
}

impl Uci {
    /// Puts the protocol in front of a session.
    pub const fn new(session: Session) -> Self {
        Self { session, no_position: false }
    }

    fn execute(&mut self, command: &str, arguments: &str, output: Output<'_>) -> Result<(), String> {
        match command {
            "uci" => write::identity(&self.session, output),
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
                self.no_position = false;
            }
            "position" => {
                self.stop(output);
                self.no_position = true;
                self.session.set_game(read::position(arguments, self.notation() == Notation::Chess960)?);
                self.no_position = false;
            }
            "d" | "eval" | "go" if self.no_position => {
                write::error(&format!("{command}: the last position was refused"), output);
                if command == "go" {
                    output(&write::best_move(None, self.notation()));
                }
            }
            "d" => console::show_board(self.session.game().position(), output),
            "eval" => console::evaluate(&mut self.session, output),
            "bench" | "genfens" => {
                self.stop(output);
                let run = if command == "bench" { console::bench } else { console::generate_openings };
                run(&mut self.session, arguments, output)?;
            }
            "go" if let Some(depth) = arguments.strip_prefix("perft") => {
                self.stop(output);
                console::divide(self.session.game().position(), depth.trim(), self.notation(), output)?;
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

    fn notation(&self) -> Notation {
        if self.session.options()["UCI_Chess960"].is_on() { Notation::Chess960 } else { Notation::Coordinate }
    }

    fn send(&self, event: &Event, output: Output<'_>) {
        let (notation, shows_chances) = (self.notation(), self.session.options()["UCI_ShowWDL"].is_on());
        match event {
            Event::Thought(thought) => write::thought(thought, notation, shows_chances, output),
            Event::Answer(choice) => output(&write::best_move(choice.as_deref(), notation)),
            Event::Trouble(cause) => write::error(cause, output),
            _ => {}
        }
    }
}

impl Protocol for Uci {
    fn receive(&mut self, line: &str, output: Output<'_>) -> ControlFlow<()> {
        let (first, rest) = line.trim().split_once(char::is_whitespace).unwrap_or((line.trim(), ""));
        match CONSOLE_COMMANDS
            .contains(&first)
            .then_some((first, rest.trim()))
            .or_else(|| read::command(line, &COMMANDS))
        {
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
        self.session.limit_mate_search(LAST_MATE_TIME);
        self.wait(output);
        self.stop(output);
    }
}
