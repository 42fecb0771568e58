//! Writing the engine's lines.

use gambol_engine::board::Notation;
use gambol_engine::options::{Audience, Kind};
use gambol_engine::search::Bound;
use gambol_engine::text::{printable, shown_centipawns};
use gambol_engine::{Chances, Choice, Move, Output, Position, Score, Session, Thought};

/// The answer to `uci`. An option's default is its present value, so that flags and the configuration file hold until
/// the interface says otherwise.
pub fn identity(session: &Session, output: Output<'_>) {
    output(&format!("id name {}", printable(session.name())));
    output(&format!("id author {}", printable(session.author())));
    for (definition, value) in session.options().iter().filter(|(definition, _)| definition.is_for(Audience::Uci)) {
        let kind = match definition.kind() {
            Kind::Switch => format!("check default {value}"),
            Kind::Number(range) => format!("spin default {value} min {} max {}", range.start(), range.end()),
            Kind::Choice(words) => format!("combo default {value} var {}", words.join(" var ")),
            Kind::Button => "button".to_owned(),
            _ if value.text().is_empty() => "string default <empty>".to_owned(),
            _ => format!("string default {}", printable(value.text())),
        };
        output(&format!("option name {} type {kind}", definition.name()));
    }
    output("uciok");
}

pub fn error(cause: &str, output: Output<'_>) {
    output(&format!("info string error: {}", printable(cause)));
}

pub fn remark(text: &str, output: Output<'_>) {
    output(&format!("info string {}", printable(text)));
}

pub fn thought(thought: &Thought, notation: Notation, shows_chances: bool, output: Output<'_>) {
    let report = &thought.report;
    if thought.lines.is_empty() {
        output(if thought.position.is_check() { "info depth 0 score mate 0" } else { "info depth 0 score cp 0" });
    }
    let speed = u128::from(report.nodes()) * 1_000_000 / report.elapsed().as_micros().max(1);
    for (index, line) in thought.lines.iter().enumerate() {
        let Chances { win, draw, loss } = Chances::of(line.score(), &thought.position);
        let bound = match line.bound() {
            Bound::Exact => "",
            Bound::Lower => " lowerbound",
            Bound::Upper => " upperbound",
        };
        let chances = if shows_chances { format!(" wdl {win} {draw} {loss}") } else { String::new() };
        output(&format!(
            "info depth {} seldepth {} multipv {} score {}{bound}{chances} nodes {} nps {speed} hashfull {} tbhits {} time {} pv {}",
            line.depth(),
            line.selective_depth(),
            index + 1,
            score(line.score()),
            report.nodes(),
            report.table_fill_per_mille(),
            report.tablebase_hits(),
            report.elapsed().as_millis(),
            moves(&thought.position, line.moves(), notation).join(" "),
        ));
    }
}

pub fn best_move(choice: Option<&Choice>, notation: Notation) -> String {
    let Some(choice) = choice else { return "bestmove 0000".to_owned() };
    let line: Vec<_> = std::iter::once(choice.mv).chain(choice.expected).collect();
    format!("bestmove {}", moves(&choice.position, &line, notation).join(" ponder "))
}

fn score(score: Score) -> String {
    match score.mate_moves() {
        Some(moves) => format!("mate {moves}"),
        None => format!("cp {}", shown_centipawns(score)),
    }
}

fn moves(position: &Position, line: &[Move], notation: Notation) -> Vec<String> {
    let mut position = position.clone();
    let write = |&mv| {
        let text = position.write_move(mv, notation);
        position.play_unchecked(mv);
        text
    };
    line.iter().map(write).collect()
}
