//! One reviewed game as JSON.

use std::time::Duration;

use gambol_board::{Color, Move, Notation, Position};
use gambol_engine::text::numbered;
use gambol_formats::pgn::{Game, Glyph, Line, Node};
use gambol_traits::Score;
use serde_json::{Value, json};

use crate::review::{Review, Verdict, winning_percent};

pub(super) fn to_json(game: &Game, review: &Review) -> Value {
    let player =
        |side: Color| json!({"name": known(game, &side.to_string()).unwrap_or("?"), "summary": review.summary(side)});
    let mut moves = Vec::new();
    for ((node, verdict), &score) in game.main_line.nodes.iter().zip(review.moves()).zip(&review.scores()[1..]) {
        moves.push(judged_move(node, verdict, score));
    }
    json!({
        "players": Color::ALL.map(player),
        "result": game.result().to_string(),
        "event": known(game, "Event"),
        "site": known(game, "Site"),
        "round": known(game, "Round"),
        "date": known(game, "Date").map(|date| date.trim_end_matches(".??")),
        "opening": review.opening().map(|opening| format!("{} {opening}", opening.eco())),
        "fen": game.start().to_string(),
        "score": score_to_json(review.scores()[0]),
        "comments": prose(&game.main_line.introduction),
        "moves": moves,
        "afterword": prose(&game.main_line.afterword),
    })
}

/// A tag's value, unless it only says that it is unknown.
pub(super) fn known<'a>(game: &'a Game, tag: &str) -> Option<&'a str> {
    game.tag(tag).filter(|text| !text.trim_matches(['?', '.', '-']).is_empty())
}

fn judged_move(node: &Node, verdict: &Verdict, score: Score) -> Value {
    let position = &verdict.position;
    let mut played = move_to_json(position, node);
    played["score"] = score_to_json(score);
    let Some(mistake) = verdict.mistake else { return played };
    played["mistake"] = mistake.to_string().into();
    played["verdict"] = verdict.comment().into();
    played["better"] = line_to_json(position, &verdict.better_line.iter().copied().collect());
    if !verdict.refutation.is_empty() {
        played["refutation"] = line_to_json(&position.after(verdict.mv), &verdict.refutation.iter().copied().collect());
    }
    if !node.glyphs.iter().copied().any(is_move_mark) {
        played["marks"] = format!("{}{}", mistake.symbol(), marks(&node.glyphs)).into();
    }
    played
}

fn move_to_json(position: &Position, node: &Node) -> Value {
    let mut json =
        json!({"text": numbered(position, [node.mv], Notation::SAN), "fen": after(position, node.mv).to_string()});
    if node.mv != Move::NULL {
        json["squares"] = json!([node.mv.from().to_string(), node.mv.landing().to_string()]);
    }
    if !node.glyphs.is_empty() {
        json["marks"] = marks(&node.glyphs).into();
    }
    if let Some(left) = node.clock() {
        json["clock"] = clock(left).into();
    }
    if !node.comments.is_empty() {
        json["comments"] = prose(&node.comments).into();
    }
    if !node.variations.is_empty() {
        json["variations"] = node.variations.iter().map(|line| line_to_json(position, line)).collect();
    }
    json
}

fn line_to_json(start: &Position, line: &Line) -> Value {
    let mut position = start.clone();
    let mut moves = Vec::new();
    for node in &line.nodes {
        moves.push(move_to_json(&position, node));
        position = after(&position, node.mv);
    }
    json!({"comments": prose(&line.introduction), "moves": moves, "afterword": prose(&line.afterword)})
}

/// An illegal move, which no reader gives, leaves the position as it is.
fn after(position: &Position, mv: Move) -> Position {
    let mut next = position.clone();
    let _ = if mv == Move::NULL { next.pass() } else { next.play(mv) };
    next
}

fn score_to_json(score: Score) -> Value {
    let text = match score.mate_moves() {
        Some(0) => "checkmate".to_owned(),
        Some(moves) => format!("{} mates in {}", if moves > 0 { Color::White } else { Color::Black }, moves.abs()),
        None => score.to_string(),
    };
    json!({"text": text, "percent": winning_percent(score).round()})
}

fn is_move_mark(glyph: Glyph) -> bool {
    (Glyph::GOOD..=Glyph::DUBIOUS).contains(&glyph)
}

/// As they follow a move in print: `!? ±`.
fn marks(glyphs: &[Glyph]) -> String {
    let mut text = String::new();
    for &glyph in glyphs {
        if !text.is_empty() || !is_move_mark(glyph) {
            text.push(' ');
        }
        text.push_str(&glyph.symbol().map_or_else(|| glyph.to_string(), str::to_owned));
    }
    text
}

/// `4:55`, or `1:30:00`.
fn clock(left: Duration) -> String {
    let seconds = left.as_secs();
    match seconds / 3600 {
        0 => format!("{}:{:02}", seconds / 60, seconds % 60),
        hours => format!("{hours}:{:02}:{:02}", seconds / 60 % 60, seconds % 60),
    }
}

/// Comments without the commands that are meant for programs, such as `[%clk 0:04:55]`.
fn prose(comments: &[String]) -> Vec<String> {
    let without_commands = |comment: &String| {
        let mut rest = comment.as_str();
        let mut words = Vec::new();
        while let Some((before, command)) = rest.split_once("[%")
            && let Some((_, after)) = command.split_once(']')
        {
            words.extend(before.split_whitespace());
            rest = after;
        }
        words.extend(rest.split_whitespace());
        words.join(" ")
    };
    comments.iter().map(without_commands).filter(|text| !text.is_empty()).collect()
}
