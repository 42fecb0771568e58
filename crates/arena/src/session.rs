//! A session of this process in a match.

use gambol_engine::search::Parameters;
use gambol_engine::text::{excerpt, shown_centipawns};
use gambol_engine::{Event, Request, Score, Session, TimeControl};

use crate::{Contestant, Fault, Pace, Reply, Turn};

impl Contestant for Session {
    fn name(&self) -> String {
        self.name().to_owned()
    }

    fn set_option(&mut self, name: &str, value: &str) -> Result<(), Fault> {
        if self.parameters().is_some_and(|own| own.iter().any(|parameter| parameter.name == name)) {
            set_parameter(self, name, value)?;
        } else {
            self.apply_option(name, value).map_err(refusal)?;
        }
        // The session would go on without a damaged table, or with part of a book.
        while let Some(event) = self.poll() {
            if let Event::Trouble(cause) = event {
                return Err(Fault::Setup(cause));
            }
        }
        Ok(())
    }

    fn new_game(&mut self, _: Turn) -> Result<(), Fault> {
        self.new_game();
        // An option that has no effect would let another engine play than was meant.
        self.take_remarks().into_iter().next().map_or(Ok(()), |remark| Err(Fault::Setup(remark)))
    }

    fn reply(&mut self, turn: Turn) -> Result<Reply, Fault> {
        self.set_game(turn.game.clone());
        self.ask(request(turn));
        let mut reply = Reply::default();
        while let Some(event) = self.wait() {
            match event {
                Event::Thought(thought) => {
                    reply.nodes = Some(thought.report.nodes());
                    if let Some(line) = thought.lines.first() {
                        reply.score = Some(as_shown(line.score()));
                        reply.depth = Some(line.depth());
                    }
                }
                // A move without a score is the last resort of a search that failed.
                Event::Answer(Some(choice)) if choice.score.is_some() => {
                    return Ok(Reply { mv: Some(choice.mv), ..reply });
                }
                _ => {}
            }
        }
        Err(Fault::Crash)
    }
}

fn refusal(error: impl std::error::Error) -> Fault {
    Fault::Setup(error.to_string())
}

fn set_parameter(session: &mut Session, name: &str, value: &str) -> Result<(), Fault> {
    let number =
        value.parse().map_err(|_| Fault::Setup(format!("{name} takes a whole number, not `{}`", excerpt(value))))?;
    let mut parameters = session.parameters().cloned().unwrap_or_default();
    // A session's own parameters count only under the preset `default`, so another preset becomes its own.
    let preset = session.options()["Preset"].to_string();
    if preset != "default" {
        parameters = Parameters::preset(&preset).unwrap_or(parameters);
        session.apply_option("Preset", "default").map_err(refusal)?;
    }
    parameters.set(name, number).map_err(refusal)?;
    session.set_parameters(parameters);
    Ok(())
}

fn request(turn: Turn) -> Request {
    let mut request = Request::default();
    match turn.pace {
        Pace::Clock(_) => {
            request.time_control = turn.clock().map(|clock| {
                let control = TimeControl::new(clock.remaining).increment(clock.control.increment);
                clock.moves_to_go.map_or(control, |moves| control.moves_to_go(moves))
            });
        }
        Pace::MoveTime(time) => request.move_time = Some(time),
        Pace::Nodes(nodes) => request.nodes = Some(nodes),
        Pace::Depth(plies) => request.depth = Some(plies),
    }
    request
}

/// The score that the session would give over a protocol.
fn as_shown(score: Score) -> Score {
    if score.is_mate() { score } else { Score::from_centipawns(shown_centipawns(score)) }
}
