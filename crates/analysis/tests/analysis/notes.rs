//! Annotating a game, and annotating it again.

use gambol_formats::pgn::{Eval, Game};

use crate::engines::reviewed;

const SCHOLAR: &str = "1. e4 e5 2. Qh5 Nc6 3. Bc4 Nf6 4. Qxf7# 1-0";
/// Notes that look like a review's, but are somebody else's.
const NOTED: &str = "[Annotator \"Jane Roe\"] [WhiteAccuracy \"12.3\"] [ECO \"Z99\"]
    {White: accuracy 5%, 0 inaccuracies, 0 mistakes, 0 blunders.} 1. e4 {[%eval 9.99] mine} e5 $2 {Mistake. It loses a pawn.}
    2. Qh5 {[%clk 0:04:55]} Nc6 3. Bc4 Nf6 $4 {Blunder.} (3... g6 {[%eval 0.10]}) 4. Qxf7# 1-0";

fn annotated(text: &str, depth: u32) -> String {
    let (mut game, review) = reviewed(text, depth);
    review.annotate(&mut game);
    game.to_string()
}

fn on_one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

fn score(text: &str, ply: usize) -> Option<Eval> {
    text.parse::<Game>().unwrap().main_line.nodes[ply].eval()
}

#[test]
fn a_second_review_leaves_nothing_of_the_first() {
    for game in [SCHOLAR, NOTED] {
        let hasty = annotated(game, 1);
        let careful = annotated(game, 6);
        assert_ne!(hasty, careful);
        assert_eq!(annotated(&hasty, 6), careful);
        assert_eq!(annotated(&careful, 6), careful);
    }
}

#[test]
fn other_peoples_notes_stay() {
    let text = on_one_line(&annotated(&annotated(NOTED, 1), 6));
    for kept in [
        "[Annotator \"Jane Roe\"]",
        "[WhiteAccuracy \"12.3\"]",
        "[ECO \"Z99\"]",
        "{White: accuracy 5%, 0 inaccuracies, 0 mistakes, 0 blunders.}",
        "{[%eval 9.99] mine}",
        "e5 $2",
        "Mistake. It loses a pawn.}",
        "[%clk 0:04:55]}",
        "Blunder.}",
        "(3... g6 {[%eval 0.10]})",
        "Blunder. It allows mate by 4. Qxf7#.",
    ] {
        assert!(text.contains(kept), "{kept}: {text}");
    }
}

#[test]
fn what_has_been_edited_is_no_longer_ours() {
    let mut game: Game = annotated(SCHOLAR, 2).parse().unwrap();
    game.main_line.nodes[0].set_eval(Eval::Centipawns(777));
    let blunder = &mut game.main_line.nodes[5];
    blunder.comments[0] = blunder.comments[0].replace("Blunder.", "Oh dear.");
    blunder.variations[0].nodes[0].comments.push("I saw this".to_owned());
    let text = annotated(&game.to_string(), 6);
    assert!(
        ["7.77", "Oh dear. It allows", "I saw this"].iter().all(|kept| on_one_line(&text).contains(kept)),
        "{text}"
    );
    assert_eq!(score(&text, 1), score(&annotated(SCHOLAR, 6), 1));
}

#[test]
fn remarks_are_found_in_comments_that_another_program_has_joined() {
    let joined = on_one_line(&annotated(NOTED, 2)).replace("} {", " ");
    let text = on_one_line(&annotated(&joined, 6));
    assert_eq!(text.matches("It allows mate").count(), 1, "{text}");
    assert_eq!(text.matches("White: accuracy").count(), 2, "{text}");
    assert_eq!(text.matches("Blunder.").count(), 2, "{text}");
}

#[test]
fn a_review_without_signatures_is_replaced_too() {
    let old = "[Annotator \"Gambol 0.0.9\"] [WhiteAccuracy \"12.3\"] {White: accuracy 12%, 0 inaccuracies, 0 mistakes, 1 blunder.}
        1. e4 {[%eval 7.77]} e5 $2 {[%eval 8.88] mine} {Mistake. It gives up space.} (1... c5 {[%eval 7.77]} 2. Nf3)
        2. Qh5 Nc6 3. Bc4 Nf6 4. Qxf7# 1-0";
    assert_eq!(annotated(old, 6).lines().count(), annotated(&SCHOLAR.replace("e5", "e5 {mine}"), 6).lines().count());
    let text = on_one_line(&annotated(old, 6));
    assert!(["12.3", "12%", "7.77", "space", "... c5", "0.0.9"].iter().all(|gone| !text.contains(gone)), "{text}");
    assert!(text.contains("mine"));
}

#[test]
fn an_opening_is_named_by_whatever_order_it_is_reached() {
    let text = annotated("1. Nf3 Nf6 2. c4 e6 3. Nc3 Bb4 4. d4 *", 1);
    assert!(text.contains("[ECO \"E21\"]\n[Opening \"Nimzo-Indian Defense"), "{text}");
}
