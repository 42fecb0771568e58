//! Reviewed games as one web page. The games are data in it, which its script shows as text alone.

use gambol_analysis::review::{Review, winning_percent};
use gambol_board::{Color, Move, Notation, Position};
use gambol_engine::text::numbered;
use gambol_formats::pgn::Game;
use serde_json::{Value, json};

use crate::output;

pub fn html(reports: Vec<Value>) -> String {
    // No text of a game can then close the element that holds it.
    let games = output::json(&reports.into()).replace('<', "\\u003c");
    let page = include_str!("page.html").replace("/* style */", include_str!("page.css"));
    page.replace("/* script */", include_str!("page.js")).replace("/* games */", &games)
}

/// All that the page shows of a game, which must not have been annotated yet.
pub fn report(game: &Game, review: &Review) -> Value {
    let scores = review
        .scores()
        .iter()
        .map(|&score| json!({"text": score.to_string(), "percent": winning_percent(score).round()}));
    let moves = review.moves().iter().zip(&game.main_line.nodes).map(|(verdict, node)| {
        let mut played = step(&verdict.position, verdict.mv);
        played["mistake"] = verdict.mistake.map(|mistake| mistake.to_string().to_lowercase()).into();
        played["symbol"] = verdict.mistake.map_or("", |mistake| mistake.symbol()).into();
        played["verdict"] = verdict.comment().into();
        played["comments"] = node.comments.clone().into();
        played["better"] = line(&verdict.position, &verdict.better_line);
        played
    });
    let player =
        |side: Color| json!({"name": game.tag(&side.to_string()).unwrap_or("?"), "summary": review.summary(side)});
    let is_known = |text: &&str| !text.trim_matches(['?', '.', '-']).is_empty();
    let place = ["Event", "Site", "Date"].into_iter().filter_map(|tag| game.tag(tag).filter(is_known));
    json!({
        "players": Color::ALL.map(player),
        "result": game.result().to_string(),
        "place": place.map(|text| text.trim_end_matches(".??")).collect::<Vec<_>>(),
        "opening": review.opening().map(|opening| opening.to_string()),
        "start": {"fen": game.start().to_string(), "comments": game.main_line.introduction},
        "scores": scores.collect::<Value>(),
        "moves": moves.collect::<Value>(),
    })
}

fn step(position: &Position, mv: Move) -> Value {
    let squares = if mv == Move::NULL { Vec::new() } else { vec![mv.from().to_string(), mv.landing().to_string()] };
    json!({"text": numbered(position, [mv], Notation::default()), "fen": position.after(mv).to_string(), "squares": squares})
}

fn line(start: &Position, moves: &[Move]) -> Value {
    let steps = moves.iter().scan(start.clone(), |position, &mv| {
        let shown = step(position, mv);
        position.play_unchecked(mv);
        Some(shown)
    });
    steps.collect()
}
