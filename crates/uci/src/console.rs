//! The commands that are no part of UCI, but that people type at Stockfish's console.

use gambol_engine::board::{Notation, perft};
use gambol_engine::{Bench, Color, Output, Position, Request, Session, Thought};

use crate::read::number;

pub fn show_board(position: &Position, output: Output<'_>) {
    position.diagram().to_string().lines().for_each(&mut *output);
    let checkers: Vec<_> = position.checkers().into_iter().map(|square| square.to_string()).collect();
    output(&format!("Fen: {position}"));
    output(&format!("Key: {:016X}", position.polyglot_key()));
    output(format!("Checkers: {}", checkers.join(" ")).trim_end());
}

pub fn evaluate(session: &mut Session, output: Output<'_>) {
    let position = session.game().position().clone();
    let score = session.evaluate(&position);
    let for_white = if position.side_to_move() == Color::White { score } else { -score };
    output(&format!("Final evaluation {for_white} (white side)"));
}

/// `bench [DEPTH]`.
pub fn bench(session: &mut Session, arguments: &str, output: Output<'_>) -> Result<(), String> {
    let depth = if arguments.is_empty() { Bench::DEPTH } else { number(arguments, "a depth")? };
    let show = |thought: &Thought| output(&format!("{:>10}  {}", thought.report.nodes(), thought.position));
    let total = session.bench(&Request::to_depth(depth), show).map_err(|error| error.to_string())?;
    output(&total.to_string());
    Ok(())
}

/// `go perft DEPTH`.
pub fn divide(position: &Position, depth: &str, notation: Notation, output: Output<'_>) -> Result<(), String> {
    let depth: u32 = number(depth, "a depth")?;
    if !(1..=32).contains(&depth) {
        return Err("the depth must be from 1 to 32".to_owned());
    }
    let mut total = 0;
    for mv in position.legal_moves() {
        let leaves = perft(&position.after(mv), depth - 1);
        output(&format!("{}: {leaves}", position.write_move(mv, notation)));
        total += leaves;
    }
    output("");
    output(&format!("Nodes searched: {total}"));
    Ok(())
}
