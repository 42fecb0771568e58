//! What each command does.

use std::io::ErrorKind;

use gambol_engine::options::{HASH, OPPONENT, OptionError, PONDER, SYZYGY_PATH, THREADS};
use gambol_engine::text::excerpt;
use gambol_engine::{Cause, Color, Ending, Output, Role};

use crate::refusal::{Outcome, Refusal, harmless};
use crate::time::{self, Readings};
use crate::{Cecp, features};

impl Cecp {
    #[expect(clippy::match_same_arms, reason = "they do nothing for different reasons")]
    pub(crate) fn execute(&mut self, command: &str, arguments: &str, output: Output<'_>) -> Outcome {
        if let Some(outcome) = self.edit(command).or_else(|| self.console(command, arguments, output)) {
            return outcome;
        }
        let mover = self.session.game().position().side_to_move();
        match command {
            "protover" => features::send(&self.session, output),
            "ping" => self.pongs.push(format!("pong {}", excerpt(arguments))),
            "post" | "nopost" => self.shows_thinking = command == "post",

            "new" => self.new_game(),
            "variant" => self.set_variant(arguments)?,
            "setboard" => self.set_board(arguments)?,
            "edit" => self.start_editing(),
            "white" => self.give_the_move(Color::White)?,
            "black" => self.give_the_move(Color::Black)?,
            "usermove" => self.user_move(arguments)?,
            "undo" => self.take_back(1)?,
            "remove" => self.take_back(2)?,
            "exclude" | "include" => self.exclude(arguments, command == "exclude")?,

            "go" => self.start_playing(mover)?,
            "playother" => self.start_playing(!mover)?,
            "force" => self.set_role(Role::Idle),
            "analyze" => self.set_role(Role::Analyst),
            "exit" if self.session.role() == Role::Analyst => self.set_role(Role::Idle),
            "pause" if self.paused.is_none() => {
                self.paused = Some(self.session.role());
                self.session.set_role(Role::Idle);
            }
            "resume" => self.set_role(self.paused.unwrap_or(self.session.role())),
            "?" => self.session.hurry(),
            "." => self.send_status(output),
            "hint" if !self.is_position_refused => self.session.hint(),
            "draw" if self.session.accepts_draw() => output("offer draw"),
            "result" => self.result(arguments)?,

            "level" => self.session.set_pace(time::level(arguments)?),
            "st" => self.session.set_pace(time::per_move(arguments)?),
            "time" => self.readings.own = Some(time::reading(arguments)?),
            "otim" => self.readings.opponent = Some(time::reading(arguments)?),
            "sd" => self.session.set_depth_limit(Some(count(arguments)?.min(u32::MAX.into()) as u32)),
            "nps" => self.session.set_nodes_per_second(Some(count(arguments)?).filter(|&rate| rate > 0)),

            "hard" => self.session.set(PONDER, true)?,
            "easy" => self.session.set(PONDER, false)?,
            "memory" => self.session.set_option(HASH.name(), arguments)?,
            "cores" => self.session.set_option(THREADS.name(), arguments)?,
            "name" => self.session.set(OPPONENT, arguments.to_owned())?,
            "egtpath" => match arguments.split_once(char::is_whitespace).unwrap_or((arguments, "")) {
                ("syzygy", path) => self.set_table_path(path, output),
                _ => return Err(Refusal::error("only syzygy tables are supported")),
            },
            "option" => {
                let (name, value) = arguments.split_once('=').unwrap_or((arguments, ""));
                self.session.set_option(name, value)?;
            }

            "accepted" | "rejected" | "random" | "computer" | "rating" | "ics" => {}
            // These have nothing to do in the present state, and an error would upset the interface.
            "exit" | "pause" | "hint" | "draw" => {}
            _ if arguments.is_empty() && self.looks_like_a_move(command) => self.user_move(command)?,
            _ => return Err(Refusal::error("unknown command")),
        }
        Ok(())
    }

    /// The stock configuration of `XBoard` names a folder that few people have, so its absence is only a remark.
    fn set_table_path(&mut self, path: &str, output: Output<'_>) {
        match self.session.apply_option(SYZYGY_PATH.name(), path) {
            Ok(()) => {}
            Err(error @ OptionError::Refused { kind: ErrorKind::NotFound, .. }) => {
                output(&harmless(&format!("# {error}")));
            }
            Err(error) => output(&harmless(&format!("tellusererror {error}"))),
        }
    }

    pub(crate) fn set_role(&mut self, role: Role) {
        self.paused = None;
        self.session.set_role(role);
    }

    fn new_game(&mut self) {
        if self.session.role() != Role::Analyst {
            self.set_role(Role::Player(Color::Black));
        }
        self.session.new_game();
        self.is_chess960 = false;
        self.is_position_refused = false;
        self.editor = None;
        self.readings = Readings::default();
    }

    fn set_variant(&mut self, name: &str) -> Outcome {
        self.is_chess960 = match name {
            "normal" => false,
            "fischerandom" => true,
            _ => return Err(Refusal::error("unsupported variant")),
        };
        Ok(())
    }

    pub(crate) fn start_playing(&mut self, side: Color) -> Outcome {
        if self.is_position_refused {
            return Err(Refusal::error("there is no legal position"));
        }
        self.set_role(Role::Player(side));
        self.apply_readings();
        Ok(())
    }

    fn result(&mut self, arguments: &str) -> Outcome {
        let (result, comment) = arguments.split_once('{').unwrap_or((arguments, ""));
        self.set_role(Role::Idle);
        let winner = match result.trim() {
            "1-0" => Some(Color::White),
            "0-1" => Some(Color::Black),
            "1/2-1/2" => None,
            "*" => return Ok(()),
            _ => return Err(Refusal::error("expected 1-0, 0-1, 1/2-1/2 or *")),
        };
        self.session.end_game(Ending::new(winner, Cause::Other(excerpt(comment.trim_end_matches('}')))));
        Ok(())
    }
}

fn count(text: &str) -> Result<u64, Refusal> {
    text.parse().map_err(|_| Refusal::error("expected a whole number"))
}
