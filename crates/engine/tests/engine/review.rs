use gambol_engine::formats::pgn;
use gambol_engine::review::{Mistake, Review};
use gambol_engine::{Color, Request, Session};

fn review(text: &str) -> (pgn::Game, Review) {
    let game: pgn::Game = text.parse().unwrap();
    let review = Review::of(&game.replay().unwrap(), &mut Session::new(), &Request::to_depth(7), || {}).unwrap();
    (game, review)
}

#[test]
fn a_blunder_gets_the_reason_that_a_player_would_give() {
    for (game, ply, words) in [
        ("1. e4 e5 2. Qh5 Nc6 3. Bc4 Nf6 4. Qxf7# 1-0", 5, "allows mate by Qxf7#"),
        ("1. e4 e5 2. Nf3 Qh4 3. Nxh4 *", 3, "queen on h4"),
        ("[FEN \"r3k3/pp3ppp/n7/3N4/8/8/PPP2PPP/4K3 b - - 0 1\"] 1... Nb8 2. Nc7+ *", 0, "fork"),
    ] {
        let verdict = review(game).1.moves()[ply].clone();
        assert_eq!(verdict.mistake, Some(Mistake::Blunder), "{game}");
        assert!(verdict.reason.as_ref().is_some_and(|reason| reason.contains(words)), "{verdict:?}");
    }
}

#[test]
fn the_worse_player_has_the_lower_accuracy_and_old_notes_stay() {
    let (mut game, review) = review("1. e4 {[%eval 9.99] mine} e5 2. Qh5 Nc6 3. Bc4 Nf6 $1 4. Qxf7# 1-0");
    assert!(review.accuracy(Color::White).unwrap() > review.accuracy(Color::Black).unwrap() + 20.0);
    assert_eq!(review.count(Color::Black, Mistake::Blunder), 1);
    assert!(review.opening().is_some());
    review.annotate(&mut game);
    let text = game.to_string().replace('\n', " ");
    assert!(["[%eval 9.99] mine", "Nf6 $1"].iter().all(|kept| text.contains(kept)), "{text}");
}
