//! The host's side of UCI.

use std::fmt::Write;
use std::time::Duration;

use gambol_engine::board::Notation;
use gambol_engine::text::excerpt;
use gambol_engine::{Game, Position};

use super::pipes::Pipes;
use super::search::{centipawns, legal_line, mate_in};
use super::{
    Bound, Decision, Dialect, EngineOption, Greeting, Limits, Message, OptionKind, Stop, Stream, Variation, deadline_in,
};
use crate::Fault;

const CHESS960: &str = "UCI_Chess960";

#[derive(Debug, Default)]
struct Uci {
    knows_chess960: bool,
    /// Whether the user has set the option, so that it holds for the usual castling too.
    wants_chess960: bool,
    is_chess960: bool,
}

pub(super) fn greet(pipes: &mut Pipes, start_time: Duration) -> Result<Greeting, Fault> {
    pipes.send("uci");
    let deadline = deadline_in(start_time);
    let mut name = None;
    let mut options: Vec<EngineOption> = Vec::new();
    loop {
        let line = pipes.expect(deadline)?;
        match line.text.split_whitespace().collect::<Vec<_>>()[..] {
            _ if line.stream == Stream::Error => {}
            ["uciok"] => break,
            ["id", "name", ref words @ ..] if !words.is_empty() => name = Some(words.join(" ")),
            ["option", "name", ref words @ ..] => options.extend(read_option(words)),
            ["Error" | "Illegal", .., "uci"] => {
                return Err(Fault::Setup("it answers as a CECP engine does".to_owned()));
            }
            _ => {}
        }
    }
    let knows_chess960 = options.iter().any(|option| option.name.eq_ignore_ascii_case(CHESS960));
    Ok(Greeting { name, options, dialect: Box::new(Uci { knows_chess960, ..Uci::default() }) })
}

/// The words after `option name`.
fn read_option(words: &[&str]) -> Option<EngineOption> {
    const TYPES: [&str; 5] = ["check", "spin", "combo", "button", "string"];
    let place = words.windows(2).position(|pair| pair[0] == "type" && TYPES.contains(&pair[1]));
    let place = place.or_else(|| words.iter().position(|&word| word == "type"))?;
    let (name, [_, kind, details @ ..]) = words.split_at(place) else { return None };

    let keywords: &[&str] = match *kind {
        "spin" => &["default", "min", "max"],
        "combo" if details.first() == Some(&"default") => &["var"],
        "combo" => &["default", "var"],
        _ => &[],
    };
    let fields = |keyword: &'static str| {
        let chunks = details.chunk_by(|_, next| !keywords.contains(next));
        chunks.filter(move |chunk| chunk[0] == keyword).map(|chunk| chunk[1..].join(" "))
    };
    let number = |keyword| fields(keyword).next()?.parse::<i64>().ok();
    let kind = match *kind {
        "check" => OptionKind::Check,
        "spin" => OptionKind::Spin(number("min").unwrap_or(i64::MIN)..=number("max").unwrap_or(i64::MAX)),
        "combo" => OptionKind::Combo(fields("var").collect()),
        "button" => OptionKind::Button,
        _ => OptionKind::String,
    };
    let default = fields("default").find(|default| default != "<empty>").unwrap_or_default();
    Some(EngineOption::new(&name.join(" "), kind, &default))
}

impl Uci {
    fn needs_chess960(&self, game: &Game) -> bool {
        self.wants_chess960 || game.start().has_chess960_castling()
    }
}

impl Dialect for Uci {
    fn set_option(&mut self, option: &EngineOption, value: &str) -> String {
        if option.name.eq_ignore_ascii_case(CHESS960) {
            self.wants_chess960 = value == "true";
            self.is_chess960 = self.wants_chess960;
        }
        match option.kind {
            OptionKind::Button => format!("setoption name {}", option.name),
            _ => format!("setoption name {} value {value}", option.name),
        }
    }

    fn ping(&mut self) -> Option<(String, String)> {
        Some(("isready".to_owned(), "readyok".to_owned()))
    }

    fn new_game(&mut self, game: &Game, _: &Limits) -> Result<String, Fault> {
        let mut commands = String::new();
        if self.needs_chess960(game) != self.is_chess960 {
            if !self.knows_chess960 {
                return Err(Fault::Setup(format!("it cannot play Chess960: it has no option {CHESS960}")));
            }
            self.is_chess960 = !self.is_chess960;
            commands = format!("setoption name {CHESS960} value {}\n", self.is_chess960);
        }
        Ok(commands + "ucinewgame")
    }

    fn can_continue(&self, game: &Game, _: &Limits) -> bool {
        self.needs_chess960(game) == self.is_chess960
    }

    fn go(&mut self, game: &Game, limits: &Limits) -> String {
        let notation = if self.is_chess960 { Notation::Chess960 } else { Notation::Coordinate };
        let mut position = game.start().clone();
        let mut commands = if position == Position::start() {
            "position startpos".to_owned()
        } else {
            format!("position fen {position}")
        };
        for (index, mv) in game.moves().enumerate() {
            commands.push_str(if index == 0 { " moves " } else { " " });
            commands.push_str(&position.write_move(mv, notation));
            position.play_unchecked(mv);
        }
        commands.push_str(if limits.is_endless() { "\ngo infinite" } else { "\ngo" });

        // Some engines take a zero for no limit at all.
        let millis = |time: Duration| time.as_millis().max(1);
        let mut add = |keyword: &str, value: Option<u128>| {
            if let Some(value) = value {
                let _ = write!(commands, " {keyword} {value}");
            }
        };
        if let Some([white, black]) = limits.clocks {
            add("wtime", Some(millis(white.remaining)));
            add("btime", Some(millis(black.remaining)));
            add("winc", Some(white.control.increment.as_millis()));
            add("binc", Some(black.control.increment.as_millis()));
        }
        add("movestogo", limits.clock(position.side_to_move()).and_then(|clock| clock.moves_to_go).map(u128::from));
        add("movetime", limits.move_time.map(millis));
        add("depth", limits.depth.map(|plies| plies.max(1).into()));
        add("nodes", limits.nodes.map(|nodes| nodes.max(1).into()));
        commands
    }

    fn stop(&mut self) -> Stop {
        Stop { command: "stop", brings_answer: true }
    }

    fn read(&mut self, line: &str, position: &Position) -> Result<Option<Message>, Fault> {
        let mut words = line.split_ascii_whitespace();
        match words.next() {
            Some("info") => Ok(read_info(words, position)),
            Some("bestmove") => {
                let best = words.next().unwrap_or("(none)");
                let ponder = words.skip_while(|&word| word != "ponder").nth(1);
                match legal_line(position, std::iter::once(best).chain(ponder))[..] {
                    [] => Err(Fault::IllegalMove(excerpt(best))),
                    [mv, ref rest @ ..] => Ok(Some(Message::Decision(Decision::Move(mv), rest.first().copied()))),
                }
            }
            _ => Ok(None),
        }
    }
}

fn read_info<'a>(mut words: impl Iterator<Item = &'a str> + Clone, position: &Position) -> Option<Message> {
    let mut variation = Variation { rank: 1, ..Variation::default() };
    let mut score = None;
    while let Some(word) = words.next() {
        let value = words.clone().next().unwrap_or_default();
        match word {
            "string" => break,
            "depth" => variation.depth = value.parse().ok(),
            "seldepth" => variation.selective_depth = value.parse().ok(),
            "multipv" => variation.rank = value.parse().unwrap_or(1).max(1),
            "nodes" => variation.nodes = value.parse().ok(),
            "time" => variation.time = value.parse().ok().map(Duration::from_millis),
            "cp" => score = value.parse().ok().map(centipawns),
            "mate" => score = value.parse().ok().map(mate_in),
            "lowerbound" => variation.bound = Bound::Lower,
            "upperbound" => variation.bound = Bound::Upper,
            "pv" => variation.moves = legal_line(position, words.clone()),
            _ => {}
        }
    }
    match score {
        Some(score) => Some(Message::Variation(Variation { score, ..variation })),
        None => variation.nodes.map(Message::Nodes),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn option(text: &str) -> EngineOption {
        read_option(&text.split(' ').collect::<Vec<_>>()).unwrap()
    }

    fn read(line: &str) -> Option<Message> {
        Uci::default().read(line, &Position::start()).unwrap()
    }

    #[test]
    fn declarations_are_read() {
        let overhead = EngineOption::new("Move Overhead", OptionKind::Spin(-5..=50), "10");
        assert_eq!(option("Move Overhead type spin default 10 min -5 max 50"), overhead);
        let styles = OptionKind::Combo(vec!["default".into(), "very wild".into()]);
        assert_eq!(option("Style type combo default default var default var very wild").kind, styles);
        assert_eq!(option("Book type type string default my min book").default, "my min book");
        assert_eq!(option("Path type string default <empty>").default, "");
    }

    #[test]
    fn a_line_has_its_rank_its_bound_and_its_legal_moves() {
        let line = "info depth 7 multipv 2 score mate -2 upperbound pv e2e4 e7e5 a1a8 nodes 90";
        let Some(Message::Variation(variation)) = read(line) else { panic!() };
        assert_eq!((variation.rank, variation.bound, variation.depth), (2, Bound::Upper, Some(7)));
        assert_eq!((variation.score.mate_moves(), variation.moves.len(), variation.nodes), (Some(-2), 2, Some(90)));
        assert_eq!(read("info string score cp 5"), None);
        assert_eq!(read("info nodes 12 nps 3"), Some(Message::Nodes(12)));
    }
}
