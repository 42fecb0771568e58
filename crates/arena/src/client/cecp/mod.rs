//! The host's side of CECP, as XBoard's `engine-intf.html` gives it.

mod edit;
mod features;
mod lines;

use std::cmp::Reverse;
use std::num::NonZeroU32;

use gambol_engine::board::{Notation, Wing};
use gambol_engine::text::excerpt;
use gambol_engine::{Color, Ending, Game, Move, Position};

use self::features::Features;
pub(super) use self::features::greet;
use super::options::is_multi_pv;
use super::{Bound, Decision, Dialect, EngineOption, Limits, Message, OptionKind, Stop, Variation};
use crate::Fault;

/// CECP always has a clock, so a search to a depth gets one that never matters. Old engines count it in an `int`
/// of milliseconds, and multiply.
const AMPLE_TIME: &str = "st 36000";
/// An engine that does not know one of these has lost nothing. Old ones call them illegal moves.
const DISPENSABLE: [&str; 10] =
    ["xboard", "protover", "accepted", "rejected", "easy", "post", "time", "otim", "result", "?"];

#[derive(Debug)]
struct Cecp {
    features: Features,
    pings: u64,
    /// The game as the engine's board has it.
    game: Option<Game>,
    /// The commands that set its limits.
    limits: Vec<String>,
    is_chess960: bool,
    has_searched: bool,
    is_analysing: bool,
    /// The value of its option `MultiPV`.
    variations: usize,
    /// The best lines of the present search.
    ranking: Vec<Variation>,
}

impl Cecp {
    const fn new(features: Features) -> Self {
        Self {
            features,
            pings: 0,
            game: None,
            limits: Vec::new(),
            is_chess960: false,
            has_searched: false,
            is_analysing: false,
            variations: 1,
            ranking: Vec::new(),
        }
    }

    fn move_command(&self, position: &Position, mv: Move) -> String {
        let text = match mv.castling_wing() {
            _ if mv == Move::NULL => "@@@@".to_owned(),
            _ if self.features.san => position.san(mv),
            Some(Wing::King) if self.is_chess960 => "O-O".to_owned(),
            Some(Wing::Queen) if self.is_chess960 => "O-O-O".to_owned(),
            _ => position.write_move(mv, Notation::Coordinate),
        };
        if self.features.usermove { format!("usermove {text}") } else { text }
    }

    fn move_commands(&self, game: &Game, known_plies: usize) -> impl Iterator<Item = String> {
        game.replay().skip(known_plies).map(|(position, mv)| self.move_command(&position, mv))
    }

    fn set_up(&self, start: &Position) -> Vec<String> {
        if *start == Position::start() {
            return Vec::new();
        }
        if self.features.setboard {
            return vec![format!("setboard {start}")];
        }
        let lead_in = if self.is_chess960 { Game::new(start.clone()) } else { edit::lead_in(start) };
        let mut commands = Vec::new();
        // `edit` keeps the side to move, so Black gets the move by one of White's.
        if lead_in.start().side_to_move() == Color::Black {
            let position = Position::start();
            commands.extend(position.parse_move("a2a3").map(|mv| self.move_command(&position, mv)));
        }
        commands.extend(edit::commands(lead_in.start()));
        commands.extend(self.move_commands(&lead_in, 0));
        commands
    }

    fn check_abilities(&self, limits: &Limits) -> Result<(), &'static str> {
        let is_timed = limits.move_time.is_some() || limits.clocks.is_some();
        let knows_chess960 = self.features.variants.as_ref().is_none_or(|variants| variants.contains("fischerandom"));
        if self.is_chess960 && !knows_chess960 {
            Err("it cannot play Chess960")
        } else if limits.nodes.is_some() && self.features.no_nps {
            Err("it cannot keep to a number of nodes; give it a clock or a depth")
        } else if limits.nodes.is_some() && is_timed {
            Err("CECP cannot limit both nodes and time")
        } else if limits.is_endless() && self.features.no_analyze {
            Err("it cannot analyse; give it a limit")
        } else {
            Ok(())
        }
    }

    /// CECP does not number its lines, so they are ranked by depth and then by score.
    fn rank(&mut self, variation: &mut Variation) {
        if self.variations == 1 || variation.bound != Bound::Exact {
            return;
        }
        self.ranking.retain(|other| other.moves.first() != variation.moves.first());
        let key = |variation: &Variation| Reverse((variation.depth, variation.score));
        let place = self.ranking.partition_point(|other| key(other) <= key(variation));
        variation.rank = place as u32 + 1;
        self.ranking.insert(place, variation.clone());
        self.ranking.truncate(self.variations);
        for (rank, variation) in (1..).zip(&mut self.ranking) {
            variation.rank = rank;
        }
    }
}

/// The commands that set the limits for this side, which hold until the next `new`.
fn limit_commands(limits: &Limits, side: Color) -> Vec<String> {
    let mut commands = Vec::new();
    if let Some(nodes) = limits.nodes {
        commands.extend([format!("nps {}", nodes.max(1)), "st 1".to_owned()]);
    } else if let Some(time) = limits.move_time {
        commands.push(format!("st {}", time.as_secs_f64()));
    } else if let Some(clock) = limits.clock(side) {
        let moves = clock.control.moves.map_or(0, NonZeroU32::get);
        // `level` has whole seconds; `time` gives the exact figure before each move.
        let base = clock.control.base.as_secs_f64().ceil() as u64;
        commands.push(format!(
            "level {moves} {}:{:02} {}",
            base / 60,
            base % 60,
            clock.control.increment.as_secs_f64()
        ));
    } else if limits.depth.is_some() {
        commands.push(AMPLE_TIME.to_owned());
    }
    commands.extend(limits.depth.map(|plies| format!("sd {}", plies.max(1))));
    commands
}

impl Dialect for Cecp {
    fn set_option(&mut self, option: &EngineOption, value: &str) -> String {
        if is_multi_pv(option) {
            self.variations = value.parse().unwrap_or(1).max(1);
        }
        let name = &option.name;
        match option.kind {
            _ if self.features.commands.contains(&name.as_str()) => format!("{name} {value}"),
            OptionKind::Button => format!("option {name}"),
            OptionKind::Check => format!("option {name}={}", u8::from(value == "true")),
            _ => format!("option {name}={value}"),
        }
    }

    fn ping(&mut self) -> Option<(String, String)> {
        self.pings += 1;
        self.features.ping.then(|| (format!("ping {}", self.pings), format!("pong {}", self.pings)))
    }

    fn is_spent(&self) -> bool {
        self.features.no_reuse && self.has_searched
    }

    fn new_game(&mut self, game: &Game, limits: &Limits) -> Result<String, Fault> {
        self.game = None;
        self.is_chess960 = game.start().has_chess960_castling();
        self.check_abilities(limits).map_err(|cause| Fault::Setup(cause.to_owned()))?;
        self.limits = limit_commands(limits, game.position().side_to_move());
        self.game = Some(Game::new(game.start().clone()));

        let mut commands = vec!["new".to_owned()];
        if self.is_chess960 {
            commands.push("variant fischerandom".to_owned());
        }
        commands.extend(["force", "easy", "post"].map(str::to_owned));
        commands.extend(self.set_up(game.start()));
        commands.extend(self.limits.clone());
        Ok(commands.join("\n"))
    }

    fn can_continue(&self, game: &Game, limits: &Limits) -> bool {
        let Some(known) = &self.game else { return false };
        known.start() == game.start()
            && known.moves().eq(game.moves().take(known.moves().len()))
            && self.limits == limit_commands(limits, game.position().side_to_move())
    }

    fn go(&mut self, game: &Game, limits: &Limits) -> String {
        let mut commands = vec!["force".to_owned()];
        commands.extend(self.move_commands(game, self.game.as_ref().map_or(0, |known| known.moves().len())));
        let side = game.position().side_to_move();
        if !self.features.no_time
            && limits.move_time.is_none()
            && let (Some(own), Some(other)) = (limits.clock(side), limits.clock(!side))
        {
            commands.push(format!("time {}", own.remaining.as_millis() / 10));
            commands.push(format!("otim {}", other.remaining.as_millis() / 10));
        }
        self.game = Some(game.clone());
        self.has_searched = true;
        self.is_analysing = limits.is_endless();
        self.ranking.clear();
        commands.push(if self.is_analysing { "analyze" } else { "go" }.to_owned());
        commands.join("\n")
    }

    fn stop(&mut self) -> Stop {
        if !self.is_analysing {
            return Stop { command: "?", brings_answer: true };
        }
        // Lines may still be on their way, and a new game gets rid of them.
        self.game = None;
        Stop { command: "exit", brings_answer: false }
    }

    fn end_game(&mut self, ending: &Ending) -> Option<String> {
        self.game = None;
        self.has_searched = true;
        Some(format!("force\nresult {} {{{}}}", ending.result(), ending.to_string().replace(['{', '}'], "")))
    }

    fn check(&self, line: &str) -> Result<(), Fault> {
        if line.starts_with("tellusererror Illegal position") {
            return Err(Fault::Setup("it refuses the position".to_owned()));
        }
        let Some(refused) = lines::refusal(line) else { return Ok(()) };
        match refused.split(' ').next().unwrap_or_default() {
            command if DISPENSABLE.contains(&command) => Ok(()),
            "st" if self.limits.iter().any(|command| command == AMPLE_TIME) => Ok(()),
            "nps" | "st" | "sd" | "level" => {
                Err(Fault::Setup(format!("it cannot keep to its limit: {}", excerpt(line))))
            }
            "new" | "force" | "go" | "edit" | "setboard" | "variant" | "analyze" => {
                Err(Fault::Setup(format!("it refuses a command: {}", excerpt(line))))
            }
            _ if line.starts_with("Error") && !line.contains("move") => Ok(()),
            _ => Err(Fault::RefusedMove(excerpt(line))),
        }
    }

    fn read(&mut self, line: &str, position: &Position) -> Result<Option<Message>, Fault> {
        if let Some(text) = lines::move_text(line) {
            let mv = position.parse_move(text).map_err(|_| Fault::IllegalMove(excerpt(text)))?;
            if let Some(game) = &mut self.game {
                let _ = game.play(mv);
            }
            return Ok(Some(Message::Decision(Decision::Move(mv), None)));
        }
        if let Some(mut variation) = lines::thinking(line, position) {
            self.rank(&mut variation);
            return Ok(Some(Message::Variation(variation)));
        }
        if let Some(decision) = lines::result(line, position.side_to_move())
            && !self.is_analysing
        {
            // Its game is over, and a move may yet follow.
            self.game = None;
            return Ok(Some(Message::Decision(decision, None)));
        }
        if line.starts_with("info depth ") || line.starts_with("bestmove ") {
            return Err(Fault::Setup("it speaks UCI, not CECP".to_owned()));
        }
        self.check(line).map(|()| None)
    }

    fn ranking(&self) -> Option<&[Variation]> {
        (self.variations > 1).then_some(&self.ranking)
    }
}
