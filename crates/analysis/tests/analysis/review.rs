//! Reviews by a real search.

use gambol_analysis::review::{Mistake, Phase, Review};
use gambol_engine::{Color, Position, Request, Score};
use gambol_formats::pgn;

use crate::engines::{knowing, reviewed};

#[test]
fn a_mistake_is_graded_by_the_chances_that_it_loses() {
    let game: pgn::Game = "[FEN \"4k3/pppp4/8/8/8/8/PPPP4/4K3 w - - 0 1\"] Kf2 *".parse().unwrap();
    for (centipawns, summary) in [
        (-40, "0 inaccuracies, 0 mistakes, 0 blunders"),
        (-45, "1 inaccuracy, 0 mistakes, 0 blunders"),
        (-90, "0 inaccuracies, 1 mistake, 0 blunders"),
        (-135, "0 inaccuracies, 0 mistakes, 1 blunder"),
    ] {
        let mut engine = knowing(&[("Ke2", Score::ZERO), ("Kf2 Ke7", Score::from_centipawns(centipawns))]);
        let review = Review::of(&game.replay().unwrap(), &mut engine, &Request::to_depth(1), || {}).unwrap();
        assert!(review.summary(Color::White).unwrap().ends_with(summary), "{centipawns}: {review:?}");
        assert_eq!(review.scores()[1].centipawns(), centipawns);
    }
}

#[test]
fn a_mistake_gets_the_reason_that_a_player_would_give() {
    for (game, ply, words) in [
        ("1. e4 e5 2. Qh5 Nc6 3. Bc4 Nf6 4. Qxf7# 1-0", 5, "allows mate by 4. Qxf7#"),
        ("1. e4 e5 2. Nf3 Qh4 3. Nxh4 *", 3, "the queen"),
        ("[FEN \"6k1/pp3ppp/2n5/8/8/2N5/PP3PPP/R3R1K1 w - - 0 25\"] 25. h3 *", 0, "misses mate by 25. Re8#"),
        ("[FEN \"4r1k1/pp3ppp/1b6/q7/8/7N/PP3PPP/3R2K1 w - - 0 25\"] 25. Rd7 *", 0, "allows mate by 25... "),
    ] {
        let comment = reviewed(game, 6).1.moves()[ply].comment().unwrap_or_default();
        assert!(comment.contains(words), "{game}: {comment}");
    }
}

#[test]
fn the_worse_player_has_the_lower_accuracy() {
    let (_, review) = reviewed("1. e4 e5 2. Qh5 Nc6 3. Bc4 Nf6 4. Qxf7# 1-0", 6);
    assert!(review.accuracy(Color::White).unwrap() > review.accuracy(Color::Black).unwrap() + 20.0);
    assert_eq!(review.count(Color::Black, Mistake::Blunder), 1);
    assert_eq!(review.accuracy_in(Phase::Opening, Color::Black), review.accuracy(Color::Black));
    assert_eq!(review.accuracy_in(Phase::Endgame, Color::Black), None);
}

#[test]
fn the_lines_of_random_games_are_legal() {
    let mut dice = fastrand::Rng::with_seed(1);
    for number in (0..960).step_by(400) {
        let mut game = gambol_engine::Game::new(Position::chess960(number).unwrap());
        while game.moves().len() < 100
            && let Some(mv) = dice.choice(game.position().legal_moves())
        {
            game.play(mv).unwrap();
        }
        let review = Review::of(&game, &mut gambol::session(), &Request::to_depth(1), || {}).unwrap();
        assert!(review.moves().iter().any(|verdict| verdict.reason.is_some()));
        for verdict in review.moves() {
            for (mut position, line) in [
                (verdict.position.clone(), &verdict.better_line),
                (verdict.position.after(verdict.mv), &verdict.refutation),
            ] {
                assert!(line.iter().all(|&mv| position.play(mv).is_ok()), "{verdict:?}");
            }
        }
    }
}
