#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]

mod console;
mod genfens;
mod read;
mod write;

use std::ops::ControlFlow;
use std::time::Duration;

use gambol_engine::board::Notation;
use gambol_engine::options::{CHESS960, OFFER_DRAWS, OPPONENT, RESIGN, SAVE_GAMES, SHOW_WDL, UCI_OPPONENT};
use gambol_engine::text::excerpt;
use gambol_engine::{Event, MAX_LINE, Output, Protocol, Session};

/// What is left to a search for a mate when the input ends, since there may be no mate.
const LAST_MATE_TIME: Duration = Duration::from_secs(3);

/// A session that speaks UCI.
#[derive(Debug)]
pub struct Uci {
    session: Session,
    /// The last position was refused, so the session's is not the interface's.
    is_position_refused: bool,
    has_searched: bool,
}

impl Uci {
    /// Puts the protocol in front of a session.
    pub fn new(mut session: Session) -> Self {
        session.hold_switches();
        Self { session, is_position_refused: false, has_searched: false }
    }

    fn execute(&mut self, command: &str, arguments: &str, output: Output<'_>) -> Result<(), String> {
        match command {
            "uci" => write::identity(&self.session, output),
            "isready" => {
                self.poll(output);
                output("readyok");
            }
            "setoption" => self.set_option(arguments)?,
            "ucinewgame" => {
                self.stop(output);
                self.session.new_game();
                self.is_position_refused = false;
            }
            "position" => {
                self.stop(output);
                let game = read::position(arguments, self.session.options().get(CHESS960));
                self.is_position_refused = game.is_err();
                self.session.set_game(game?);
            }
            "d" | "eval" | "go" if self.is_position_refused => {
                write::error(&format!("{command}: the last position was refused"), output);
                if command == "go" {
                    output(&write::best_move(None, self.notation()));
                }
            }
            "go" if let Some(depth) = arguments.strip_prefix("perft") => {
                self.stop(output);
                console::divide(self.session.game().position(), depth.trim(), self.notation(), output)?;
            }
            "go" => self.go(arguments, output),
            "stop" => self.stop(output),
            "ponderhit" => self.session.ponder_hit(),

            "d" => console::show_board(self.session.game().position(), output),
            "eval" => console::evaluate(&mut self.session, output),
            "bench" => {
                self.stop(output);
                console::bench(&mut self.session, arguments, output)?;
            }
            "genfens" => {
                self.stop(output);
                genfens::generate(&mut self.session, arguments, output)?;
            }
            _ => {}
        }
        Ok(())
    }

    fn set_option(&mut self, arguments: &str) -> Result<(), String> {
        let (name, value) = read::option(arguments)?;
        self.session.set_option(name, value).map_err(|error| error.to_string())?;
        if self.session.options().definition(name).is_ok_and(|option| option.name() == UCI_OPPONENT.name()) {
            self.session.set(OPPONENT, read::opponent(value)).map_err(|error| error.to_string())?;
        }
        Ok(())
    }

    fn go(&mut self, arguments: &str, output: Output<'_>) {
        self.stop(output);
        self.send_remarks(output);
        let (request, faults) = read::go(arguments, self.session.game().position());
        for fault in faults {
            write::error(&format!("go: {fault}"), output);
        }
        self.session.ask(request);
        self.has_searched = true;
    }

    /// Tells of the options that are set in vain.
    fn send_remarks(&mut self, output: Output<'_>) {
        for remark in self.session.take_remarks() {
            write::remark(&remark, output);
        }
        for key in [RESIGN, OFFER_DRAWS, SAVE_GAMES] {
            if !self.has_searched && self.session.options().get(key) {
                let name = key.definition().key();
                write::remark(&format!("`{name}` has no effect under UCI, where the interface ends games"), output);
            }
        }
    }

    /// Ends the search with its `bestmove`, of which every `go` gets exactly one.
    fn stop(&mut self, output: Output<'_>) {
        self.session.hurry();
        self.wait(output);
    }

    fn notation(&self) -> Notation {
        if self.session.options().get(CHESS960) { Notation::Chess960 } else { Notation::Coordinate }
    }

    fn send(&self, event: &Event, output: Output<'_>) {
        let notation = self.notation();
        let shows_chances = self.session.options().get(SHOW_WDL);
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
        match read::command(line) {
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
