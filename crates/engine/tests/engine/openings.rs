//! A weakened engine opens as people do.

use std::collections::BTreeSet;

use gambol_engine::formats::Opening;
use gambol_engine::{Choice, Event, Game, Request, Source};

/// The engine's move after these.
fn reply(options: &[(&str, &str)], seed: u32, moves: &str) -> Choice {
    let mut game = Game::default();
    for text in moves.split_whitespace() {
        game.play(game.position().parse_move(text).unwrap()).unwrap();
    }
    let mut session = gambol::session();
    session.set_options(None, &[options, &[("hash", "1"), ("seed", &seed.to_string())]].concat()).unwrap();
    session.set_game(game);
    session.ask(Request::to_depth(6));
    loop {
        if let Event::Answer(choice) = session.wait().unwrap() {
            return *choice.unwrap();
        }
    }
}

#[test]
fn even_the_weakest_engine_begins_with_varied_moves_that_have_names() {
    for moves in ["", "e4", "d4"] {
        let choices: Vec<_> = (0..12).map(|seed| reply(&[("uci-elo", "600")], seed, moves)).collect();
        assert!(choices.iter().all(|choice| Opening::at(&choice.position.after(choice.mv)).is_some()), "{moves}");
        assert!(choices.iter().map(|choice| choice.mv).collect::<BTreeSet<_>>().len() > 1, "{moves}");
    }
}

#[test]
fn the_weaker_engine_leaves_the_named_openings_sooner() {
    // One seed may draw a sideline that the short search turns down.
    let follows =
        |options: &[_]| (1..=4).any(|seed| reply(options, seed, "e4 c5 Nf3 d6 d4 cxd4").source == Source::Opening);
    assert!(follows(&[("uci-elo", "2000")]) && follows(&[("level", "6")]));
    assert!(!follows(&[("uci-elo", "700")]) && !follows(&[("level", "1")]));
    assert!(!follows(&[]) && !follows(&[("uci-elo", "2000"), ("own-book", "false")]));
}

#[test]
fn a_blunder_is_not_played_for_having_a_name() {
    // The list's way on from here is the fool's mate.
    let position = reply(&[("uci-elo", "600")], 0, "f3 e5").position;
    let blunder = position.parse_move("g4").unwrap();
    assert!(Opening::continuations(&position).iter().any(|&(mv, _)| mv == blunder));
    assert!((0..12).all(|seed| reply(&[("uci-elo", "600")], seed, "f3 e5").mv != blunder));
}
