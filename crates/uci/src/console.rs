//! The commands that are no part of UCI, but that people type at Stockfish's console or `OpenBench` sends.

use fastrand::Rng;
use gambol_engine::board::{Notation, perft};
use gambol_engine::formats::epd;
use gambol_engine::text::excerpt;
use gambol_engine::{Bench, Color, Game, Output, Position, Request, Session};

const RANDOM_PLIES: usize = 8;
const RANDOM_PLIES_AFTER_A_BOOK: usize = 2;
/// An opening is kept if a short search finds it no more lopsided than this.
const MOST_CENTIPAWNS: i32 = 300;
const ATTEMPTS: usize = 50;

pub fn show_board(position: &Position, output: Output<'_>) {
    position.diagram().to_string().lines().for_each(&mut *output);
    let checkers: Vec<_> = position.checkers().into_iter().map(|square| square.to_string()).collect();
    output(&format!("Fen: {position}"));
    output(&format!("Key: {:016X}", position.polyglot_key()));
    output(format!("Checkers: {}", checkers.join(" ")).trim_end());
}

pub fn evaluate(session: &mut Session, output: Output<'_>) {
    let (score, position) = (session.evaluate(), session.game().position());
    let for_white = if position.side_to_move() == Color::White { score } else { -score };
    output(&format!("Final evaluation {for_white} (white side)"));
}

/// `bench [DEPTH]`.
pub fn bench(session: &mut Session, arguments: &str, output: Output<'_>) -> Result<(), String> {
    let depth = if arguments.is_empty() { Bench::DEPTH } else { number(arguments, "a depth")? };
    let show =
        |thought: &gambol_engine::Thought| output(&format!("{:>10}  {}", thought.report.nodes(), thought.position));
    let total = session.bench(&Request::to_depth(depth), show).map_err(|error| error.to_string())?;
    output(&total.to_string());
    Ok(())
}

/// `go perft DEPTH`.
pub fn divide(position: &Position, depth: &str, notation: Notation, output: Output<'_>) -> Result<(), String> {
    let depth = Some(number::<u32>(depth, "a depth")?).filter(|depth| (1..=32).contains(depth));
    let (depth, mut total) = (depth.ok_or("the depth must be from 1 to 32")?, 0);
    for mv in position.legal_moves() {
        let leaves = perft(&position.after(mv), depth - 1);
        output(&format!("{}: {leaves}", position.write_move(mv, notation)));
        total += leaves;
    }
    output("");
    output(&format!("Nodes searched: {total}"));
    Ok(())
}

/// `genfens N seed S book FILE`, where the file may be `None`.
pub fn generate_openings(session: &mut Session, arguments: &str, output: Output<'_>) -> Result<(), String> {
    let after = |word| arguments.split_whitespace().skip_while(|&other| other != word).nth(1);
    let count: u64 = number(arguments.split_whitespace().next().unwrap_or_default(), "a count")?;
    let mut random = Rng::with_seed(after("seed").map_or(Ok(0), |seed| number(seed, "a seed"))?);
    let mut book = Vec::new();
    if let Some(path) = after("book").filter(|&path| path != "None") {
        let file = session.storage().open(path).map_err(|error| format!("{}: {error}", excerpt(path)))?;
        for record in epd::Reader::new(file) {
            book.push(record.map_err(|error| format!("{}:{error}", excerpt(path)))?.position().clone());
        }
    }
    let plies = if book.is_empty() { RANDOM_PLIES } else { RANDOM_PLIES_AFTER_A_BOOK };
    for _ in 0..count {
        let mut opening = Position::start();
        for _ in 0..ATTEMPTS {
            opening = random.choice(&book).cloned().unwrap_or_default();
            for _ in 0..plies + random.usize(..2) {
                random.choice(opening.legal_moves()).into_iter().for_each(|mv| opening.play_unchecked(mv));
            }
            session.forget();
            let thought = session
                .analyse(&Game::new(opening.clone()), &Request::to_depth(6))
                .map_err(|error| error.to_string())?;
            if !thought.lines.is_empty() && thought.report.score().centipawns().abs() <= MOST_CENTIPAWNS {
                break;
            }
        }
        output(&format!("info string genfens {opening}"));
    }
    Ok(())
}

fn number<T: std::str::FromStr>(text: &str, what: &str) -> Result<T, String> {
    text.parse().map_err(|_| format!("expected {what}, not `{}`", excerpt(text)))
}
