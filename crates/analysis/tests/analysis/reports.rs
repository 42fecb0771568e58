//! What a report holds.

use gambol_analysis::report::Report;
use serde_json::json;

use crate::engines::reviewed;

fn report(games: &[&str]) -> Report {
    let mut report = Report::default();
    for text in games {
        let (mut game, review) = reviewed(text, 5);
        review.annotate(&mut game);
        report.add(&game, review);
    }
    report
}

#[test]
fn a_game_keeps_its_marks_comments_clocks_and_variations() {
    let text = "[Round \"3\"] 1. f3!? $14 {[%clk 0:04:55] at once} (1. e4 {best} (1. d4) --) 1... e5 2. g4 Qh4# 0-1";
    let json = report(&[text]).to_json();
    let moves = &json["games"][0]["moves"];
    assert_eq!(json["games"][0]["round"], "3");
    assert_eq!(
        [&moves[0]["marks"], &moves[0]["clock"], &moves[0]["comments"]],
        [&json!("!? +="), &json!("4:55"), &json!(["at once"])]
    );
    assert_eq!(moves[0]["variations"][0]["moves"][0]["variations"][0]["moves"][0]["text"], "1. d4");
    // The review's own notes are not there twice.
    assert_eq!(
        [&moves[2]["marks"], &moves[2]["comments"], &moves[2]["variations"]],
        [&json!("??"), &json!(null), &json!(null)]
    );
    assert_eq!(moves[2]["refutation"]["moves"][0]["text"], "2... Qh4#");
    assert_eq!([&moves[2]["score"]["text"], &moves[3]["score"]["text"]], ["Black mates in 1", "checkmate"]);
}

#[test]
fn a_player_is_summed_up_over_both_colours() {
    let json = report(&[
        "[White \"Ben\"] [Black \"Anna\"] 1. e4 e5 2. Qh5 Nc6 3. Bc4 Nf6 4. Qxf7# 1-0",
        "[White \"Anna\"] 1. f3 e5 2. g4 Qh4# 0-1",
    ])
    .to_json();
    let [anna, _] = &json["players"].as_array().unwrap()[..] else { panic!("{json}") };
    assert_eq!([&anna["name"], &anna["games"]], [&json!("Anna"), &json!(2)]);
    assert_eq!(anna["kinds"][0], json!({"theme": "mate", "missed": false, "count": 2}));
    assert_eq!([&anna["worst"][0]["game"], &anna["worst"][0]["move"]], [0, 5]);
    assert!(anna["phases"][0]["accuracy"].is_number() && anna["phases"][2]["accuracy"].is_null());
}

#[test]
fn an_empty_game_has_no_graph() {
    assert!(!report(&["[White \"Anna\"] *"]).to_svg().contains("<polygon"));
    assert!(report(&["1. e4 *"]).to_svg().contains("<polygon"));
}
