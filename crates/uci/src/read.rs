//! Reading the interface's commands.

use std::num::IntErrorKind;
use std::str::FromStr;
use std::time::Duration;

use gambol_engine::text::{excerpt, read_fen};
use gambol_engine::{Color, Game, Move, Position, Request, TimeControl};

const COMMANDS: [&str; 11] =
    ["uci", "debug", "isready", "setoption", "register", "ucinewgame", "position", "go", "stop", "ponderhit", "quit"];

/// These count only as a line's first word.
const CONSOLE_COMMANDS: [&str; 4] = ["d", "eval", "bench", "genfens"];

const GO_WORDS: [&str; 12] = [
    "searchmoves",
    "ponder",
    "infinite",
    "wtime",
    "btime",
    "winc",
    "binc",
    "movestogo",
    "depth",
    "nodes",
    "mate",
    "movetime",
];

/// The time for a `go` whose only limits were unreadable: the interface expects an answer, so it must not be endless.
const FALLBACK_TIME: Duration = Duration::from_millis(100);

/// Of one `go`, that are told.
const MOST_FAULTS: usize = 8;

/// Splits a text around the first of its words that is one of `words`.
fn split_at_word<'a>(text: &'a str, words: &[&str]) -> Option<(&'a str, &'a str, &'a str)> {
    let mut start = 0;
    for piece in text.split_inclusive(char::is_whitespace) {
        let end = start + piece.len();
        if words.contains(&piece.trim_end()) {
            return Some((text[..start].trim(), piece.trim_end(), text[end..].trim()));
        }
        start = end;
    }
    None
}

/// The command of a line and its arguments. As the protocol asks, unknown words before it are skipped.
pub fn command(line: &str) -> Option<(&str, &str)> {
    if let Some(("", command, arguments)) = split_at_word(line, &CONSOLE_COMMANDS) {
        return Some((command, arguments));
    }
    split_at_word(line, &COMMANDS).map(|(_, command, arguments)| (command, arguments))
}

/// The name and the value of `setoption`.
pub fn option(arguments: &str) -> Result<(&str, &str), String> {
    let (_, _, rest) = split_at_word(arguments, &["name"]).ok_or("`name` is missing")?;
    let (name, _, value) = split_at_word(rest, &["value"]).unwrap_or((rest, "", ""));
    Ok((name, if value == "<empty>" { "" } else { value }))
}

/// The name in a value of `UCI_Opponent`. It follows the title, the rating and `human` or `computer`.
pub fn opponent(value: &str) -> String {
    value.split_whitespace().skip(3).collect::<Vec<_>>().join(" ")
}

/// The game of `position`.
pub fn position(arguments: &str, is_chess960: bool) -> Result<Game, String> {
    let (start, _, moves) = split_at_word(arguments, &["moves"]).unwrap_or((arguments, "", ""));
    let mut game = match split_at_word(start, &["startpos", "fen"]) {
        Some(("", "startpos", "")) => Game::default(),
        Some(("", "fen", fen)) => Game::new(read_fen(fen, is_chess960).map_err(|error| error.to_string())?),
        _ => return Err(format!("expected `startpos` or `fen` and then `moves`, not `{}`", excerpt(start))),
    };
    for (index, text) in moves.split_whitespace().enumerate() {
        let at_ply = |error: &dyn std::error::Error| format!("ply {}: {error}", index + 1);
        let mv = if text == "0000" { Move::NULL } else { game.position().parse_move(text).map_err(|e| at_ply(&e))? };
        game.play(mv).map_err(|error| at_ply(&error))?;
    }
    Ok(game)
}

/// The request of `go`, and what had to be left out of it.
pub fn go(arguments: &str, position: &Position) -> (Request, Vec<String>) {
    let mut go = GoWords::default();
    let mut faults = Vec::new();
    let mut words = arguments.split_whitespace().peekable();
    while let Some(word) = words.next() {
        let mut value = || words.next_if(|word| !GO_WORDS.contains(word));
        match word {
            "ponder" => go.request.ponder = true,
            "infinite" => go.is_infinite = true,
            "searchmoves" => {
                for text in std::iter::from_fn(value) {
                    match position.parse_move(text) {
                        Ok(mv) => go.request.root_moves.push(mv),
                        Err(error) => faults.push(error.to_string()),
                    }
                }
            }
            _ if GO_WORDS.contains(&word) => match value().and_then(amount) {
                Some(amount) => go.set(word, amount),
                None => faults.push(format!("`{word}` needs a whole number")),
            },
            _ => faults.push(format!("`{}` is not a limit", excerpt(word))),
        }
    }
    faults.truncate(MOST_FAULTS);
    (go.into_request(position.side_to_move(), faults.is_empty()), faults)
}

/// A whole number. A clock can be negative, which counts as zero.
fn amount(text: &str) -> Option<u64> {
    match text.parse::<i64>() {
        Ok(number) => Some(number.max(0) as u64),
        Err(error) if *error.kind() == IntErrorKind::PosOverflow => Some(i64::MAX as u64),
        Err(error) => (*error.kind() == IntErrorKind::NegOverflow).then_some(0),
    }
}

/// What a `go` says, before it is known whose clock counts.
#[derive(Default)]
struct GoWords {
    request: Request,
    is_infinite: bool,
    times: [Option<Duration>; 2],
    increments: [Duration; 2],
    moves_to_go: u32,
}

impl GoWords {
    fn set(&mut self, word: &str, amount: u64) {
        let time = Duration::from_millis(amount);
        let count = u32::try_from(amount).unwrap_or(u32::MAX);
        let side = if word.starts_with('w') { Color::White } else { Color::Black };
        match word {
            "wtime" | "btime" => self.times[side.index()] = Some(time),
            "winc" | "binc" => self.increments[side.index()] = time,
            "movestogo" => self.moves_to_go = count,
            "depth" => self.request.depth = Some(count),
            "nodes" => self.request.nodes = Some(amount),
            "mate" => self.request.mate = Some(count),
            _ => self.request.move_time = Some(time),
        }
    }

    fn into_request(self, side: Color, is_faultless: bool) -> Request {
        let mut request = self.request;
        if self.is_infinite {
            request.depth = None;
            request.nodes = None;
            request.mate = None;
            request.move_time = None;
            return request;
        }
        // Given only the opponent's clock, the best guess is that the engine's is like it.
        if let Some(time) = self.times[side.index()].or(self.times[(!side).index()]) {
            let increment = self.increments[side.index()];
            request.time_control = Some(TimeControl::new(time).increment(increment).moves_to_go(self.moves_to_go));
        }
        let speaks_of_a_clock = self.moves_to_go > 0 || self.increments != [Duration::ZERO; 2];
        if request.is_endless() && (speaks_of_a_clock || !is_faultless) {
            request.move_time = Some(FALLBACK_TIME);
        }
        request
    }
}

/// A number in a console command. `what` says what it stands for.
pub fn number<T: FromStr>(text: &str, what: &str) -> Result<T, String> {
    text.parse().map_err(|_| format!("expected {what}, not `{}`", excerpt(text)))
}
